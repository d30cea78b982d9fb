#include "app/window/exporting/recipe-list.h"

#include "app/window/rows.h"
#include "core/i18n.h"

struct _SlRecipeList {
  AdwBin parent;
  SlKeeper *keeper;
  GtkWidget *name, *list;
};

G_DEFINE_FINAL_TYPE(SlRecipeList, sl_recipe_list, ADW_TYPE_BIN)

static guint recalled_signal, named_signal;

static void list_recipes(SlRecipeList *self);

static GPtrArray *recipes_of(SlRecipeList *self) {
  return sl_keeper_project(self->keeper)->recipes;
}

static void recall(SlRecipeList *self, GtkListBoxRow *row) {
  const SlRecipe *recipe = recipes_of(self)->pdata[gtk_list_box_row_get_index(row)];
  gtk_editable_set_text(GTK_EDITABLE(self->name), recipe->name);
  g_signal_emit(self, recalled_signal, 0, recipe);
}

static void delete_recipe(GtkWidget *button, SlRecipeList *self) {
  GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
  g_ptr_array_remove_index(recipes_of(self), gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)));
  sl_keeper_touch(self->keeper);
  list_recipes(self);
}

static void keep(SlRecipeList *self) {
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
  if (!*name) {
    gtk_widget_grab_focus(self->name);
    return;
  }
  g_signal_emit(self, named_signal, 0, name);
  sl_keeper_touch(self->keeper);
  list_recipes(self);
}

static void list_recipes(SlRecipeList *self) {
  sl_remove_children(self->list);
  gtk_widget_set_visible(self->list, recipes_of(self)->len > 0);
  for (guint i = 0; i < recipes_of(self)->len; i++) {
    const SlRecipe *recipe = recipes_of(self)->pdata[i];
    GtkWidget *row =
        sl_removable_row_new(recipe->name, _("Delete the recipe"), G_CALLBACK(delete_recipe), self);
    gtk_widget_set_margin_start(row, 8);
    gtk_list_box_append(GTK_LIST_BOX(self->list), row);
  }
}

GtkWidget *sl_recipe_list_new(SlKeeper *keeper) {
  SlRecipeList *self = g_object_new(SL_TYPE_RECIPE_LIST, NULL);
  self->keeper = g_object_ref(keeper);
  list_recipes(self);
  return GTK_WIDGET(self);
}

static void sl_recipe_list_dispose(GObject *object) {
  g_clear_object(&SL_RECIPE_LIST(object)->keeper);
  G_OBJECT_CLASS(sl_recipe_list_parent_class)->dispose(object);
}

static void sl_recipe_list_class_init(SlRecipeListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_recipe_list_dispose;
  recalled_signal = g_signal_new("recalled", SL_TYPE_RECIPE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  named_signal = g_signal_new("named", SL_TYPE_RECIPE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/recipe-list.ui");
  gtk_widget_class_bind_template_child(widget_class, SlRecipeList, name);
  gtk_widget_class_bind_template_child(widget_class, SlRecipeList, list);
  gtk_widget_class_bind_template_callback(widget_class, keep);
  gtk_widget_class_bind_template_callback(widget_class, recall);
}

static void sl_recipe_list_init(SlRecipeList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

#include "views/widgets/controls/region-button.h"

#include "core/i18n.h"

struct _SlRegionButton {
  AdwBin parent;
  SlSelection *selection;
  void (*collect)(const SlTrace *trace, GHashTable *names);
  char *no_region;
  GtkWidget *label, *popover, *search;
  GtkFilterListModel *matches;
  GObject *no_region_item;
};

G_DEFINE_FINAL_TYPE(SlRegionButton, sl_region_button, ADW_TYPE_BIN)

static guint chosen_signal;

static int compare_names(gconstpointer a, gconstpointer b) {
  return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

/* Tracers define many regions that are never called. */
static void collect_regions(const SlTrace *trace, GHashTable *names) {
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++)
    g_hash_table_add(names, (char *)sl_trace_path_region(trace, path)->name);
}

static void collect_counters(const SlTrace *trace, GHashTable *names) {
  for (guint32 counter = 0; counter < trace->definitions->counters->len; counter++)
    g_hash_table_add(names, (char *)g_array_index(trace->definitions->counters, SlCounter, counter).name);
}

static void list_regions(SlRegionButton *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
  if (trace)
    self->collect(trace, found);
  guint count;
  g_autofree gpointer *names = g_hash_table_get_keys_as_array(found, &count);
  qsort(names, count, sizeof *names, compare_names);

  g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const[]){self->no_region, NULL});
  gtk_string_list_splice(list, 1, 0, (const char *const *)names);
  g_clear_object(&self->no_region_item);
  self->no_region_item = g_list_model_get_item(G_LIST_MODEL(list), 0);
  gtk_editable_set_text(GTK_EDITABLE(self->search), "");
  gtk_filter_list_model_set_model(self->matches, G_LIST_MODEL(list));
}

static void choose(SlRegionButton *self, guint position) {
  g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->matches), position);
  if (!item)
    return;
  gtk_popover_popdown(GTK_POPOVER(self->popover));
  g_signal_emit(self, chosen_signal, 0,
                item == self->no_region_item ? NULL : gtk_string_object_get_string(GTK_STRING_OBJECT(item)));
}

static void choose_first(SlRegionButton *self) {
  choose(self, 0);
}

GtkWidget *sl_region_button_new(SlSelection *selection, const char *no_region) {
  SlRegionButton *self = g_object_new(SL_TYPE_REGION_BUTTON, NULL);
  self->selection = g_object_ref(selection);
  self->collect = collect_regions;
  self->no_region = g_strdup(no_region);
  sl_region_button_show(self, NULL);
  return GTK_WIDGET(self);
}

GtkWidget *sl_region_button_new_for_counters(SlSelection *selection, const char *no_counter) {
  SlRegionButton *self = SL_REGION_BUTTON(sl_region_button_new(selection, no_counter));
  self->collect = collect_counters;
  g_object_set(self->search, "placeholder-text", _("Find a counter"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->search), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Find a counter"), -1);
  return GTK_WIDGET(self);
}

void sl_region_button_show(SlRegionButton *self, const char *name) {
  gtk_label_set_text(GTK_LABEL(self->label), name ? name : self->no_region);
}

static void sl_region_button_finalize(GObject *object) {
  SlRegionButton *self = SL_REGION_BUTTON(object);
  g_object_unref(self->selection);
  g_free(self->no_region);
  g_clear_object(&self->no_region_item);
  G_OBJECT_CLASS(sl_region_button_parent_class)->finalize(object);
}

static void sl_region_button_class_init(SlRegionButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = sl_region_button_finalize;
  chosen_signal = g_signal_new("chosen", SL_TYPE_REGION_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/region-button.ui");
  gtk_widget_class_bind_template_child(widget_class, SlRegionButton, label);
  gtk_widget_class_bind_template_child(widget_class, SlRegionButton, popover);
  gtk_widget_class_bind_template_child(widget_class, SlRegionButton, search);
  gtk_widget_class_bind_template_child(widget_class, SlRegionButton, matches);
  gtk_widget_class_bind_template_callback(widget_class, list_regions);
  gtk_widget_class_bind_template_callback(widget_class, choose);
  gtk_widget_class_bind_template_callback(widget_class, choose_first);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void sl_region_button_init(SlRegionButton *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

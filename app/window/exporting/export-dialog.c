#include "app/window/exporting/export-dialog.h"

#include "app/window/exporting/figure-form.h"
#include "app/window/exporting/recipe-list.h"
#include "app/window/exporting/recipes.h"
#include "app/window/workspace/pages.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/figure-options.h"
#include "views/paint/paint.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/figure/picture-job.h"
#include "views/widgets/pane/result-frame.h"

/* In the order of the list in export-dialog.ui. */
static const char *const suffixes[] = {".svg", ".pdf", ".png"};

struct _SlExportDialog {
  AdwWindow parent;
  SlKeeper *keeper;
  SlSelection *selection;
  GPtrArray *views; /* SlView, as the list offers them. */
  SlJob *preview_job, *save_job;
  SlPaintedScene *picture; /* NULL unless it is up to date. */
  SlResultFrame *frame;
  GtkWidget *preview, *marks_focus, *complaint;
  GtkDropDown *view, *format;
  AdwBin *preview_bin, *form_bin, *recipes_bin;
};

G_DEFINE_FINAL_TYPE(SlExportDialog, sl_export_dialog, ADW_TYPE_WINDOW)

static const SlView *chosen_view(SlExportDialog *self) {
  return self->views->pdata[gtk_drop_down_get_selected(self->view)];
}

static const char *suffix(SlExportDialog *self) {
  return suffixes[gtk_drop_down_get_selected(self->format)];
}

static void complain(SlExportDialog *self, const char *message) {
  g_object_set(self->complaint, "label", message, "visible", message != NULL, NULL);
}

static void set_picture(SlExportDialog *self, SlPaintedScene *picture) {
  g_clear_pointer(&self->picture, sl_painted_scene_free);
  self->picture = picture;
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.save", picture != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.copy", picture != NULL);
}

static void show_preview(gpointer picture, const GError *error, gpointer data) {
  SlExportDialog *self = data;
  set_picture(self, picture);
  gtk_picture_set_paintable(GTK_PICTURE(self->preview),
                            picture ? GDK_PAINTABLE(self->picture->texture) : NULL);
  sl_result_frame_show_outcome(self->frame, error);
}

static void update_preview(SlExportDialog *self) {
  static const SlJobSteps steps = {SL_PICTURE_STEPS, show_preview};
  if (!self->selection)
    return;
  set_picture(self, NULL);
  complain(self, NULL);
  sl_job_abandon(&self->preview_job);
  g_autoptr(SlOptions) looks = sl_export_looks(self->selection);
  g_autoptr(GError) error = NULL;
  SlSceneSettings settings;
  if (!sl_scene_settings_from_options(&settings, looks, &error)) {
    show_preview(NULL, error, self);
    return;
  }
  g_autoptr(SlViewTask) task = sl_export_task(self->selection, chosen_view(self)->name);
  if (!gtk_check_button_get_active(GTK_CHECK_BUTTON(self->marks_focus))) {
    const char *variable = task->focus.variable;
    task->focus = SL_NOWHERE;
    task->focus.variable = variable;
  }
  sl_result_frame_show_busy(self->frame);
  sl_job_list_start(sl_selection_jobs(self->selection), &self->preview_job, _("Drawing the figure"), &steps,
                    sl_picture_input_new(task, &settings), self);
}

static void change_view(SlExportDialog *self) {
  const SlPaneSpec *spec = sl_pages_find(chosen_view(self)->name, NULL);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->marks_focus), spec && (spec->follows & SL_ASPECT_FOCUS));
  update_preview(self);
}

static void choose_view(SlExportDialog *self, const char *name) {
  guint index = 0;
  g_ptr_array_find(self->views, sl_view_find(name), &index);
  gtk_drop_down_set_selected(self->view, index);
}

static void finish(SlExportDialog *self, const char *message) {
  sl_document_notify(sl_keeper_document(self->keeper), "%s", message);
  gtk_window_close(GTK_WINDOW(self));
}

typedef struct {
  SlScene *scene;
  char *path;
} Saving;

static gpointer write_figure(gpointer data, SlJob *job, GError **error) {
  Saving *saving = data;
  g_autofree char *name = g_filename_display_basename(saving->path);
  return sl_figure_save(saving->scene, saving->path, error) ? g_strdup_printf(_("Saved “%s”."), name) : NULL;
}

static void free_saving(gpointer data) {
  Saving *saving = data;
  sl_scene_unref(saving->scene);
  g_free(saving->path);
  g_free(saving);
}

static void finish_saving(gpointer message, const GError *error, gpointer self) {
  if (error)
    complain(self, error->message);
  else
    finish(self, message);
  g_free(message);
}

static void save_to(GtkWidget *widget, const char *const *paths) {
  static const SlJobSteps steps = {write_figure, free_saving, g_free, finish_saving};
  SlExportDialog *self = SL_EXPORT_DIALOG(widget);
  SlFigureFormat format;
  g_autofree char *path =
      g_strconcat(paths[0], sl_figure_format_of(paths[0], &format, NULL) ? "" : suffix(self), NULL);
  /* The chooser has asked about replacing only the name that was typed. */
  if (!g_str_equal(path, paths[0]) && g_file_test(path, G_FILE_TEST_EXISTS)) {
    complain(self, _("A figure of that name exists. To replace it, choose it by its whole name."));
    return;
  }
  if (!self->picture || !sl_document_may_write(sl_keeper_document(self->keeper), path))
    return;
  Saving *saving = g_new(Saving, 1);
  *saving = (Saving){sl_scene_ref(self->picture->scene), g_steal_pointer(&path)};
  sl_job_list_start(sl_selection_jobs(self->selection), &self->save_job, _("Saving the figure"), &steps,
                    saving, self);
}

static void save(GtkWidget *widget, const char *action, GVariant *none) {
  SlExportDialog *self = SL_EXPORT_DIALOG(widget);
  g_autofree char *name = g_strconcat(sl_selection_trace(self->selection)->name, "-", chosen_view(self)->name,
                                      suffix(self), NULL);
  sl_choose_files(widget, SL_CHOOSE_NEW_FILE, _("Save the Figure"), name, save_to);
}

static void copy(GtkWidget *widget, const char *action, GVariant *none) {
  SlExportDialog *self = SL_EXPORT_DIALOG(widget);
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(widget), self->picture->texture);
  finish(self, _("Copied the figure."));
}

static void keep_recipe(SlExportDialog *self, const char *name) {
  g_autoptr(GError) error = NULL;
  g_autoptr(SlOptions) options = sl_recipe_capture(self->selection, chosen_view(self)->name, &error);
  if (!options) {
    complain(self, error->message);
    return;
  }
  sl_project_keep_recipe(sl_keeper_project(self->keeper), name, chosen_view(self)->name, options);
  change_view(self);
}

static void recall_recipe(SlExportDialog *self, const SlRecipe *recipe) {
  g_autoptr(GError) error = NULL;
  if (!sl_recipe_apply(recipe, self->selection, &error)) {
    complain(self, error->message);
    return;
  }
  choose_view(self, recipe->view);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->marks_focus), FALSE);
}

static void offer_view(SlExportDialog *self, GtkStringList *titles, const char *name) {
  const SlView *view = sl_view_find(name);
  if (!view->draw)
    return;
  g_ptr_array_add(self->views, (gpointer)view);
  gtk_string_list_append(titles, _(view->title));
}

void sl_export_dialog_show(SlWindow *window, const char *view) {
  SlExportDialog *self = g_object_new(SL_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  self->keeper = g_object_ref(sl_window_keeper(window));
  SlSelection *selection = sl_document_selection(sl_window_document(window));
  adw_bin_set_child(self->form_bin, sl_figure_form_new(selection));
  GtkWidget *recipes = sl_recipe_list_new(self->keeper);
  g_signal_connect_swapped(recipes, "named", G_CALLBACK(keep_recipe), self);
  g_signal_connect_swapped(recipes, "recalled", G_CALLBACK(recall_recipe), self);
  adw_bin_set_child(self->recipes_bin, recipes);

  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  offer_view(self, titles, "timeline");
  for (const SlPage *page = sl_pages; page->name; page++)
    for (const SlPaneSpec *pane = page->panes; pane->view; pane++)
      offer_view(self, titles, pane->view);
  gtk_drop_down_set_model(self->view, G_LIST_MODEL(titles));
  choose_view(self, view);
  self->selection = g_object_ref(selection);
  g_signal_connect_swapped(self->view, "notify::selected", G_CALLBACK(change_view), self);
  g_signal_connect_object(selection, "changed", G_CALLBACK(update_preview), self, G_CONNECT_SWAPPED);
  change_view(self);
  gtk_window_present(GTK_WINDOW(self));
}

static void sl_export_dialog_dispose(GObject *object) {
  SlExportDialog *self = SL_EXPORT_DIALOG(object);
  sl_job_abandon(&self->preview_job);
  sl_job_abandon(&self->save_job);
  g_clear_pointer(&self->picture, sl_painted_scene_free);
  g_clear_object(&self->selection);
  g_clear_object(&self->keeper);
  if (self->views)
    g_signal_handlers_disconnect_by_data(self->view, self);
  g_clear_pointer(&self->views, g_ptr_array_unref);
  G_OBJECT_CLASS(sl_export_dialog_parent_class)->dispose(object);
}

static void sl_export_dialog_class_init(SlExportDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_export_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/export-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, view);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, format);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, marks_focus);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, complaint);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, preview_bin);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, form_bin);
  gtk_widget_class_bind_template_child(widget_class, SlExportDialog, recipes_bin);
  gtk_widget_class_bind_template_callback(widget_class, update_preview);
  gtk_widget_class_install_action(widget_class, "export.save", NULL, save);
  gtk_widget_class_install_action(widget_class, "export.copy", NULL, copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "export.save", NULL);
}

static void sl_export_dialog_init(SlExportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->views = g_ptr_array_new();
  self->preview = g_object_new(GTK_TYPE_PICTURE, "alternative-text", _("Preview"), "margin-start", 18,
                               "margin-end", 18, "margin-top", 18, "margin-bottom", 18, NULL);
  self->frame = sl_result_frame_new(self->preview);
  adw_bin_set_child(self->preview_bin, GTK_WIDGET(self->frame));
}

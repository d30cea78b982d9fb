#include "app/window/document/keeper.h"

#include "app/project/project-file.h"
#include "app/window/document/project-queue.h"
#include "app/window/document/view-state.h"
#include "app/window/preferences.h"
#include "core/i18n.h"

enum { SAVE_DELAY_MS = 2000 };

struct _SlKeeper {
  GObject parent;
  SlDocument *document;
  GStrv paths;
  SlOptions *open_options;
  SlProject *project;
  SlProject *earlier; /* As it was last restored or queued to be saved; NULL until it is restored. */
  SlProjectBaseline baseline;
  char *file;     /* NULL where the project must not be saved. */
  char *new_file; /* What the user named, until it is known to be usable. */
  gboolean is_closed, has_warned;
  guint save_timer;
};

G_DEFINE_FINAL_TYPE(SlKeeper, sl_keeper, G_TYPE_OBJECT)

static char *automatic_file(const char *const *paths) {
  g_autofree char *joined = g_strjoinv("\n", (GStrv)paths);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined, -1);
  g_autofree char *name = g_strdup_printf("%.24s" SL_PROJECT_SUFFIX, digest);
  return g_build_filename(g_get_user_data_dir(), "slackline", "projects", name, NULL);
}

gboolean sl_keeper_has_named_file(SlKeeper *self) {
  return !self->paths[1] && g_str_has_suffix(self->paths[0], SL_PROJECT_SUFFIX);
}

static SlProject *capture(SlKeeper *self) {
  SlProject *project = sl_project_new();
  GPtrArray *runs = sl_document_runs(self->document);
  for (guint i = 0; i < runs->len; i++)
    sl_project_add_run(project, runs->pdata[i]);
  sl_view_state_capture(sl_document_selection(self->document), project);
  /* Options with which the trace could not be read would keep it shut the next time too. */
  if (!sl_document_recorded(self->document))
    sl_project_set_settings(project, SL_SCOPE_OPEN, sl_project_settings(self->earlier, SL_SCOPE_OPEN));
  for (guint i = 0; i < self->project->recipes->len; i++) {
    const SlRecipe *recipe = self->project->recipes->pdata[i];
    sl_project_keep_recipe(project, recipe->name, recipe->view, recipe->options);
  }
  return project;
}

static void on_saved(GObject *owner, SlProject *none, const GError *error) {
  SlKeeper *self = SL_KEEPER(owner);
  if (error && !self->has_warned)
    sl_document_notify(self->document, _("Your changes are not being saved. %s"), error->message);
  self->has_warned = error != NULL;
}

static void save(gpointer data) {
  SlKeeper *self = data;
  self->save_timer = 0;
  SlProject *kept = capture(self);
  sl_project_queue_save(capture(self), self->file, FALSE, &self->baseline, G_OBJECT(self), on_saved);
  sl_project_free(self->earlier);
  self->earlier = kept;
}

static void save_if_due(SlKeeper *self) {
  if (self->save_timer) {
    g_source_remove(self->save_timer);
    save(self);
  }
}

void sl_keeper_touch(SlKeeper *self) {
  if (self->earlier && self->file && !self->is_closed && !self->save_timer)
    self->save_timer = g_timeout_add_once(SAVE_DELAY_MS, save, self);
}

static void on_saved_as(GObject *owner, SlProject *none, const GError *error) {
  SlKeeper *self = SL_KEEPER(owner);
  g_autofree char *file = g_steal_pointer(&self->new_file);
  if (error) {
    sl_document_notify(self->document, "%s", error->message);
    return;
  }
  g_free(self->file);
  self->file = g_strdup(file);
  g_strfreev(self->paths);
  self->paths = g_strdupv((char *[]){file, NULL});
  g_autofree char *name = g_filename_display_basename(file);
  sl_document_notify(self->document, _("Saved “%s”. Further changes go there too."), name);
  g_signal_emit_by_name(self->document, "state-changed");
}

void sl_keeper_save_as(SlKeeper *self, const char *path) {
  g_autofree char *file =
      g_str_has_suffix(path, SL_PROJECT_SUFFIX) ? g_strdup(path) : g_strconcat(path, SL_PROJECT_SUFFIX, NULL);
  if (!self->earlier || self->new_file || !sl_document_may_write(self->document, file))
    return;
  save_if_due(self);
  self->new_file = g_strdup(file);
  sl_project_queue_save(capture(self), file, TRUE, &self->baseline, G_OBJECT(self), on_saved_as);
}

static void on_state_changed(SlKeeper *self) {
  if (!sl_document_recorded(self->document))
    return;
  if (!self->earlier) {
    sl_view_state_restore_places(sl_document_selection(self->document), self->project);
    self->earlier = capture(self);
  }
  sl_keeper_touch(self);
}

static guint find_missing_run(SlKeeper *self) {
  for (guint run = 0; run < self->project->runs->len; run++)
    if (sl_project_missing_path(self->project, run))
      return run;
  return SL_NONE;
}

static void open_runs(SlKeeper *self) {
  guint run;
  /* A run that was only compared with should not keep the trace itself shut. */
  while ((run = find_missing_run(self)) != SL_NONE && run > 0) {
    g_autofree char *name = g_filename_display_name(sl_project_missing_path(self->project, run));
    sl_document_notify(self->document, _("“%s” is gone, and is left out of the comparison."), name);
    g_ptr_array_remove_index(self->project->runs, run);
  }
  if (run == SL_NONE) {
    sl_document_open(self->document, self->project->runs);
    return;
  }
  g_autofree char *name = g_filename_display_name(sl_project_missing_path(self->project, 0));
  g_autoptr(GError) error = g_error_new(
      G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      sl_keeper_has_named_file(self)
          ? _("The trace of this project is no longer at “%s”.")
          : _("“%s” does not exist. If it has moved, locate it to keep its bookmarks and recipes."),
      name);
  sl_document_fail(self->document, error);
}

void sl_keeper_relocate(SlKeeper *self, const char *const *paths) {
  sl_project_set_trace(self->project, paths);
  if (!sl_keeper_has_named_file(self)) {
    sl_preferences_remove_recent(sl_keeper_paths(self));
    g_strfreev(self->paths);
    self->paths = g_strdupv((GStrv)paths);
    g_free(self->file);
    self->file = automatic_file(paths);
  }
  open_runs(self);
}

static void on_loaded(GObject *owner, SlProject *project, const GError *error) {
  SlKeeper *self = SL_KEEPER(owner);
  if (project) {
    sl_project_free(self->project);
    self->project = project;
  } else {
    g_clear_pointer(&self->file, g_free);
  }
  if (self->is_closed)
    return;
  if (error && sl_keeper_has_named_file(self)) {
    sl_document_fail(self->document, error);
    return;
  }
  if (error)
    sl_document_notify(self->document, _("Your changes will not be saved. %s"), error->message);
  if (self->open_options)
    sl_project_set_settings(self->project, SL_SCOPE_OPEN, self->open_options);
  sl_view_state_restore_options(sl_document_selection(self->document), self->project);
  if (!sl_keeper_has_named_file(self))
    sl_project_set_trace(self->project, sl_keeper_paths(self));
  open_runs(self);
}

SlKeeper *sl_keeper_new(const char *const *paths, const SlOptions *open_options) {
  SlKeeper *self = g_object_new(SL_TYPE_KEEPER, NULL);
  self->paths = g_strdupv((GStrv)paths);
  self->open_options = open_options ? sl_options_copy(open_options) : NULL;
  self->file = sl_keeper_has_named_file(self) ? g_strdup(paths[0]) : automatic_file(paths);
  sl_project_queue_load(self->file, !sl_keeper_has_named_file(self), &self->baseline, G_OBJECT(self),
                        on_loaded);
  return self;
}

void sl_keeper_close(SlKeeper *self) {
  self->is_closed = TRUE;
  save_if_due(self);
  sl_document_close(self->document);
}

SlDocument *sl_keeper_document(SlKeeper *self) {
  return self->document;
}

const char *const *sl_keeper_paths(SlKeeper *self) {
  return (const char *const *)self->paths;
}

SlProject *sl_keeper_project(SlKeeper *self) {
  return self->project;
}

static void sl_keeper_finalize(GObject *object) {
  SlKeeper *self = SL_KEEPER(object);
  g_object_unref(self->document);
  g_strfreev(self->paths);
  g_clear_pointer(&self->open_options, sl_options_free);
  sl_project_free(self->project);
  g_clear_pointer(&self->earlier, sl_project_free);
  sl_project_baseline_clear(&self->baseline);
  g_free(self->file);
  G_OBJECT_CLASS(sl_keeper_parent_class)->finalize(object);
}

static void sl_keeper_class_init(SlKeeperClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = sl_keeper_finalize;
}

static void sl_keeper_init(SlKeeper *self) {
  self->project = sl_project_new();
  self->document = sl_document_new();
  g_signal_connect_object(self->document, "state-changed", G_CALLBACK(on_state_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(sl_document_selection(self->document), "changed", G_CALLBACK(sl_keeper_touch), self,
                          G_CONNECT_SWAPPED);
}

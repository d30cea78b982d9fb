#include "app/window/document/project-queue.h"

#include "app/project/merge.h"
#include "app/project/project-file.h"

typedef struct {
  char *path;
  gboolean saves, replaces, may_be_new;
  SlProject *project;
  SlProjectBaseline *baseline;
  GError *error;
  GObject *owner;
  SlProjectDone done;
} Errand;

static guint n_errands;

static void finish_errand(gpointer data) {
  Errand *errand = data;
  n_errands--;
  errand->done(errand->owner, errand->project, errand->error);
  g_object_unref(errand->owner);
  g_clear_error(&errand->error);
  g_free(errand->path);
  g_free(errand);
  g_application_release(g_application_get_default());
}

void sl_project_baseline_clear(SlProjectBaseline *baseline) {
  g_clear_pointer(&baseline->path, g_free);
  g_clear_pointer(&baseline->project, sl_project_free);
}

static void save(Errand *errand) {
  g_autofree char *folder = g_path_get_dirname(errand->path);
  g_mkdir_with_parents(folder, 0700);
  g_autoptr(SlProject) nothing = sl_project_new();
  const SlProject *earlier =
      g_strcmp0(errand->baseline->path, errand->path) == 0 ? errand->baseline->project : nothing;
  sl_project_save(errand->project, errand->replaces ? NULL : earlier, errand->path, &errand->error);
}

static void run_errand(gpointer data, gpointer unused) {
  Errand *errand = data;
  if (errand->saves) {
    save(errand);
  } else if (errand->may_be_new && !g_file_test(errand->path, G_FILE_TEST_EXISTS)) {
    errand->project = sl_project_new();
  } else {
    errand->project = sl_project_load(errand->path, &errand->error);
  }
  /* After a failure the baseline stays, so that the next save brings these changes too. */
  if (!errand->error) {
    sl_project_baseline_clear(errand->baseline);
    *errand->baseline = (SlProjectBaseline){g_strdup(errand->path), sl_project_copy(errand->project)};
  }
  if (errand->saves)
    g_clear_pointer(&errand->project, sl_project_free);
  g_idle_add_once(finish_errand, errand);
}

static void enqueue(Errand errand) {
  static GThreadPool *pool;
  if (!pool)
    pool = g_thread_pool_new(run_errand, NULL, 1, FALSE, NULL);
  n_errands++;
  g_object_ref(errand.owner);
  g_application_hold(g_application_get_default());
  g_thread_pool_push(pool, g_memdup2(&errand, sizeof errand), NULL);
}

void sl_project_queue_load(const char *path, gboolean may_be_new, SlProjectBaseline *baseline, GObject *owner,
                           SlProjectDone done) {
  enqueue(
      (Errand){g_strdup(path), .may_be_new = may_be_new, .baseline = baseline, .owner = owner, .done = done});
}

void sl_project_queue_save(SlProject *project, const char *path, gboolean replaces,
                           SlProjectBaseline *baseline, GObject *owner, SlProjectDone done) {
  enqueue((Errand){g_strdup(path), .saves = TRUE, .replaces = replaces, .project = project,
                   .baseline = baseline, .owner = owner, .done = done});
}

gboolean sl_project_queue_is_empty(void) {
  return n_errands == 0;
}

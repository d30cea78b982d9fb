#include "app/project/project-file.h"

#include "app/project/database.h"
#include "app/project/merge.h"
#include "core/error.h"
#include "core/i18n.h"

#include <gio/gio.h>

typedef struct {
  SlProject *project;
  GFile *folder;
  GStrvBuilder *paths; /* Of `run`; NULL before the first. */
  gint64 run;
} Loading;

static GFile *folder_of(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  return g_file_new_for_path(folder);
}

static const char *bytes_at(sqlite3_stmt *row, int column) {
  const unsigned char *bytes = sqlite3_column_text(row, column);
  return bytes ? (const char *)bytes : "";
}

static char *text_at(sqlite3_stmt *row, int column) {
  return g_utf8_make_valid(bytes_at(row, column), -1);
}

static void end_run(Loading *loading) {
  if (loading->paths)
    g_ptr_array_add(loading->project->runs, g_strv_builder_end(loading->paths));
  g_clear_pointer(&loading->paths, g_strv_builder_unref);
}

static void read_source(sqlite3_stmt *row, gpointer data) {
  Loading *loading = data;
  if (sqlite3_column_int64(row, 0) != loading->run)
    end_run(loading);
  if (!loading->paths)
    loading->paths = g_strv_builder_new();
  loading->run = sqlite3_column_int64(row, 0);
  g_autoptr(GFile) nearby = g_file_resolve_relative_path(loading->folder, bytes_at(row, 2));
  gboolean is_nearby = *bytes_at(row, 2) && g_file_query_exists(nearby, NULL);
  g_strv_builder_add(loading->paths, is_nearby ? g_file_peek_path(nearby) : bytes_at(row, 1));
}

static void read_option(sqlite3_stmt *row, SlOptions *options) {
  g_autofree char *name = text_at(row, 1), *value = text_at(row, 2);
  sl_options_set(options, name, value);
}

static void read_setting(sqlite3_stmt *row, gpointer project) {
  g_autofree char *scope = text_at(row, 0);
  read_option(row, sl_project_settings(project, scope));
}

static void read_mark(sqlite3_stmt *row, gpointer project) {
  g_autofree char *title = text_at(row, 2), *note = text_at(row, 3);
  sl_project_add_mark(project, (SlRange){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)}, title,
                      note);
}

static void read_recipe(sqlite3_stmt *row, gpointer project) {
  g_autofree char *name = text_at(row, 0), *view = text_at(row, 1);
  sl_project_keep_recipe(project, name, view, NULL);
}

static void read_recipe_option(sqlite3_stmt *row, gpointer project) {
  g_autofree char *name = text_at(row, 0);
  SlRecipe *recipe = sl_project_find_recipe(project, name);
  if (recipe)
    read_option(row, recipe->options);
}

static gboolean read_project(sqlite3 *database, const char *path, SlProject *project) {
  g_autoptr(GFile) folder = folder_of(path);
  Loading loading = {project, folder};
  gboolean has_sources = sl_database_read(
      database, "SELECT run, path, relative_path FROM sources ORDER BY run, rowid", read_source, &loading);
  end_run(&loading);
  return has_sources &&
         sl_database_read(database, "SELECT scope, name, value FROM settings", read_setting, project) &&
         sl_database_read(database, "SELECT from_tick, to_tick, title, note FROM marks ORDER BY rowid",
                          read_mark, project) &&
         sl_database_read(database, "SELECT name, view FROM recipes ORDER BY rowid", read_recipe, project) &&
         sl_database_read(database, "SELECT recipe, name, value FROM recipe_options", read_recipe_option,
                          project);
}

SlProject *sl_project_load(const char *path, GError **error) {
  g_autoptr(sqlite3) database = sl_database_open_to_read(path, error);
  if (!database)
    return NULL;
  g_autoptr(SlProject) project = sl_project_new();
  if (!read_project(database, path, project)) {
    sl_database_fail(database, path, error);
    return NULL;
  }
  if (!project->runs->len) {
    g_autofree char *name = g_filename_display_name(path);
    sl_fail(error, SL_ERROR_UNREADABLE, _("The project “%s” names no trace."), name);
    return NULL;
  }
  return g_steal_pointer(&project);
}

static char *path_from(GFile *folder, GFile *file) {
  char *below = g_file_get_relative_path(folder, file);
  g_autoptr(GFile) parent = below ? NULL : g_file_get_parent(folder);
  g_autofree char *from_parent = parent ? path_from(parent, file) : NULL;
  return from_parent ? g_build_filename("..", from_parent, NULL) : below;
}

static gboolean write_sources(sqlite3 *database, const SlProject *project, const char *project_path) {
  g_autoptr(GFile) folder = folder_of(project_path);
  for (guint run = 0; run < project->runs->len; run++)
    for (GStrv path = g_ptr_array_index(project->runs, run); *path; path++) {
      g_autoptr(GFile) source = g_file_new_for_path(*path);
      g_autofree char *relative = path_from(folder, source);
      if (!sl_database_runf(database, "INSERT INTO sources VALUES (%u, %Q, %Q)", run, *path, relative))
        return FALSE;
    }
  return TRUE;
}

static gboolean write_options(sqlite3 *database, const char *table, const char *owner,
                              const SlOptions *options) {
  g_auto(GStrv) names = sl_options_names(options);
  for (GStrv name = names; *name; name++)
    if (!sl_database_runf(database, "INSERT INTO %s VALUES (%Q, %Q, %Q)", table, owner, *name,
                          sl_options_get(options, *name)))
      return FALSE;
  return TRUE;
}

static gboolean write_settings(sqlite3 *database, const SlProject *project) {
  for (GTreeNode *node = g_tree_node_first(project->settings); node; node = g_tree_node_next(node))
    if (!write_options(database, "settings", g_tree_node_key(node), g_tree_node_value(node)))
      return FALSE;
  return TRUE;
}

static gboolean write_marks(sqlite3 *database, const SlProject *project) {
  for (guint i = 0; i < project->marks->len; i++) {
    const SlProjectMark *mark = &g_array_index(project->marks, SlProjectMark, i);
    if (!sl_database_runf(database, "INSERT INTO marks VALUES (%lld, %lld, %Q, %Q)",
                          (long long)mark->range.from, (long long)mark->range.to, mark->title, mark->note))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_recipes(sqlite3 *database, const SlProject *project) {
  for (guint i = 0; i < project->recipes->len; i++) {
    const SlRecipe *recipe = g_ptr_array_index(project->recipes, i);
    if (!sl_database_runf(database, "INSERT INTO recipes VALUES (%Q, %Q)", recipe->name, recipe->view) ||
        !write_options(database, "recipe_options", recipe->name, recipe->options))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_project(sqlite3 *database, const SlProject *project, const char *path) {
  return sl_database_run(database, "DELETE FROM sources; DELETE FROM settings; DELETE FROM marks; "
                                   "DELETE FROM recipe_options; DELETE FROM recipes") &&
         write_sources(database, project, path) && write_settings(database, project) &&
         write_marks(database, project) && write_recipes(database, project) &&
         sl_database_run(database, "COMMIT");
}

gboolean sl_project_save(const SlProject *project, const SlProject *earlier, const char *path,
                         GError **error) {
  g_autoptr(sqlite3) database = sl_database_open_to_write(path, error);
  if (!database)
    return FALSE;
  g_autoptr(SlProject) stored = sl_project_new();
  if (earlier && !read_project(database, path, stored))
    return sl_database_fail(database, path, error);
  /* A file without a run is new: nobody took anything out of it. */
  g_autoptr(SlProject) merged = stored->runs->len ? sl_project_merge(earlier, project, stored) : NULL;
  return write_project(database, merged ? merged : project, path) || sl_database_fail(database, path, error);
}

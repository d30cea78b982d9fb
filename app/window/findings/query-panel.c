#include "app/window/exporting/saving.h"
#include "app/window/findings/findings.h"
#include "app/window/findings/parts.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "sql/examples.h"
#include "views/findings/findings.h"
#include "views/widgets/controls/file-choice.h"
#include "views/widgets/pane/view-task.h"

enum { LONGEST_HISTORY = 20 };

/* The selection keeps past queries under this name, as "0" for the latest, "1" and so on. */
static const char history_scope[] = "query-history";

static SlSelection *selection_of(GtkWidget *panel) {
  return g_object_get_data(G_OBJECT(panel), "selection");
}

static GtkWidget *editor_of(GtkWidget *panel) {
  return gtk_scrolled_window_get_child(sl_widget_part(panel, "editor"));
}

/* NULL beyond the oldest. */
static const char *past_query(const SlOptions *history, guint age) {
  g_autofree char *key = g_strdup_printf("%u", age);
  return sl_options_get(history, key);
}

static void remember(SlSelection *selection, const char *sql) {
  const SlOptions *before = sl_selection_options(selection, history_scope);
  g_autoptr(SlOptions) history = sl_options_new();
  sl_options_set(history, "0", sql);
  for (guint age = 0, count = 1; past_query(before, age) && count < LONGEST_HISTORY; age++)
    if (!g_str_equal(past_query(before, age), sql)) {
      g_autofree char *key = g_strdup_printf("%u", count++);
      sl_options_set(history, key, past_query(before, age));
    }
  sl_selection_set_options(selection, history_scope, history);
}

static void run_query(GtkWidget *panel) {
  g_autofree char *sql = g_strstrip(sl_editor_text(editor_of(panel)));
  if (*sql)
    remember(selection_of(panel), sql);
  /* Unset first, so that the same query runs again after it was cancelled. */
  sl_selection_set_option(selection_of(panel), sl_query_view.name, "sql", NULL);
  sl_selection_set_option(selection_of(panel), sl_query_view.name, "sql", *sql ? sql : NULL);
}

static gboolean run_by_key(GtkWidget *panel, GVariant *none, gpointer data) {
  run_query(panel);
  return TRUE;
}

static void take_query(GtkWidget *row, GtkWidget *panel) {
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(row, GTK_TYPE_POPOVER)));
  sl_editor_replace(editor_of(panel), g_object_get_data(G_OBJECT(row), "sql"));
  run_query(panel);
}

static void offer(GtkWidget *panel, const char *list, const char *title, const char *subtitle,
                  const char *sql) {
  AdwActionRow *row = sl_action_row_new(title, subtitle);
  g_object_set_data_full(G_OBJECT(row), "sql", g_strdup(sql), g_free);
  g_signal_connect(row, "activated", G_CALLBACK(take_query), panel);
  gtk_list_box_append(sl_widget_part(panel, list), GTK_WIDGET(row));
}

static void list_history(GtkWidget *panel) {
  const SlOptions *history = sl_selection_options(selection_of(panel), history_scope);
  sl_remove_children(sl_widget_part(panel, "history"));
  for (guint age = 0; past_query(history, age); age++) {
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(past_query(history, age), -1), "\n", ' ');
    offer(panel, "history", line, NULL, past_query(history, age));
  }
}

static void list_tables_and_examples(GtkWidget *panel) {
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++) {
    g_autofree char *title = g_strdup_printf("%s: %s", (*table)->name, _((*table)->summary)),
                    *columns = sl_sql_column_names(*table),
                    *sql = g_strdup_printf("SELECT * FROM %s LIMIT 1000", (*table)->name);
    offer(panel, "tables", title, columns, sql);
  }
  for (const SlSqlExample *example = sl_sql_examples; example->title; example++)
    offer(panel, "examples", _(example->title), NULL, example->sql);
}

static gboolean write_tables(gpointer data, const char *path, SlJob *job, GError **error) {
  const SlViewTask *task = data;
  return sl_sql_export(&(SlSqlSource){task->trace, task->filter, job}, NULL, path, error);
}

static void export_to(GtkWidget *panel, const char *const *paths) {
  sl_save_in_job(sl_window_document(sl_window_of(panel)), _("Writing the tables"), paths[0], write_tables,
                 sl_view_task_new(&sl_query_view, selection_of(panel), SL_ASPECT_FILTER, NULL),
                 (GDestroyNotify)sl_view_task_free);
}

static void export_tables(GtkWidget *panel) {
  const SlTrace *trace = sl_selection_trace(selection_of(panel));
  if (!trace || trace->is_preview)
    return;
  g_autofree char *name = g_strconcat(trace->name, ".sqlite", NULL);
  sl_choose_files(panel, SL_CHOOSE_NEW_FILE, _("Export All Tables to SQLite"), name, export_to);
}

GtkWidget *sl_query_panel_new(SlSelection *selection) {
  GtkWidget *panel = sl_load_widget("query-panel");
  g_object_set_data_full(G_OBJECT(panel), "selection", g_object_ref(selection), g_object_unref);
  gtk_scrolled_window_set_child(sl_widget_part(panel, "editor"), sl_sql_editor_new(_("SQL query")));
  const char *sql = sl_options_get(sl_selection_options(selection, sl_query_view.name), "sql");
  sl_editor_replace(editor_of(panel), sql ? sql : sl_sql_examples->sql);
  list_tables_and_examples(panel);
  g_signal_connect_swapped(sl_widget_part(panel, "run"), "clicked", G_CALLBACK(run_query), panel);
  g_signal_connect_swapped(sl_widget_part(panel, "export"), "clicked", G_CALLBACK(export_tables), panel);
  g_signal_connect_swapped(sl_widget_part(panel, "history-popover"), "show", G_CALLBACK(list_history), panel);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Return, GDK_CONTROL_MASK),
                       gtk_callback_action_new(run_by_key, NULL, NULL)));
  gtk_widget_add_controller(panel, keys);
  return panel;
}

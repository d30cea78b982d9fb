#include "app/window/importing/import-dialog.h"

#include "app/window/importing/column-grid.h"
#include "app/window/importing/table-jobs.h"
#include "app/window/rows.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

static const char dialog_key[] = "import-dialog", recall_key[] = "mapping-recall";

/* The ids of the two lists are the names of their options. */
static const SlOptionSpec *const listed_options = sl_mapping_options + 1;

static SlSelection *selection_of(SlWindow *window) {
  return sl_document_selection(sl_window_document(window));
}

static const SlTablePreview *preview_of(GtkWidget *dialog) {
  return g_object_get_data(G_OBJECT(dialog), "preview");
}

static SlOptions *chosen_options(GtkWidget *dialog) {
  SlOptions *options = sl_options_new();
  guint columns[SL_N_FIELDS];
  sl_column_grid_read(adw_bin_get_child(sl_widget_part(dialog, "table")), columns);
  g_autofree char *choices = sl_table_preview_choices(preview_of(dialog), columns);
  sl_options_set(options, "column", choices);
  for (const SlOptionSpec *spec = listed_options; spec->name; spec++) {
    guint choice = gtk_drop_down_get_selected(sl_widget_part(dialog, spec->name));
    sl_options_set(options, spec->name, choice ? spec->choices[choice].value : NULL);
  }
  return options;
}

static char *as_arguments(const SlOptions *options) {
  GString *words = g_string_new(NULL);
  for (const SlOptionSpec *spec = sl_mapping_options; spec->name; spec++) {
    g_auto(GStrv) lines = sl_options_get_list(options, spec->name);
    for (char **line = lines; *line; line++) {
      g_autofree char *quoted = g_shell_quote(*line);
      g_string_append_printf(words, "--%s %s ", spec->name, spec->choices ? *line : quoted);
    }
  }
  return g_strchomp(g_string_free(words, FALSE));
}

static char *describe_outcome(const SlTablePreview *preview) {
  const SlTrace *trace = preview->trace;
  g_autofree char *length = sl_format_seconds(sl_trace_seconds(trace, sl_range_length(trace->span)));
  g_autofree char *processes =
      g_strdup_printf(ngettext("%u process", "%u processes", trace->n_processes), trace->n_processes);
  guint32 n_threads = sl_trace_count_threads(trace, SL_THREAD_CPU);
  g_autofree char *threads = g_strdup_printf(ngettext("%u thread", "%u threads", n_threads), n_threads);
  GString *text = g_string_new(NULL);
  g_string_printf(text,
                  preview->is_whole ? _("This gives %s and %s, over %s.")
                                    : _("The first rows give %s and %s, over %s."),
                  processes, threads, length);
  if (sl_problems_length(trace->problems) > 0) {
    const SlProblem *problem = sl_problems_at(trace->problems, 0);
    g_autofree char *count = sl_format_count((gint64)problem->count);
    g_string_append_printf(text, "\n%s × %s", count, _(problem->kind.description));
  }
  return g_string_free(text, FALSE);
}

static void show_outcome(GtkWidget *dialog, const SlTablePreview *preview, const char *complaint) {
  g_autofree char *outcome = complaint ? g_strdup(complaint) : describe_outcome(preview);
  gtk_label_set_text(sl_widget_part(dialog, "outcome"), outcome);
  gtk_image_set_from_icon_name(sl_widget_part(dialog, "verdict"),
                               complaint ? "dialog-warning-symbolic" : "object-select-symbolic");
  gtk_widget_set_sensitive(sl_widget_part(dialog, "open"), !complaint);
  g_autoptr(SlOptions) options = chosen_options(dialog);
  g_autofree char *arguments = as_arguments(options);
  g_autofree char *hint = g_strdup_printf(_("For slackline-cli: %s"), arguments);
  gtk_label_set_text(sl_widget_part(dialog, "arguments"), *arguments ? hint : "");
}

static void on_tried(gpointer result, const GError *error, gpointer dialog) {
  g_autoptr(SlTablePreview) preview = result;
  show_outcome(dialog, preview, error ? error->message : preview->complaint);
}

static void try_choices(GtkWidget *dialog) {
  g_autoptr(SlOptions) options = chosen_options(dialog);
  sl_table_job_preview(dialog, (const char *[]){preview_of(dialog)->path, NULL}, options, on_tried);
}

static void use_mapping(SlSelection *selection, const SlOptions *mapping) {
  g_autoptr(SlOptions) options = sl_options_copy(sl_selection_options(selection, SL_SCOPE_OPEN));
  for (const SlOptionSpec *spec = sl_mapping_options; spec->name; spec++)
    sl_options_set(options, spec->name, sl_options_get(mapping, spec->name));
  sl_selection_set_options(selection, SL_SCOPE_OPEN, options);
}

static void on_remembered(gpointer nothing, const GError *error, gpointer window) {
  if (error)
    sl_window_notify(window, error->message);
  g_free(nothing);
}

static void on_open(GtkWidget *dialog) {
  SlWindow *window = sl_window_of(dialog);
  g_autoptr(SlOptions) options = chosen_options(dialog);
  gboolean remembers = gtk_check_button_get_active(sl_widget_part(dialog, "remember"));
  sl_table_job_remember(window, (const char *const *)preview_of(dialog)->titles, remembers ? options : NULL,
                        on_remembered);
  use_mapping(selection_of(window), options);
  gtk_window_destroy(GTK_WINDOW(dialog));
}

static void on_closed(GtkWidget *dialog) {
  sl_table_job_abandon(dialog);
  g_object_set_data(G_OBJECT(gtk_window_get_transient_for(GTK_WINDOW(dialog))), dialog_key, NULL);
}

static void fill_list(GtkWidget *dialog, const SlOptionSpec *spec, const SlOptions *options) {
  GtkDropDown *list = sl_widget_part(dialog, spec->name);
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (const SlChoice *choice = spec->choices; choice->value; choice++)
    gtk_string_list_append(titles, _(choice->title));
  gtk_drop_down_set_model(list, G_LIST_MODEL(titles));
  gtk_drop_down_set_selected(list, sl_options_get_choice(options, spec->name, spec->choices));
  g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(try_choices), dialog);
}

static void present(gpointer result, const GError *error, gpointer window) {
  if (error) {
    sl_window_notify(window, error->message);
    return;
  }
  SlTablePreview *preview = result;
  GtkWidget *dialog = sl_load_widget("import-dialog");
  gtk_window_set_transient_for(GTK_WINDOW(dialog), window);
  g_object_set_data(window, dialog_key, dialog);
  g_object_set_data_full(G_OBJECT(dialog), "preview", preview, (GDestroyNotify)sl_table_preview_free);
  g_autofree char *name = g_filename_display_basename(preview->path);
  adw_window_title_set_subtitle(sl_widget_part(dialog, "title"), name);
  adw_bin_set_child(sl_widget_part(dialog, "table"),
                    sl_column_grid_new(preview, G_CALLBACK(try_choices), dialog));
  for (const SlOptionSpec *spec = listed_options; spec->name; spec++)
    fill_list(dialog, spec, sl_selection_options(selection_of(window), SL_SCOPE_OPEN));
  show_outcome(dialog, preview, preview->complaint);
  g_signal_connect_swapped(sl_widget_part(dialog, "open"), "clicked", G_CALLBACK(on_open), dialog);
  g_signal_connect(dialog, "unmap", G_CALLBACK(on_closed), NULL);
  gtk_window_present(GTK_WINDOW(dialog));
}

void sl_import_dialog_show(SlWindow *window) {
  if (!g_object_get_data(G_OBJECT(window), dialog_key))
    sl_table_job_preview(window, sl_document_paths(sl_window_document(window)),
                         sl_selection_options(selection_of(window), SL_SCOPE_OPEN), present);
}

typedef enum { UNTRIED, UNDER_WAY, SETTLED } Recall;

static void set_recall(SlWindow *window, Recall recall) {
  g_object_set_data(G_OBJECT(sl_window_document(window)), recall_key, GUINT_TO_POINTER(recall));
}

static void follow(SlWindow *window);

static void on_recalled(gpointer result, const GError *error, gpointer window) {
  g_autoptr(SlOptions) options = result;
  set_recall(window, SETTLED);
  if (!options) {
    follow(window);
    return;
  }
  use_mapping(selection_of(window), options);
  sl_window_notify(window, _("Read with the columns that you chose for this header before."));
}

static void follow(SlWindow *window) {
  SlDocument *document = sl_window_document(window);
  Recall recall = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(document), recall_key));
  if (!sl_document_paths(document) || recall == UNDER_WAY)
    return;
  if (recall == UNTRIED &&
      !sl_options_choose_mapping(sl_selection_options(selection_of(window), SL_SCOPE_OPEN))) {
    set_recall(window, UNDER_WAY);
    sl_table_job_recall(window, sl_document_paths(document), on_recalled);
    return;
  }
  set_recall(window, SETTLED);
  if (g_error_matches(sl_document_error(document), SL_ERROR, SL_ERROR_NEEDS_MAPPING))
    sl_import_dialog_show(window);
}

void sl_import_dialog_follow(SlWindow *window) {
  g_signal_connect_swapped(sl_window_document(window), "state-changed", G_CALLBACK(follow), window);
}

void sl_import_dialog_drop(SlWindow *window) {
  GtkWindow *dialog = g_object_get_data(G_OBJECT(window), dialog_key);
  sl_table_job_abandon(window);
  if (dialog)
    gtk_window_destroy(dialog);
}

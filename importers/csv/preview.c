#include "importers/csv/preview.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/csv/csv-importer.h"
#include "importers/csv/inference/inference.h"
#include "importers/registry.h"
#include "importers/text/numbers.h"

enum { LONGEST_CELL = 200 };

void sl_table_preview_free(SlTablePreview *preview) {
  g_free(preview->path);
  g_strfreev(preview->titles);
  g_ptr_array_unref(preview->rows);
  g_clear_pointer(&preview->trace, sl_trace_unref);
  g_free(preview->complaint);
  g_free(preview);
}

static char *choose_table(const char *const *paths) {
  g_auto(GStrv) files = sl_list_tables(paths);
  for (char **file = files; *file; file++) {
    g_autoptr(SlCsv) csv = sl_csv_open(*file, sl_dialects_know, NULL, NULL);
    if (csv && !sl_dialect_of(sl_csv_columns(csv))->signature[0])
      return g_strdup(*file);
  }
  return g_strdup(files[0] ? files[0] : paths[0]);
}

static void read_rows(SlTablePreview *preview, SlCsv *csv) {
  const GArray *columns = sl_csv_columns(csv);
  preview->titles = g_new0(char *, columns->len + 1);
  for (guint i = 0; i < columns->len; i++)
    preview->titles[i] = g_strdup(g_array_index(columns, SlCsvColumn, i).title);
  guint n_rows = 0;
  for (; n_rows <= SL_PREVIEW_TRIED_ROWS && sl_csv_next(csv); n_rows++) {
    if (n_rows >= SL_PREVIEW_ROWS)
      continue;
    GStrv cells = g_new0(char *, columns->len + 1);
    for (guint i = 0; i < columns->len; i++)
      cells[i] = g_utf8_make_valid(sl_csv_text(csv, i), (gssize)strnlen(sl_csv_text(csv, i), LONGEST_CELL));
    g_ptr_array_add(preview->rows, cells);
  }
  preview->is_whole = n_rows <= SL_PREVIEW_TRIED_ROWS;
}

static gboolean lacks_unit(const SlMapping *mapping, const SlCsv *csv, const SlOptions *options) {
  for (SlField field = SL_FIELD_START; field <= SL_FIELD_DURATION; field++)
    if (mapping->columns[field] != SL_NONE &&
        !sl_time_unit(g_array_index(sl_csv_columns(csv), SlCsvColumn, mapping->columns[field]).unit))
      return sl_options_get_choice(options, "time-unit", sl_time_unit_choices) == 0;
  return FALSE;
}

static const char *explain(const SlMapping *mapping, const SlCsv *csv, const SlOptions *options,
                           const GError *error) {
  static const char *const lacks[SL_N_FIELDS] = {
      [SL_FIELD_NAME] = N_("Choose the column that holds the names."),
      [SL_FIELD_START] = N_("Choose the column that holds the start times."),
      [SL_FIELD_END] = N_("Choose a column of end times, of durations, or of event types such as “enter”."),
  };
  if (!g_error_matches(error, SL_ERROR, SL_ERROR_NEEDS_MAPPING))
    return error->message;
  if (sl_mapping_lack(mapping) != SL_N_FIELDS)
    return _(lacks[sl_mapping_lack(mapping)]);
  return lacks_unit(mapping, csv, options)
             ? _("Choose the unit of the times, since the header names none.")
             : _("Choose the decimal mark: a number such as 1,250 could be read in two ways.");
}

/* What the rows show needs no choice either, and choosing no column for it is one. */
static void infer_columns(SlTablePreview *preview, const SlOptions *options, SlJob *job) {
  if (sl_mapping_lack(&preview->mapping) != SL_N_FIELDS)
    return;
  g_autoptr(SlProblems) remarks = sl_problems_new();
  SlMapping titled = preview->mapping, inferred = titled;
  inferred.declined = 0;
  sl_mapping_infer(&inferred, &(SlInquiry){preview->path, options, SL_PREVIEW_TRIED_ROWS, job, remarks});
  for (guint field = 0; field < SL_N_FIELDS; field++) {
    if (inferred.columns[field] == titled.columns[field] ||
        preview->guessed.columns[field] != titled.columns[field])
      continue;
    preview->guessed.columns[field] = inferred.columns[field];
    if (!(titled.declined & 1U << field))
      preview->mapping.columns[field] = inferred.columns[field];
  }
}

SlTablePreview *sl_table_preview_new(const char *const *paths, const SlOptions *options, SlJob *job,
                                     GError **error) {
  if (sl_importer_for(paths, NULL) != &sl_csv_importer) {
    sl_fail(error, SL_ERROR_USAGE, _("Only a table of events has columns to choose."));
    return NULL;
  }
  g_autoptr(SlTablePreview) preview = g_new0(SlTablePreview, 1);
  preview->path = choose_table(paths);
  preview->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(SlCsv) csv = sl_csv_open(preview->path, sl_dialects_know, NULL, error);
  if (!csv)
    return NULL;
  read_rows(preview, csv);
  sl_mapping_init(&preview->guessed, csv, NULL, NULL);
  /* Choices that were made for another header fall away. */
  if (!sl_mapping_init(&preview->mapping, csv, options, NULL))
    preview->mapping = preview->guessed;
  infer_columns(preview, options, job);

  g_autoptr(SlOptions) tried = sl_options_copy(options);
  g_autofree char *choices = sl_table_preview_choices(preview, preview->mapping.columns);
  sl_options_set(tried, "column", choices);
  g_autofree char *name = g_filename_display_basename(preview->path);
  g_autoptr(SlImport) import = sl_import_new(name, job);
  g_autoptr(GError) cause = NULL;
  if (sl_read_tables((const char *[]){preview->path, NULL}, tried, SL_PREVIEW_TRIED_ROWS, import, &cause))
    preview->trace = sl_import_finish(import, &cause);
  if (cause)
    preview->complaint = g_strdup(explain(&preview->mapping, csv, options, cause));
  return g_steal_pointer(&preview);
}

/* By its title where that tells it from the others, otherwise by its number. */
static char *name_column(const SlTablePreview *preview, guint column) {
  const char *title = preview->titles[column];
  gboolean is_clear = *title && !strchr(title, '\n');
  for (guint i = 0; i < column; i++)
    is_clear &= strcmp(preview->titles[i], title) != 0;
  return is_clear ? g_strdup(title) : g_strdup_printf("#%u", column + 1);
}

char *sl_table_preview_choices(const SlTablePreview *preview, const guint *columns) {
  g_autoptr(GString) choices = g_string_new(NULL);
  for (guint field = 0; field < SL_N_FIELDS; field++) {
    if (columns[field] == preview->guessed.columns[field])
      continue;
    g_autofree char *name = columns[field] == SL_NONE ? g_strdup("") : name_column(preview, columns[field]);
    g_string_append_printf(choices, "%s%s=%s", choices->len ? "\n" : "", sl_fields[field].name, name);
  }
  return choices->len ? g_strdup(choices->str) : NULL;
}

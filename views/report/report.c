#include "views/report/report.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "table/format.h"

static void clear_block(gpointer data) {
  SlReportBlock *block = data;
  g_free(block->lead);
  g_free(block->text);
  g_clear_pointer(&block->scene, sl_scene_unref);
  g_clear_pointer(&block->grid, sl_grid_free);
}

GArray *sl_report_new(void) {
  GArray *report = g_array_new(FALSE, FALSE, sizeof(SlReportBlock));
  g_array_set_clear_func(report, clear_block);
  return report;
}

void sl_report_add(GArray *report, SlReportBlockKind kind, const char *lead, const char *text) {
  SlReportBlock block = {kind, lead ? sl_format_for_document(lead) : NULL, sl_format_for_document(text)};
  g_array_append_val(report, block);
}

void sl_report_add_figure(GArray *report, const SlScene *scene, const char *description) {
  sl_report_add(report, SL_REPORT_FIGURE, NULL, description);
  g_array_index(report, SlReportBlock, report->len - 1).scene = sl_scene_ref(scene);
}

void sl_report_add_table(GArray *report, const SlTable *table, const char *const *columns, guint most_rows,
                         const char *description) {
  sl_report_add(report, SL_REPORT_TABLE, NULL, description);
  SlValueGrid *grid = sl_grid_new(table, most_rows);
  for (guint i = grid->columns->len; i-- > 0;)
    if (!g_strv_contains(columns, sl_grid_column(grid, i)->name))
      g_array_remove_index(grid->columns, i);
  g_array_index(report, SlReportBlock, report->len - 1).grid = grid;
}

static gboolean ends_in(const char *path, const char *suffix) {
  g_autofree char *lowered = g_ascii_strdown(path, -1);
  return g_str_has_suffix(lowered, suffix);
}

gboolean sl_report_check_name(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ends_in(path, ".html") || ends_in(path, ".pdf") ||
         sl_fail(error, SL_ERROR_USAGE, _("The name of a report must end in .html or .pdf: %s"), name);
}

gboolean sl_report_save(const GArray *report, const char *font, const char *path, GError **error) {
  g_autoptr(GBytes) bytes =
      ends_in(path, ".pdf") ? sl_report_to_pdf(report, font, error) : sl_report_to_html(report, font);
  return bytes && sl_save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

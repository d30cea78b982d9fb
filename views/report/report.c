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

static gboolean ends_in(const char *path, const char *suffix) {
  g_autofree char *lowered = g_ascii_strdown(path, -1);
  return g_str_has_suffix(lowered, suffix);
}

gboolean sl_report_check_name(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ends_in(path, ".html") || ends_in(path, ".pdf") ||
         sl_fail(error, SL_ERROR_USAGE, _("The name of a report must end in .html or .pdf: %s"), name);
}

gboolean sl_report_save(const GArray *report, const char *path, GError **error) {
  g_autoptr(GBytes) bytes =
      ends_in(path, ".pdf") ? sl_report_to_pdf(report, error) : sl_report_to_html(report);
  return bytes && sl_save_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

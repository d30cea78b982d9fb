/* The profile, split by an argument of the calls. */
#include "analysis/profile/split.h"
#include "core/i18n.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/profile/profile.h"

#include <math.h>

static gboolean launches_work(const GArray *rows) {
  for (guint i = 0; i < rows->len; i++)
    if (g_array_index(rows, SlSplitRow, i).on_gpu > 0)
      return TRUE;
  return FALSE;
}

SlTable *sl_split_profile_table(const SlRequest *request, const char *argument, GError **error) {
  static const SlColumn columns[] = {
      {"region", N_("Region"), SL_COLUMN_TEXT},
      {"value", N_("Value"), SL_COLUMN_TEXT},
      {"inclusive_s", N_("Inclusive"), SL_COLUMN_SECONDS},
      {"exclusive_s", N_("Exclusive"), SL_COLUMN_SECONDS},
      {"visits", N_("Visits"), SL_COLUMN_COUNT},
      {"longest_s", N_("Longest"), SL_COLUMN_SECONDS},
      {"gpu_s", N_("Launched on GPU"), SL_COLUMN_SECONDS, .is_optional = TRUE},
  };
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) rows = sl_profile_split(trace, request->filter, argument, request->job, error);
  if (!rows)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  gboolean has_work = launches_work(rows);
  for (guint i = 0; i < rows->len; i++) {
    const SlSplitRow *row = &g_array_index(rows, SlSplitRow, i);
    sl_table_add_row(table, &row->longest);
    sl_table_put_text(table, sl_definitions_region(trace->definitions, row->region)->name);
    sl_table_put_text(table, row->value);
    sl_table_put_ticks(table, row->inclusive);
    sl_table_put_ticks(table, row->exclusive);
    sl_table_put_integer(table, (gint64)row->visits);
    sl_table_put_ticks(table, sl_range_length(row->longest.range));
    sl_table_put_real(table, has_work && trace->threads[row->longest.thread].kind == SL_THREAD_CPU
                                 ? sl_trace_seconds(trace, row->on_gpu)
                                 : NAN);
  }
  sl_table_add_note(table, _("Only calls that have the argument “%s” are listed."), argument);
  sl_table_sort(table, has_work ? "gpu_s" : "inclusive_s", TRUE);
  return table;
}

gboolean sl_split_profile_figure(const SlRequest *request, const char *argument, SlScene *scene,
                                 GError **error) {
  g_autoptr(SlTable) table = sl_split_profile_table(request, argument, error);
  if (!table)
    return FALSE;
  guint weight = sl_table_sorted_by(table, NULL);
  g_autoptr(SlBars) bars = sl_bars_new(_(sl_table_column(table, weight)->title), SL_UNIT_SECONDS);
  for (guint row = 0; row < sl_table_n_rows(table); row++) {
    if (sl_table_cell(table, row, weight).is_empty)
      continue;
    const SlPlace *place = sl_table_place(table, row);
    g_autofree char *label =
        g_strjoin(" · ", sl_table_cell(table, row, 0).text, sl_table_cell(table, row, 1).text, NULL);
    sl_bars_add_row(bars, label, place, NULL);
    sl_bars_add_part(bars, NULL, sl_table_cell(table, row, weight).real,
                     sl_palette_region(scene, request->trace, place->region), FALSE);
  }
  g_autofree char *title = g_strdup_printf(_("Time by region and %s"), argument);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, title, caption, NULL);
  if (sl_table_n_rows(table) == 0)
    sl_frame_add_message(scene, area, _("No call has that argument here."));
  else
    sl_bars_draw(bars, scene, area);
  return TRUE;
}

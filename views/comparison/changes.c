#include "views/comparison/changes.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/palette.h"
#include "views/waits/wording.h"

#include <math.h>

void sl_table_add_change_columns(SlTable *table) {
  static const SlColumn columns[] = {
      {"a_s", N_("A"), SL_COLUMN_SECONDS},
      {"b_s", N_("B"), SL_COLUMN_SECONDS},
      {"difference_s", N_("B − A"), SL_COLUMN_SECONDS},
      {"change", N_("Change"), SL_COLUMN_FRACTION},
  };
  for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
    sl_table_add_column(table, &columns[i]);
}

void sl_table_put_change(SlTable *table, const double seconds[2]) {
  sl_table_put_real(table, seconds[0]);
  sl_table_put_real(table, seconds[1]);
  sl_table_put_real(table, seconds[1] - seconds[0]);
  sl_table_put_real(table, seconds[0] > 0 ? seconds[1] / seconds[0] - 1 : NAN);
}

static gboolean is_of_waits(const SlChanges *changes) {
  return changes->key == SL_COMPARE_WAITS || changes->key == SL_COMPARE_PATTERNS;
}

/* The name that `name_of` gives its path, in whichever run has it. */
static char *name_change(const SlChanges *changes, const SlChangeBetweenRuns *change,
                         char *(*name_of)(const SlTrace *trace, guint32 path)) {
  guint side = change->paths[0] == SL_NONE;
  gboolean is_outside = change->paths[side] == SL_ROOT_PATH && !is_of_waits(changes);
  return (is_outside ? sl_path_label : name_of)(changes->runs[side].trace, change->paths[side]);
}

static char *region_name(const SlTrace *trace, guint32 path) {
  return g_strdup(sl_trace_path_region(trace, path)->name);
}

char *sl_change_region_name(const SlChanges *changes, const SlChangeBetweenRuns *change) {
  return name_change(changes, change, region_name);
}

SlPlace sl_change_place(const SlChanges *changes, const SlChangeBetweenRuns *change) {
  const SlTrace *trace = changes->runs[0].trace;
  guint32 path = change->paths[0];
  if (path == SL_NONE || path == SL_ROOT_PATH)
    return SL_NOWHERE;
  return changes->key == SL_COMPARE_REGIONS ? sl_place_of_region(trace->paths[path].region)
                                            : sl_place_of_path(trace, path);
}

static SlTable *new_table(const SlChanges *changes) {
  static const SlColumn totals[] = {
      {"a_count", N_("Count in A"), SL_COLUMN_COUNT},
      {"b_count", N_("Count in B"), SL_COLUMN_COUNT},
      {"a_sum_s", N_("Sum in A"), SL_COLUMN_SECONDS},
      {"b_sum_s", N_("Sum in B"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(changes->runs[0].trace, NULL, 0);
  if (is_of_waits(changes))
    sl_table_add_column(table, &(SlColumn){"pattern", N_("Pattern"), SL_COLUMN_TEXT});
  if (changes->key != SL_COMPARE_PATTERNS)
    sl_table_add_column(table, changes->key == SL_COMPARE_REGIONS
                                   ? &(SlColumn){"region", N_("Region"), SL_COLUMN_TEXT}
                                   : &(SlColumn){"callpath", N_("Call path"), SL_COLUMN_TEXT});
  sl_table_add_change_columns(table);
  for (guint i = 0; i < G_N_ELEMENTS(totals); i++)
    sl_table_add_column(table, &totals[i]);
  return table;
}

static void add_row(SlTable *table, const SlChanges *changes, const SlChangeBetweenRuns *change) {
  SlPlace place = sl_change_place(changes, change);
  sl_table_add_row(table, &place);
  if (is_of_waits(changes))
    sl_table_put_text(table, sl_pattern_name(change->pattern));
  if (changes->key != SL_COMPARE_PATTERNS) {
    g_autofree char *name =
        name_change(changes, change, changes->key == SL_COMPARE_REGIONS ? region_name : sl_trace_path_name);
    sl_table_put_text(table, name);
  }
  sl_table_put_change(table, change->seconds);
  if (!is_of_waits(changes) && MIN(change->paths[0], change->paths[1]) == SL_ROOT_PATH)
    return;
  sl_table_put_integer(table, (gint64)change->counts[0]);
  sl_table_put_integer(table, (gint64)change->counts[1]);
  sl_table_put_real(table, change->sums[0]);
  sl_table_put_real(table, change->sums[1]);
}

static int compare_changes(gconstpointer a, gconstpointer b) {
  return sl_compare_by_change(*(gconstpointer const *)a, *(gconstpointer const *)b);
}

SlTable *sl_changes_table(const SlChanges *changes) {
  SlTable *table = new_table(changes);
  g_autoptr(GPtrArray) order = g_ptr_array_new();
  for (guint i = 0; i < changes->count; i++)
    g_ptr_array_add(order, (gpointer)&changes->all[i]);
  g_ptr_array_sort(order, compare_changes);
  for (guint i = 0; i < order->len; i++)
    add_row(table, changes, order->pdata[i]);
  sl_table_add_note(table, "%s %s",
                    is_of_waits(changes)
                        ? _("A and B are the parts of each run’s elapsed time that went to waiting.")
                    : changes->key == SL_COMPARE_TREE
                        ? _("A and B are parts of each run’s elapsed time, with what is called.")
                        : _("A and B are parts of each run’s elapsed time, without what is called."),
                    _("Threads that run at once share it. Counts and sums are over all threads."));
  return table;
}

static SlColour colour_of_change(double seconds) {
  return sl_palette_diverging(seconds > 0 ? 0.85 : -0.85);
}

static void add_bar(SlBars *bars, const SlChanges *changes, const SlChangeBetweenRuns *change) {
  g_autoptr(GString) label = g_string_new(is_of_waits(changes) ? sl_pattern_title(change->pattern) : "");
  if (changes->key != SL_COMPARE_PATTERNS) {
    g_autofree char *name =
        name_change(changes, change, changes->key == SL_COMPARE_REGIONS ? region_name : sl_path_label);
    g_string_append_printf(label, "%s%s", label->len ? ": " : "", name);
  }
  g_autofree char *before = sl_format_seconds(change->seconds[0]),
                  *after = sl_format_seconds(change->seconds[1]);
  g_autofree char *caption = g_strdup_printf("%s → %s", before, after);
  SlPlace place = sl_change_place(changes, change);
  double difference = change->seconds[1] - change->seconds[0];
  sl_bars_add_row(bars, label->str, &place, NULL);
  sl_bars_add_part(bars, NULL, difference, colour_of_change(difference), FALSE);
  sl_bars_set_caption(bars, caption);
}

void sl_changes_draw_bars(const SlChanges *changes, SlScene *scene) {
  g_autoptr(SlBars) bars = sl_bars_new(_("B − A, in elapsed time"), SL_UNIT_SECONDS);
  for (guint i = 0; i < changes->count; i++)
    add_bar(bars, changes, &changes->all[i]);
  g_autoptr(SlLegend) legend = sl_legend_new();
  sl_legend_add(legend, _("Shorter in B"), colour_of_change(-1), SL_SWATCH_BOX);
  sl_legend_add(legend, _("Longer in B"), colour_of_change(1), SL_SWATCH_BOX);
  SlRect area = sl_runs_draw_frame(
      changes->runs, scene, is_of_waits(changes) ? _("Change of waiting") : _("Change of exclusive time"),
      legend);
  if (changes->count > 0)
    sl_bars_draw(bars, scene, area);
  else
    sl_frame_add_message(scene, area, _("Neither run has any."));
}

/* What the host does while its GPU idles. */
#include "analysis/gpu/idling.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/statistics.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/gpu/common.h"
#include "views/profile/flame.h"
#include "views/waits/wording.h"

enum { BY_CALLPATH, BY_REGION };

static const SlChoice groupings[] = {
    [BY_CALLPATH] = {"callpath", N_("Top down")},
    [BY_REGION] = {"region", N_("Flat")},
    {NULL},
};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {NULL},
};

static SlIdling *measure(const SlRequest *request, GError **error) {
  if (!sl_require_kernels(request, error))
    return NULL;
  if (sl_trace_count_threads(request->trace, SL_THREAD_CPU) == 0) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("This trace holds no calls of the host. Record them with ProfilerActivity.CPU in PyTorch's "
              "profiler, with nsys profile --trace=cuda,nvtx, or with rocprofv3 --runtime-trace."));
    return NULL;
  }
  const SlWaits *waits = sl_waits_get(request->trace, request->job, error);
  return waits ? sl_idling_by_path(request->trace, waits, request->filter) : NULL;
}

static guint start_row(SlTable *table, const SlWaitSum *sum) {
  SlPlace place = sl_wait_part_place(sl_table_trace(table), sum->longest);
  return sl_table_add_row(table, &place);
}

static void put_sum(SlTable *table, const SlWaitSum *sum, SlTicks total) {
  sl_table_put_ticks(table, sum->ticks);
  sl_table_put_real(table, sl_ratio((double)sum->ticks, (double)total));
  sl_table_put_integer(table, (gint64)sum->count);
}

static void add_paths(SlTable *table, const SlIdling *paths) {
  const SlTrace *trace = sl_table_trace(table);
  sl_table_add_column(table, &(SlColumn){"exclusive_s", N_("Exclusive"), SL_COLUMN_SECONDS});
  g_autofree guint *rows = g_new(guint, trace->n_paths);
  for (guint32 path = 0; path < trace->n_paths; path++) {
    const SlWaitSum *sum = path == SL_ROOT_PATH ? &paths[path].own : &paths[path].inclusive;
    if (sum->ticks == 0)
      continue;
    rows[path] = start_row(table, sum);
    sl_table_set_parent(table, trace->paths[path].depth > 1 ? rows[trace->paths[path].parent] : SL_NONE);
    sl_table_put_integer(table, path);
    put_sum(table, sum, paths[SL_ROOT_PATH].inclusive.ticks);
    sl_table_put_ticks(table, paths[path].own.ticks);
  }
}

static void add_regions(SlTable *table, const SlIdling *paths) {
  const SlDefinitions *definitions = sl_table_trace(table)->definitions;
  g_autofree SlIdling *regions = sl_idling_by_region(sl_table_trace(table), paths);
  for (guint32 region = 0; region <= definitions->regions->len; region++) {
    if (regions[region].own.ticks == 0)
      continue;
    start_row(table, &regions[region].own);
    sl_table_put_text(table, region < definitions->regions->len
                                 ? sl_definitions_region(definitions, region)->name
                                 : _("(outside any call)"));
    put_sum(table, &regions[region].own, paths[SL_ROOT_PATH].inclusive.ticks);
  }
}

static SlTable *make_table(const SlTrace *trace, const SlIdling *paths, gboolean is_flat) {
  const SlColumn columns[] = {
      is_flat ? (SlColumn){"region", N_("The host runs"), SL_COLUMN_TEXT}
              : (SlColumn){"callpath", N_("The host runs"), SL_COLUMN_PATH},
      {"idle_s", N_("GPU idle"), SL_COLUMN_SECONDS},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"gaps", N_("Gaps"), SL_COLUMN_COUNT},
  };
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  (is_flat ? add_regions : add_paths)(table, paths);
  sl_table_sort(table, "idle_s", TRUE);
  return table;
}

static char *describe_total(const SlTrace *trace, const SlIdling *paths) {
  g_autofree char *total = sl_ticks_label(trace, (double)paths[SL_ROOT_PATH].inclusive.ticks);
  return g_strdup_printf(
      _("Idle for %s, summed over GPUs, with the time before the first kernel and after the "
        "last."),
      total);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autofree SlIdling *paths = measure(request, error);
  if (!paths)
    return NULL;
  SlTable *table = make_table(request->trace, paths,
                              sl_options_get_choice(request->options, "by", groupings) == BY_REGION);
  g_autofree char *total = describe_total(request->trace, paths);
  sl_table_add_note(table, "%s", total);
  return table;
}

static void draw_regions(const SlTrace *trace, const SlIdling *paths, SlScene *scene, SlRect area) {
  g_autoptr(SlTable) table = make_table(trace, paths, TRUE);
  g_autoptr(SlBars) bars = sl_bars_new(_("GPU idle"), SL_UNIT_SECONDS);
  for (guint row = 0; row < sl_table_n_rows(table); row++) {
    sl_bars_add_row(bars, sl_table_cell(table, row, 0).text, sl_table_place(table, row), NULL);
    sl_bars_add_part(bars, NULL, sl_table_cell(table, row, 1).real,
                     sl_palette_pattern(SL_PATTERN_IDLE_DEVICE), FALSE);
  }
  sl_bars_draw(bars, scene, area);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlTrace *trace = request->trace;
  g_autofree SlIdling *paths = measure(request, error);
  if (!paths)
    return FALSE;
  g_autofree char *caption = sl_caption_of(trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("What the host does while the GPU idles"), caption, NULL);
  if (paths[SL_ROOT_PATH].inclusive.ticks == 0) {
    sl_frame_add_message(scene, area, _("No GPU idles here."));
    return TRUE;
  }
  g_autofree char *total = describe_total(trace, paths);
  if (!sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, total);
  g_autofree SlTicks *weights = g_new(SlTicks, trace->n_paths);
  gboolean calls_nest = FALSE;
  for (guint32 path = 0; path < trace->n_paths; path++) {
    weights[path] = paths[path].inclusive.ticks;
    calls_nest |= weights[path] > 0 && trace->paths[path].depth > 1;
  }
  if (calls_nest && sl_options_get_choice(request->options, "by", groupings) == BY_CALLPATH)
    sl_flame_draw(&(SlFlame){trace->paths, trace->n_paths, weights, .are_paths = TRUE, _("GPU idle")},
                  SL_ROOT_PATH, request, scene, area);
  else
    draw_regions(trace, paths, scene, area);
  return TRUE;
}

const SlView sl_gpu_idle_view = {
    .name = "gpu-idle",
    .title = N_("Idling"),
    .summary = N_("The host's code that leaves GPUs idle"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

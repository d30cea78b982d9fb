/* The memory in use on each GPU, over time. */
#include "analysis/gpu/memory.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/gpu/common.h"
#include "views/waits/wording.h"

#include <math.h>

static GArray *measure(const SlRequest *request, GError **error) {
  g_autoptr(GArray) all = sl_gpu_memory(request->trace, request->filter, error);
  return all && sl_require_timed_calls(request->trace, error) ? g_steal_pointer(&all) : NULL;
}

static SlPlace peak_place(const SlGpuMemory *memory) {
  SlPlace place = sl_place_of_range(memory->peak_range);
  place.process = memory->process;
  return place;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"process", N_("Process"), SL_COLUMN_ID},       {"name", N_("GPU"), SL_COLUMN_TEXT},
      {"kind", N_("Kind"), SL_COLUMN_TEXT},           {"peak_bytes", N_("Peak"), SL_COLUMN_BYTES},
      {"peak_s", N_("Peak at"), SL_COLUMN_MOMENT},    {"first_bytes", N_("At first"), SL_COLUMN_BYTES},
      {"last_bytes", N_("At last"), SL_COLUMN_BYTES},
  };
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) all = measure(request, error);
  if (!all)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < all->len; i++) {
    const SlGpuMemory *memory = &g_array_index(all, SlGpuMemory, i);
    const SlCounterValue *levels = (const SlCounterValue *)memory->levels->data;
    SlPlace place = peak_place(memory);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, trace->processes[memory->process].number);
    sl_table_put_text(table, memory->gpu);
    sl_table_put_text(table, memory->is_reserved ? "reserved" : "allocated");
    sl_table_put_integer(table, llround(memory->peak));
    sl_table_put_real(table, sl_trace_moment(trace, memory->peak_range.from));
    sl_table_put_integer(table, llround(levels[0].value));
    sl_table_put_integer(table, llround(levels[memory->levels->len - 1].value));
  }
  return table;
}

static char *label_of(const SlTrace *trace, const SlGpuMemory *memory) {
  return sl_label_in_run(trace, &trace->processes[memory->process], memory->gpu ? memory->gpu : _("GPU"));
}

static void mark_peak(const SlPlot *plot, const SlTrace *trace, const SlGpuMemory *memory, SlColour colour) {
  SlPoint at = {sl_plot_x(plot, sl_trace_moment(trace, memory->peak_range.from)),
                sl_plot_y(plot, memory->peak)};
  double radius = sl_scene_em(plot->scene) / 3;
  g_autofree char *label = label_of(trace, memory), *bytes = sl_format_bytes(memory->peak);
  g_autofree char *tooltip = g_strdup_printf(_("%s\nPeak: %s"), label, bytes);
  SlPlace place = peak_place(memory);
  sl_scene_add_dot(plot->scene, at, radius, colour);
  sl_scene_add_hit(plot->scene, (SlRect){at.x - 2 * radius, at.y - 2 * radius, 4 * radius, 4 * radius},
                   &place, tooltip);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const SlTrace *trace = request->trace;
  g_autoptr(GArray) all = measure(request, error);
  if (!all)
    return FALSE;
  const SlGpuMemory *series = (const SlGpuMemory *)all->data;
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autofree SlColour *colours = g_new(SlColour, all->len);
  SlAxis y = {_("Memory"), SL_UNIT_BYTES, 0, 1};
  gboolean has_reserve = FALSE;
  for (guint i = 0, gpu = 0; i < all->len; i++) {
    gpu += i > 0 && (series[i].process != series[i - 1].process || series[i].gpu != series[i - 1].gpu);
    g_autofree char *label = label_of(trace, &series[i]);
    sl_legend_add(legend, label, colours[i] = sl_palette_category(gpu), SL_SWATCH_LINE);
    g_ptr_array_add(lines, sl_level_points(trace, series[i].levels, sl_filter_range(request->filter), &y));
    has_reserve |= series[i].is_reserved;
  }
  g_autofree char *caption = sl_caption_of(trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("GPU memory"), caption, legend);
  if (all->len == 0) {
    sl_frame_add_message(scene, area, _("No GPU memory is recorded here."));
    return TRUE;
  }
  if (has_reserve && !sl_frame_is_low(scene))
    sl_frame_add_note(scene, &area, _("Dashed: what the allocator has reserved."));
  SlPlot plot = sl_plot_begin(scene, area, sl_request_time_axis(request), sl_axis_rounded(y));
  for (guint i = 0; i < all->len; i++) {
    const GArray *points = lines->pdata[i];
    sl_plot_add_line(&plot, (const SlPoint *)points->data, points->len,
                     (SlStroke){colours[i], 1.5, series[i].is_reserved});
    if (!series[i].is_reserved)
      mark_peak(&plot, trace, &series[i], colours[i]);
  }
  return TRUE;
}

const SlView sl_gpu_memory_view = {
    .name = "gpu-memory",
    .title = N_("Memory"),
    .summary = N_("The memory in use on each GPU, and its peak"),
    .tabulate = tabulate,
    .draw = draw,
};

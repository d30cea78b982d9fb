#include "analysis/loops/loop.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/view.h"

enum { BY_LOOP, BY_PHASE };

static const SlChoice by_choices[] = {
    [BY_LOOP] = {"loop", N_("Loop")}, [BY_PHASE] = {"phase", N_("Phase")}, {NULL}};

static const SlChoice kinds[] = {
    [SL_LOOP_REGION] = {"region", N_("Calls of one region")},
    [SL_LOOP_BODY] = {"body", N_("Period in a region's calls")},
    [SL_LOOP_MPI] = {"mpi", N_("Period in the MPI calls")},
    [SL_LOOP_SAMPLES] = {"samples", N_("Period in the samples")},
};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What a row stands for"), SL_OPTION_CHOICE, by_choices},
    SL_LOOP_OPTION,
    {NULL},
};

static SlPlace place_of_phase(const SlTrace *trace, const SlLoop *loop, SlPhase phase) {
  return sl_place_of_range(sl_loop_phase(trace, loop, phase));
}

static SlTable *tabulate_phases(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"phase", N_("Phase"), SL_COLUMN_TEXT},     {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"end_s", N_("End"), SL_COLUMN_MOMENT},     {"duration_s", N_("Duration"), SL_COLUMN_SECONDS},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
  };
  const SlTrace *trace = request->trace;
  const SlLoop *loop = sl_loop_get(trace, request->options, request->job, error);
  if (!loop)
    return NULL;
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint phase = SL_PHASE_STARTUP; phase < SL_N_PHASES; phase++) {
    SlPlace place = place_of_phase(trace, loop, phase);
    sl_table_add_row(table, &place);
    sl_table_put_text(table, sl_phase_choices[phase].value);
    sl_table_put_real(table, sl_trace_moment(trace, place.range.from));
    sl_table_put_real(table, sl_trace_moment(trace, place.range.to));
    sl_table_put_ticks(table, sl_range_length(place.range));
    sl_table_put_real(table, (double)sl_range_length(place.range) / (double)sl_range_length(trace->span));
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"loop", N_("Loop"), SL_COLUMN_ID},
      {"name", N_("Name"), SL_COLUMN_TEXT},
      {"kind", N_("Found from"), SL_COLUMN_TEXT},
      {"iterations", N_("Iterations"), SL_COLUMN_COUNT},
      {"share", N_("Share"), SL_COLUMN_FRACTION},
      {"within", N_("Within loop"), SL_COLUMN_ID},
      {"callpath", N_("Call path"), SL_COLUMN_PATH},
  };
  if (sl_options_get_choice(request->options, "by", by_choices) == BY_PHASE)
    return tabulate_phases(request, error);
  const GArray *candidates = sl_loop_candidates(request->trace, request->job, error);
  if (!candidates)
    return NULL;
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < candidates->len; i++) {
    const SlLoopCandidate *candidate = &g_array_index(candidates, SlLoopCandidate, i);
    g_autofree char *title = sl_loop_candidate_title(request->trace, candidate);
    SlPlace place = SL_NOWHERE;
    place.path = candidate->path;
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, i);
    sl_table_put_text(table, title);
    sl_table_put_text(table, kinds[candidate->kind].value);
    sl_table_put_integer(table, candidate->count);
    sl_table_put_real(table, candidate->coverage);
    if (candidate->parent == SL_NONE)
      sl_table_put_empty(table);
    else
      sl_table_put_integer(table, candidate->parent);
    sl_table_put_integer(table, candidate->path);
  }
  sl_table_add_note(table,
                    _("Loop 0 is the main loop. Shares are of the run without MPI_Init and MPI_Finalize."));
  return table;
}

static void draw_phases(const SlRequest *request, const SlLoop *loop, SlScene *scene, SlRect area) {
  const SlTrace *trace = request->trace;
  SlAxis time = {_("Time"), SL_UNIT_SECONDS, sl_trace_moment(trace, trace->span.from),
                 sl_trace_moment(trace, trace->span.to)};
  sl_rect_cut_bottom(&area, sl_axis_height(scene, &time));
  area = sl_rect_inset(area, sl_scene_em(scene) / 2, 0);
  sl_axis_draw_below(scene, &time, area, FALSE);
  double scale = area.width / (double)MAX(1, sl_range_length(trace->span));
  for (guint phase = SL_PHASE_STARTUP; phase < SL_N_PHASES; phase++) {
    SlPlace place = place_of_phase(trace, loop, phase);
    SlRect box = sl_rect_cut_left(&area, (double)sl_range_length(place.range) * scale);
    SlColour colour = phase == SL_PHASE_LOOP ? sl_scene_theme(scene)->accent : sl_palette_muted(scene);
    g_autofree char *length = sl_format_seconds(sl_trace_seconds(trace, sl_range_length(place.range)));
    g_autofree char *label = g_strdup_printf("%s, %s", _(sl_phase_choices[phase].title), length);
    sl_scene_add_rect(scene, box, colour);
    sl_scene_add_label(scene, box, label, (SlTextStyle){sl_colour_ink(colour), .align = SL_ALIGN_CENTRE});
    sl_scene_add_hit(scene, box, &place, label);
  }
}

static void draw_candidates(const SlTrace *trace, const GArray *candidates, const SlLoop *chosen,
                            SlScene *scene, SlRect area) {
  g_autoptr(SlBars) bars =
      sl_bars_new(_("Share of the run between MPI_Init and MPI_Finalize"), SL_UNIT_FRACTION);
  for (guint i = 0; i < candidates->len; i++) {
    const SlLoopCandidate *candidate = &g_array_index(candidates, SlLoopCandidate, i);
    g_autofree char *title = sl_loop_candidate_title(trace, candidate),
                    *count = sl_format_count(candidate->count);
    g_autofree char *label = g_strdup_printf("%u: %s", i, title);
    g_autofree char *caption = candidate->parent == SL_NONE
                                   ? g_strdup_printf(_("%s iterations"), count)
                                   : g_strdup_printf(_("%s iterations, within %u"), count, candidate->parent);
    sl_bars_add_row(bars, label, NULL, NULL);
    sl_bars_add_part(bars, NULL, candidate->coverage, sl_palette_category(candidate->kind), FALSE);
    sl_bars_set_caption(bars, caption);
    g_autofree char *key = g_strdup_printf("%u", i);
    if (g_str_equal(key, chosen->key))
      sl_bars_mark(bars);
  }
  sl_bars_draw(bars, scene, area);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  const GArray *candidates = sl_loop_candidates(request->trace, request->job, error);
  const SlLoop *loop = candidates ? sl_loop_get(request->trace, request->options, request->job, error) : NULL;
  if (!loop)
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  for (guint i = 0; i < candidates->len; i++) {
    SlLoopKind kind = g_array_index(candidates, SlLoopCandidate, i).kind;
    sl_legend_add(legend, _(kinds[kind].title), sl_palette_category(kind), SL_SWATCH_BOX);
  }
  g_autoptr(SlFilter) whole = sl_filter_new(request->trace);
  g_autofree char *caption = sl_caption_of(request->trace, whole),
                  *heading = g_strdup_printf(_("Phases around %s"), loop->title);
  SlRect area = sl_frame_draw(scene, _("Loops"), caption, legend);
  double em = sl_scene_em(scene);
  gboolean is_low = area.height < 18 * em;
  SlRect phases = is_low ? sl_rect_cut_left(&area, 0.4 * area.width) : sl_rect_cut_top(&area, 8 * em);
  sl_frame_add_heading(scene, &phases, heading);
  draw_phases(request, loop, scene, sl_rect_cut_top(&phases, MIN(phases.height, 6 * em)));
  if (is_low)
    sl_rect_cut_left(&area, em);
  else
    sl_frame_add_heading(scene, &area, _("Loops found"));
  draw_candidates(request->trace, candidates, loop, scene, area);
  return TRUE;
}

const SlView sl_loops_view = {
    .name = "loops",
    .title = N_("Loops"),
    .summary = N_("List the loops of the run, or its start-up, loop and shutdown"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

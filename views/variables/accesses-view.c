/* Address or index against time. */
#include "views/variables/colours.h"

#include "analysis/variables/pattern.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/plot.h"

#include <math.h>

enum { TABLE_COLUMNS = 100, TABLE_ROWS = 64, MOST_COLUMNS = 600, MOST_ROWS = 300 };

/* "auto", then the first of SlPosition. */
static const SlChoice axis_choices[] = {{"auto", N_("Automatic")},
                                        {"index", N_("Index")},
                                        {"offset", N_("Offset")},
                                        {"address", N_("Address")},
                                        {NULL}};

typedef struct {
  SlScope scope;
  SlSpread spreads[SL_N_POSITIONS];
  SlPosition position;
  SlSteps *steps; /* Where it is folded. */
} Subject;

static void clear_subject(Subject *subject) {
  g_clear_pointer(&subject->steps, sl_steps_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, clear_subject)

/* Addresses put all variables on one axis; indices do not. */
static gboolean choose_subject(const SlRequest *request, Subject *subject, GError **error) {
  guint axis = sl_options_get_choice(request->options, "axis", axis_choices);
  SlScope *scope = &subject->scope;
  gboolean is_chosen;
  if (!sl_scope_of_request(request, scope, error) || !sl_scope_choose(request, scope, &is_chosen, error) ||
      !sl_measure_spreads(scope, subject->spreads, error))
    return FALSE;
  gboolean has_addresses = subject->spreads[SL_POSITION_ADDRESS].count > 0;
  gboolean is_by_address =
      axis ? axis - 1 == SL_POSITION_ADDRESS : scope->variable == SL_NONE && has_addresses;
  if (!is_chosen && !is_by_address &&
      (!sl_scope_choose_heaviest(scope, SL_MEASURE_COST, error) ||
       !sl_measure_spreads(scope, subject->spreads, error)))
    return FALSE;
  subject->position = is_by_address ? SL_POSITION_ADDRESS
                      : axis        ? axis - 1
                                    : sl_best_position(subject->spreads);
  if (subject->spreads[subject->position].count == 0)
    return sl_fail(
        error, SL_ERROR_NOT_MEASURABLE,
        _("No memory sample here has such a position. Addresses come from Mitos, and indices from an "
          "“index” column or from objects with an element size."));
  return !sl_options_get(request->options, "fold") ||
         (subject->steps = sl_steps_new(scope, request->options, error));
}

static SlAccessPattern *plot(const Subject *subject, guint columns, guint rows, GError **error) {
  SlPatternQuery query = {columns, rows, subject->position, subject->spreads, subject->steps};
  return sl_access_pattern_new(&subject->scope, &query, error);
}

/* NULL where nothing is left out. */
static char *note_of(const SlAccessPattern *pattern) {
  g_autofree char *share =
      sl_format_percent((double)pattern->n_left_out / (double)(pattern->n_left_out + pattern->n_placed));
  return pattern->n_left_out
             ? g_strdup_printf(_("%s of the samples have no place here, and are not shown."), share)
             : NULL;
}

static void add_row(const Subject *subject, const SlAccessPattern *pattern, guint column, guint row,
                    SlTable *table) {
  const SlScope *scope = &subject->scope;
  const SlPatternCell *cell = &pattern->cells[(gsize)row * pattern->columns + column];
  SlPlace place = sl_variable_place(scope, scope->variable);
  if (!subject->steps)
    place.range = sl_step_range(sl_filter_range(scope->filter), pattern->columns, column);
  sl_table_add_row(table, &place);
  sl_table_put_real(table, (double)column / pattern->columns);
  if (!subject->steps)
    sl_table_put_real(table, sl_trace_moment(scope->trace, place.range.from));
  sl_table_put_positions(table, subject->position, sl_access_pattern_first(pattern, row),
                         sl_access_pattern_last(pattern, row));
  sl_table_put_integer(table, (gint64)cell->samples);
  if (sl_measures_have(sl_scope_measures(scope), SL_MEASURE_COST))
    sl_table_put_integer(table, (gint64)cell->cost);
  else
    sl_table_put_empty(table);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_auto(Subject) subject = {0};
  g_autoptr(SlAccessPattern) pattern =
      choose_subject(request, &subject, error) ? plot(&subject, TABLE_COLUMNS, TABLE_ROWS, error) : NULL;
  if (!pattern)
    return NULL;
  SlColumn phase = {"phase", subject.steps ? N_("Into the iteration") : N_("Into the range"),
                    SL_COLUMN_FRACTION};
  SlTable *table = sl_table_new(request->trace, &phase, 1);
  if (!subject.steps)
    sl_table_add_column(table, &(SlColumn){"start_s", N_("Start"), SL_COLUMN_MOMENT});
  sl_table_add_position_columns(table, subject.position);
  sl_table_add_column(table, sl_measure_column(SL_MEASURE_SAMPLES));
  sl_table_add_column(table, sl_measure_column(SL_MEASURE_COST));
  for (guint column = 0; column < pattern->columns; column++)
    for (guint row = 0; row < pattern->rows.count; row++)
      if (pattern->cells[(gsize)row * pattern->columns + column].samples > 0)
        add_row(&subject, pattern, column, row, table);
  g_autofree char *note = note_of(pattern);
  sl_table_add_note(table, _("Samples of: %s."), sl_scope_title(&subject.scope));
  if (note)
    sl_table_add_note(table, "%s", note);
  return table;
}

/* Kept by the scene, for the pointer. */
typedef struct {
  SlTrace *trace; /* Keeps the scope's inventory. */
  SlScope scope;  /* Without its filter and job. */
  SlAccessPattern *pattern;
  SlRect area;
  SlRange range; /* SL_NO_TIME where it is folded. */
} Picture;

static void free_picture(gpointer data) {
  Picture *picture = data;
  sl_access_pattern_free(picture->pattern);
  sl_trace_unref(picture->trace);
  g_free(picture);
}

static gboolean probe(gconstpointer data, SlPoint at, SlHit *hit) {
  const Picture *picture = data;
  const SlAccessPattern *pattern = picture->pattern;
  SlRect area = picture->area;
  guint column = (guint)MIN((at.x - area.x) / area.width * pattern->columns, pattern->columns - 1);
  guint row =
      (guint)MIN((sl_rect_bottom(area) - at.y) / area.height * pattern->rows.count, pattern->rows.count - 1);
  const SlPatternCell *cell = &pattern->cells[(gsize)row * pattern->columns + column];
  if (cell->samples == 0)
    return FALSE;
  double width = area.width / pattern->columns, height = area.height / pattern->rows.count;
  hit->area = (SlRect){area.x + column * width, sl_rect_bottom(area) - (row + 1) * height, width, height};
  hit->place = sl_variable_place(&picture->scope, cell->vote.variable);
  if (picture->range.from != SL_NO_TIME)
    hit->place.range = sl_step_range(picture->range, pattern->columns, column);
  g_autofree char *first = sl_format_position(pattern->rows.kind, sl_access_pattern_first(pattern, row));
  g_autofree char *last = sl_format_position(pattern->rows.kind, sl_access_pattern_last(pattern, row));
  g_autofree char *samples = sl_format_count((gint64)cell->samples);
  hit->tooltip = g_strdup_printf(_("%s\n%s to %s\nSamples: %s"), hit->place.variable, first, last, samples);
  return TRUE;
}

static void paint_cells(SlScene *scene, SlRect area, const SlAccessPattern *pattern,
                        const SlColour *colours) {
  gsize count = (gsize)pattern->columns * pattern->rows.count;
  guint64 most = 2;
  for (gsize i = 0; i < count; i++)
    most = MAX(most, pattern->cells[i].samples);
  SlColour *pixels = sl_scene_add_raster(scene, area, pattern->columns, pattern->rows.count);
  for (gsize i = 0; i < count; i++) {
    const SlPatternCell *cell = &pattern->cells[i];
    gsize row = pattern->rows.count - 1 - i / pattern->columns;
    if (cell->samples > 0)
      pixels[row * pattern->columns + i % pattern->columns] =
          sl_colour_mix(sl_scene_theme(scene)->background, colours[cell->vote.variable],
                        0.7 + 0.3 * log((double)cell->samples) / log((double)most));
  }
}

/* Rules off the segments, and gives each its address where there is room. */
static void mark_segments(const SlPlot *plot, const GArray *segments) {
  double em = sl_scene_em(plot->scene), free_below = INFINITY;
  SlColour colour = sl_scene_theme(plot->scene)->dim_text;
  for (guint i = 0; i < segments->len; i++) {
    const SlSegment *segment = &g_array_index(segments, SlSegment, i);
    double y = sl_plot_y(plot, (double)segment->start), right = sl_rect_right(plot->area);
    if (y > free_below)
      continue;
    g_autofree char *address = sl_format_position(SL_POSITION_ADDRESS, segment->address);
    sl_scene_add_line(plot->scene, (SlPoint){plot->area.x, y}, (SlPoint){right, y},
                      (SlStroke){colour, 0.5, TRUE});
    sl_scene_add_text(plot->scene, (SlPoint){right + 0.4 * em, y}, address, (SlTextStyle){colour, 0.85});
    free_below = y - 1.2 * em;
  }
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_auto(Subject) subject = {0};
  g_autoptr(SlLegend) legend = sl_legend_new();
  const SlScope *scope = &subject.scope;
  g_autofree SlColour *colours =
      choose_subject(request, &subject, error)
          ? sl_scope_colour_variables(scope, sl_measures_first(sl_scope_measures(scope)), legend, error)
          : NULL;
  if (!colours)
    return FALSE;
  SlRect area = sl_scope_draw_frame(scope, scene, legend,
                                    subject.steps ? _("%s: accesses, folded over iterations")
                                                  : _("%s: accesses over time"),
                                    sl_scope_title(scope));
  SlAccessPattern *pattern = plot(&subject, (guint)CLAMP(area.width / 2.5, 1, MOST_COLUMNS),
                                  (guint)CLAMP(area.height / 2.5, 1, MOST_ROWS), error);
  if (!pattern)
    return FALSE;
  g_autofree char *note = note_of(pattern);
  if (note)
    sl_frame_add_note(scene, &area, note);
  SlAxis x = subject.steps ? (SlAxis){_("Time into the iteration"), SL_UNIT_FRACTION, 0, 1}
                           : sl_scope_time_axis(scope);
  SlAxis y = sl_position_axis(subject.position, 0, (double)pattern->rows.count * (double)pattern->rows.width);
  if (pattern->segments) {
    y.title = _("Addresses, with gaps closed");
    sl_rect_cut_right(&area, sl_scene_text_width(scene, "0x00000000000000", (SlTextStyle){.size = 0.85}));
  }
  SlPlot frame = sl_plot_begin(scene, area, x, y);
  paint_cells(scene, frame.area, pattern, colours);
  if (pattern->segments)
    mark_segments(&frame, pattern->segments);
  Picture picture = {sl_trace_ref(scope->trace),
                     {scope->trace, scope->inventory},
                     pattern,
                     frame.area,
                     subject.steps ? SL_NOWHERE.range : sl_filter_range(scope->filter)};
  sl_scene_add_probe(scene, frame.area, probe, g_memdup2(&picture, sizeof picture), free_picture);
  return TRUE;
}

static const SlOptionSpec options[] = {
    {"axis", N_("Axis"), N_("What to set against time"), SL_OPTION_CHOICE, axis_choices},
    {"fold", N_("Fold over iterations"), N_("Lay all iterations over each other"), SL_OPTION_FLAG},
    SL_VARIABLE_OPTION,
    SL_ITERATION_REGION_OPTION,
    {NULL},
};

const SlView sl_accesses_view = {
    "accesses", N_("Access pattern"), N_("Set address or index against time, to see strides and sweeps"),
    options,    .tabulate = tabulate, .draw = draw};

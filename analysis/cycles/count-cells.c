#include "analysis/cycles/count-cells.h"

#include "analysis/counters/derived.h"
#include "analysis/iterations/counter-curve.h"
#include "core/id-map.h"
#include "core/order.h"

typedef struct {
  SlCounterCurve curve;
  GArray *covered; /* SlRange */
  guint32 next;    /* For sl_counter_curve_walk(). */
} Course;

static void clear_course(Course *course) {
  sl_counter_curve_clear(&course->curve);
  g_clear_pointer(&course->covered, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, clear_course)

/* Covers nothing where the thread lacks the counter. */
static Course read_course(const SlTrace *trace, const SlThread *thread, guint32 counter) {
  Course course = {.covered = g_array_new(FALSE, FALSE, sizeof(SlRange))};
  const SlCounterSeries *series =
      sl_series_beside(trace, thread->process, &(SlCounterSeries){.thread = thread->number}, counter);
  if (!series)
    return course;
  course.curve = sl_counter_curve_of_series(trace, thread->process, series);
  SlCounterSteps steps = sl_counter_steps(trace, thread->process, series, trace->span);
  for (SlCounterStep step; sl_counter_steps_next(&steps, &step);) {
    SlRange *last =
        course.covered->len ? &g_array_index(course.covered, SlRange, course.covered->len - 1) : NULL;
    if (last && last->to == step.range.from)
      last->to = step.range.to;
    else if (sl_range_length(step.range) > 0)
      g_array_append_val(course.covered, step.range);
  }
  return course;
}

/* Ranges come in time order. A course without a curve stands for time. */
static double growth_in(Course *course, SlRange range) {
  if (course->curve.count == 0)
    return (double)sl_range_length(range);
  double start = sl_counter_curve_walk(&course->curve, &course->next, range.from);
  return sl_counter_curve_walk(&course->curve, &course->next, range.to) - start;
}

static void free_cell(gpointer cell) {
  g_free(((SlCountCell *)cell)->counters);
  g_free(cell);
}

typedef struct {
  GPtrArray *all;
  GHashTable *kinds, *indices; /* From region and cluster to a number, and from that and the row to a cell. */
} Cells;

static SlCountCell *cell_of(const SlCountSurvey *survey, Cells *cells, const SlPiece *piece) {
  guint32 kind = sl_id_map_get(cells->kinds, sl_id_pair(piece->region, piece->cluster));
  if (kind == SL_NONE)
    sl_id_map_set(cells->kinds, sl_id_pair(piece->region, piece->cluster), kind = cells->all->len);
  guint32 index = sl_id_map_get(cells->indices, sl_id_pair(piece->row, kind));
  if (index != SL_NONE)
    return cells->all->pdata[index];
  SlCountCell *cell = g_new(SlCountCell, 1);
  *cell = (SlCountCell){
      piece->row, piece->region, piece->cluster, 0, 0, g_new0(SlMeasured, survey->counters->len)};
  sl_id_map_set(cells->indices, sl_id_pair(piece->row, kind), cells->all->len);
  g_ptr_array_add(cells->all, cell);
  return cell;
}

static void add_counter(const SlCountSurvey *survey, Cells *cells, const SlThread *thread, GArray *pieces,
                        Course *cycles, guint index) {
  g_auto(Course) own = read_course(survey->trace, thread, g_array_index(survey->counters, guint32, index));
  g_autoptr(GArray) covered =
      sl_pieces_within(g_array_ref(pieces), (SlRange *)own.covered->data, own.covered->len);
  cycles->next = 0;
  for (guint i = 0; i < covered->len; i++) {
    const SlPiece *piece = &g_array_index(covered, SlPiece, i);
    SlMeasured *measured = &cell_of(survey, cells, piece)->counters[index];
    measured->growth += growth_in(&own, piece->range);
    measured->cycles += growth_in(cycles, piece->range);
  }
}

static gboolean has_any_counter(const SlCountSurvey *survey, const SlThread *thread) {
  for (guint i = 0; i < survey->counters->len; i++)
    if (sl_series_beside(survey->trace, thread->process, &(SlCounterSeries){.thread = thread->number},
                         g_array_index(survey->counters, guint32, i)))
      return TRUE;
  return FALSE;
}

static SlPlace place_piece(const SlTrace *trace, const SlThread *thread, const SlPiece *piece) {
  SlPlace place = piece->path == SL_NONE ? SL_NOWHERE : sl_place_of_path(trace, piece->path);
  place.range = piece->range;
  place.process = thread->process->index;
  place.thread = thread->index;
  return place;
}

static void add_thread(const SlCountSurvey *survey, Cells *cells, const SlThread *thread) {
  guint n_windows = 0;
  const SlRange *windows = sl_filter_windows(survey->filter, thread, &n_windows);
  if (n_windows == 0 || !has_any_counter(survey, thread))
    return;
  g_auto(Course) cycles =
      survey->cycles == SL_NONE ? (Course){0} : read_course(survey->trace, thread, survey->cycles);
  g_autoptr(GArray) pieces =
      sl_pieces_within(sl_split_pieces(survey->split, survey->trace, thread), windows, n_windows);
  pieces = cycles.covered ? sl_pieces_within(pieces, (SlRange *)cycles.covered->data, cycles.covered->len)
                          : sl_pieces_within(pieces, &thread->span, 1);
  for (guint i = 0; survey->longest && i < pieces->len; i++) {
    const SlPiece *piece = &g_array_index(pieces, SlPiece, i);
    if (sl_range_length(piece->range) > sl_range_length(survey->longest[piece->row].range))
      survey->longest[piece->row] = place_piece(survey->trace, thread, piece);
  }
  if (survey->fills_gaps)
    pieces = sl_pieces_cut_at_calls(pieces, survey->trace, thread);
  if (survey->bursts)
    pieces = sl_pieces_cut_at_bursts(pieces, survey->bursts, thread);
  for (guint i = 0; i < pieces->len; i++) {
    const SlPiece *piece = &g_array_index(pieces, SlPiece, i);
    SlCountCell *cell = cell_of(survey, cells, piece);
    cell->ticks += (double)sl_range_length(piece->range);
    cell->cycles += growth_in(&cycles, piece->range);
  }
  for (guint i = 0; i < survey->counters->len; i++)
    add_counter(survey, cells, thread, pieces, &cycles, i);
}

static int compare_cells(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(SlCountCell *const *)a)->row, (*(SlCountCell *const *)b)->row);
}

GPtrArray *sl_count_cells(const SlCountSurvey *survey) {
  g_autoptr(GHashTable) kinds = sl_id_map_new(), indices = sl_id_map_new();
  Cells cells = {g_ptr_array_new_with_free_func(free_cell), kinds, indices};
  for (guint32 i = 0; i < survey->trace->n_threads && !sl_job_is_cancelled(survey->job); i++)
    add_thread(survey, &cells, &survey->trace->threads[i]);
  g_ptr_array_sort(cells.all, compare_cells);
  return cells.all;
}

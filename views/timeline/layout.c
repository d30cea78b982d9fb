#include "views/timeline/layout.h"

/* In font sizes. */
static const double labelled_row_height = 1.35;
static const double tallest_row = 4.5;
static const double tallest_figure_row = 18;
static const double pinned_row_height = 1.7;
static const double outlier_height = 1.45;
static const double thin_row = 0.4;
static const double level_height = 1.5;
static const double track_height = 3.6;

/* In pixels. */
static const double thinnest_line = 2;

/* Flame charts, tracks and pinned rows shrink no further; fewer rows are shown instead. A figure cannot
 * scroll, so it gives way more. */
static const double least_squeeze = 0.8;
static const double least_figure_squeeze = 0.55;
static const double most_stretch = 1.6;
/* The part of the height that they leave to plain rows, if those need it. */
static const double plain_part = 0.35;
/* The part of the plain rows' room that outliers may take. */
static const double outlier_part = 0.3;

SlRowWindow sl_row_window_of(const SlOptions *options) {
  return (SlRowWindow){(guint32)sl_options_get_integer(options, "first-row", 0),
                       (guint32)sl_options_get_integer(options, "rows", 0)};
}

/* In font sizes. A row with something below it keeps a height of its own, as a fixed one does. */
typedef struct {
  double special;
  guint32 n_plain;
  guint32 most_levels; /* Of one flame chart. */
} Need;

static gboolean is_special(const SlRow *row, gboolean is_fixed) {
  return is_fixed || row->flame_depth || row->n_series;
}

static Need add_need(Need need, const SlRow *row, gboolean is_fixed) {
  if (is_special(row, is_fixed))
    need.special += pinned_row_height + MIN(row->flame_depth, need.most_levels) * level_height +
                    row->n_series * track_height;
  else
    need.n_plain++;
  return need;
}

/* Below 1 where the special rows lack room. */
static double squeeze_for(Need need, double height) {
  double room = height - MIN(need.n_plain * labelled_row_height, plain_part * height);
  return need.special > 0 ? room / need.special : 1;
}

/* Counts the rows that fit from `start` on, going in the direction of `step`, and adds them to `need`. */
static guint32 count_fitting(const SlRows *rows, Need *need, guint32 start, int step, guint32 most,
                             double height) {
  guint32 count = 0;
  for (const SlRow *row = rows->rows + start; count < most; count++) {
    Need more = add_need(*need, &row[(gssize)count * step], FALSE);
    if (count > 0 && squeeze_for(more, height) < least_squeeze)
      break;
    *need = more;
  }
  return count;
}

static Need choose_rows(SlTimelineLayout *layout, const SlRows *rows, SlRowWindow window, double height) {
  const Need nothing = {.most_levels =
                            (guint32)MAX((height / least_squeeze - pinned_row_height) / level_height, 1)};
  Need need = nothing;
  /* Counting the rows that fit a greater height is counting them with more squeeze. */
  if (window.fills_height)
    height *= least_squeeze / least_figure_squeeze;
  for (guint32 i = 0; i < rows->n_pinned; i++)
    need = add_need(need, &rows->rows[i], TRUE);
  layout->n_fixed = rows->n_pinned;
  if (need.special * least_squeeze > (1 - plain_part) * height) {
    layout->n_fixed = 0;
    need = nothing;
  }
  guint32 n_scrolling = rows->n_rows - layout->n_fixed;
  guint32 most = window.most_rows ? MIN(window.most_rows, n_scrolling) : n_scrolling;
  Need at_end = need;
  guint32 last_start =
      n_scrolling - (most ? count_fitting(rows, &at_end, rows->n_rows - 1, -1, most, height) : 0);
  layout->first_row = layout->n_fixed + MIN(window.first_row, last_start);
  most = MIN(most, rows->n_rows - layout->first_row);
  layout->end_row =
      layout->first_row + (most ? count_fitting(rows, &need, layout->first_row, 1, most, height) : 0);
  return need;
}

typedef struct {
  GArray *lines;
  SlRect rest;
  double plain_height, special_height;
  guint32 most_levels;
  double lifted_height;
  const SlOutlier *lifted[SL_MOST_LIFTED];
  guint n_lifted;
} Stack;

static gboolean is_collapsed(const SlRow *row) {
  return row->end_track - row->first_track > 1;
}

static gboolean is_in_sight(const SlTimelineLayout *layout, guint32 row) {
  return row < layout->n_fixed || (row >= layout->first_row && row < layout->end_row);
}

/* Returns the height that the lines of outliers take out of `room`. */
static double lift_outliers(SlTimelineLayout *layout, const SlRows *rows, const GArray *outliers,
                            Stack *stack, double room) {
  for (guint32 i = 0; i < layout->end_row; i++)
    layout->has_collapsed_rows |= is_in_sight(layout, i) && is_collapsed(&rows->rows[i]);
  for (guint i = 0; outliers && i < outliers->len; i++) {
    const SlOutlier *outlier = &g_array_index(outliers, SlOutlier, i);
    guint32 row = rows->row_of_thread[outlier->thread];
    if (!is_in_sight(layout, row) ||
        !(is_collapsed(&rows->rows[row]) ||
          (layout->has_thin_rows && !is_special(&rows->rows[row], row < layout->n_fixed))))
      continue;
    layout->n_outliers++;
    double part = stack->n_lifted ? outlier_part : 2 * outlier_part;
    if (stack->n_lifted < SL_MOST_LIFTED && (stack->n_lifted + 1) * stack->lifted_height <= part * room)
      stack->lifted[stack->n_lifted++] = outlier;
  }
  return stack->n_lifted * stack->lifted_height;
}

static void stack_outliers(SlTimelineLayout *layout, const SlRows *rows, Stack *stack, guint32 row) {
  for (guint i = 0; i < stack->n_lifted; i++) {
    if (rows->row_of_thread[stack->lifted[i]->thread] != row)
      continue;
    SlLine line = {row, row + 1, sl_rect_cut_top(&stack->rest, stack->lifted_height),
                   .outlier = stack->lifted[i], .is_extra = is_collapsed(&rows->rows[row])};
    line.bottom = stack->rest.y;
    layout->lifted[layout->n_lifted++] = stack->lines->len;
    g_array_append_val(stack->lines, line);
  }
}

static gboolean holds_outlier(const SlRows *rows, const Stack *stack, guint32 row) {
  for (guint i = 0; i < stack->n_lifted; i++)
    if (rows->row_of_thread[stack->lifted[i]->thread] == row)
      return TRUE;
  return FALSE;
}

static void stack_rows(SlTimelineLayout *layout, const SlRows *rows, Stack *stack, guint32 first,
                       guint32 end) {
  for (guint32 i = first; i < end;) {
    const SlRow *row = &rows->rows[i];
    gboolean has_own_height = is_special(row, i < layout->n_fixed);
    gboolean has_outlier = holds_outlier(rows, stack, i);
    SlLine line = {i++};
    while (!has_own_height && !has_outlier && i < end && i - line.first_row < layout->rows_per_line &&
           !is_special(&rows->rows[i], FALSE) && !holds_outlier(rows, stack, i))
      i++;
    line.end_row = i;
    /* A collapsed row stays, for its other threads. */
    if (!has_outlier || is_collapsed(row)) {
      line.n_levels = MIN(row->flame_depth, stack->most_levels);
      line.band = sl_rect_cut_top(&stack->rest, has_own_height ? stack->special_height
                                                               : stack->plain_height * (i - line.first_row));
      sl_rect_cut_top(&stack->rest,
                      line.n_levels * layout->level_height + row->n_series * layout->track_height);
      line.bottom = stack->rest.y;
      g_array_append_val(stack->lines, line);
    }
    if (has_outlier)
      stack_outliers(layout, rows, stack, line.first_row);
  }
}

void sl_timeline_layout_init(SlTimelineLayout *layout, const SlRows *rows, SlRowWindow window, SlRect area,
                             double em) {
  *layout = (SlTimelineLayout){.rows_per_line = 1};
  Need need = choose_rows(layout, rows, window, area.height / em);
  double squeeze = squeeze_for(need, area.height / em);
  double roomy = area.height / em / MAX(need.special + need.n_plain * pinned_row_height, 1);
  double unit = em * MIN(squeeze, CLAMP(roomy, 1, most_stretch));
  double plain_room = MAX(area.height - need.special * unit, 0);
  Stack stack = {g_array_new(FALSE, FALSE, sizeof(SlLine)), area, .special_height = pinned_row_height * unit,
                 need.most_levels, outlier_height * em};
  layout->has_thin_rows = plain_room < need.n_plain * thin_row * em;
  plain_room -= lift_outliers(layout, rows, window.outliers, &stack, plain_room);
  stack.plain_height = MIN(plain_room / MAX(need.n_plain, 1),
                           need.special > 0 ? pinned_row_height * MAX(unit, em)
                                            : (window.fills_height ? tallest_figure_row : tallest_row) * em);
  layout->level_height = level_height * unit;
  layout->track_height = track_height * unit;
  double most_lines =
      MAX(MIN(plain_room / thinnest_line, window.most_lines ? window.most_lines : G_MAXUINT), 1);
  layout->rows_per_line = (guint32)MAX(1, ceil(need.n_plain / most_lines));

  stack_rows(layout, rows, &stack, 0, layout->n_fixed);
  stack_rows(layout, rows, &stack, layout->first_row, layout->end_row);
  layout->bottom = stack.rest.y;
  layout->n_lines = stack.lines->len;
  layout->lines = (SlLine *)g_array_free(stack.lines, FALSE);
}

void sl_timeline_layout_clear(SlTimelineLayout *layout) {
  g_clear_pointer(&layout->lines, g_free);
}

const SlLine *sl_timeline_line_at(const SlTimelineLayout *layout, double y) {
  guint32 index = SL_FIRST_WHERE(i, 0, layout->n_lines, layout->lines[i].bottom > y);
  return index < layout->n_lines && y >= layout->lines[index].band.y ? &layout->lines[index] : NULL;
}

const SlLine *sl_timeline_line_of_row(const SlTimelineLayout *layout, guint32 row) {
  guint32 index = SL_FIRST_WHERE(i, 0, layout->n_lines, layout->lines[i].end_row > row);
  return index < layout->n_lines && row >= layout->lines[index].first_row ? &layout->lines[index] : NULL;
}

const SlLine *sl_timeline_line_of_thread(const SlTimelineLayout *layout, const SlRows *rows, guint32 thread) {
  for (guint i = 0; i < layout->n_lifted; i++)
    if (layout->lines[layout->lifted[i]].outlier->thread == thread)
      return &layout->lines[layout->lifted[i]];
  return sl_timeline_line_of_row(layout, rows->row_of_thread[thread]);
}

SlRect sl_line_level(const SlTimelineLayout *layout, const SlLine *line, guint32 depth) {
  return (SlRect){line->band.x,
                  sl_rect_bottom(line->band) + (depth - line->n_skipped - 1) * layout->level_height,
                  line->band.width, layout->level_height};
}

SlRect sl_line_track(const SlTimelineLayout *layout, const SlRows *rows, const SlLine *line, guint32 track) {
  return (SlRect){line->band.x,
                  line->bottom - (rows->rows[line->first_row].n_series - track) * layout->track_height,
                  line->band.width, layout->track_height};
}

SlRect sl_line_ink(const SlLine *line) {
  double height = line->band.height;
  if (line->outlier)
    return sl_rect_inset(line->band, 0, 0.11 * height);
  return sl_rect_inset(line->band, 0, height < 6 ? 0 : height < 14 ? 0.5 : MAX(1, 0.06 * height));
}

SlSlice sl_line_tracks(const SlRows *rows, const SlLine *line) {
  SlSlice tracks = {rows->rows[line->first_row].first_track, rows->rows[line->end_row - 1].end_track};
  while (line->is_extra && rows->tracks[tracks.first].thread->index != line->outlier->thread)
    tracks.first++;
  return line->is_extra ? (SlSlice){tracks.first, tracks.first + 1} : tracks;
}

/* Counters as tracks under their rows, and as a heat map in place of the calls. */
#include "analysis/counters/steps.h"
#include "core/i18n.h"
#include "core/parallel.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"

enum { HEAT_STEPS = 48 };

/* A multiple of the range of the means. */
static const double tallest_spike = 3;

static SlGrid pixel_grid(const SlTimelineCanvas *canvas) {
  return (SlGrid){canvas->grid.range, (guint)CLAMP(canvas->area.width, 1, canvas->grid.n_columns)};
}

static SlCounterColumn *new_columns(gsize count) {
  SlCounterColumn *columns = g_new(SlCounterColumn, count);
  for (gsize i = 0; i < count; i++)
    columns[i] = SL_EMPTY_COUNTER_COLUMN;
  return columns;
}

typedef struct {
  SlRect rect;
  guint32 counter;
  const SlCounterSeries *series;
  SlCounterColumn *columns;
} Track;

static GArray *read_tracks(const SlTimelineCanvas *canvas, SlGrid grid) {
  const SlRows *rows = canvas->model->rows;
  GArray *tracks = g_array_new(FALSE, FALSE, sizeof(Track));
  for (const SlLine *line = canvas->layout->lines; line < canvas->layout->lines + canvas->layout->n_lines;
       line++) {
    const SlRow *row = &rows->rows[line->first_row];
    for (guint32 i = 0; i < row->n_series && !line->is_extra; i++) {
      guint32 series = rows->series[row->first_series + i].series;
      Track track = {sl_rect_inset(sl_line_track(canvas->layout, rows, line, i), 0, 1.5),
                     rows->series[row->first_series + i].counter,
                     &sl_process_records(row->process)->counter_series[series], new_columns(grid.n_columns)};
      sl_counter_columns_add(canvas->model->counter_indices[track.counter], canvas->trace, row->process,
                             series, grid, track.columns);
      g_array_append_val(tracks, track);
    }
  }
  return tracks;
}

typedef struct {
  SlAxis axis;
  double least, most; /* These may lie beyond the axis. */
} Scale;

/* The tracks of one counter share a scale, so that rows can be compared. A rate over a very short time can
 * be huge; such spikes run into the edge rather than flatten all else. */
static Scale scale_of(const GArray *tracks, guint32 counter, guint n_columns) {
  Scale scale = {0};
  for (const Track *track = (Track *)tracks->data; track < (Track *)tracks->data + tracks->len; track++)
    for (guint i = 0; i < n_columns && track->counter == counter; i++) {
      scale.least = MIN(scale.least, track->columns[i].minimum);
      scale.most = MAX(scale.most, track->columns[i].maximum);
      scale.axis.minimum = fmin(scale.axis.minimum, sl_counter_column_mean(track->columns[i]));
      scale.axis.maximum = fmax(scale.axis.maximum, sl_counter_column_mean(track->columns[i]));
    }
  if (scale.most - scale.least <= tallest_spike * (scale.axis.maximum - scale.axis.minimum))
    scale.axis = (SlAxis){.minimum = scale.least, .maximum = scale.most};
  return scale;
}

static double y_of(const Track *track, const SlAxis *scale, double value) {
  double fraction = scale->maximum > scale->minimum ? sl_axis_fraction(scale, value) : 0;
  return sl_rect_bottom(track->rect) - track->rect.height * CLAMP(fraction, 0, 1);
}

static void add_step(GArray *outline, double from, double to, double y) {
  y = round(y * 4) / 4;
  SlPoint step[] = {{from, y}, {to, y}};
  if (outline->len >= 2 && g_array_index(outline, SlPoint, outline->len - 1).y == y)
    g_array_index(outline, SlPoint, outline->len - 1) = step[1];
  else
    g_array_append_vals(outline, step, 2);
}

/* A pale area up to the maximum, and over it a strong band from the minimum to the maximum. */
static void draw_stretch(SlScene *scene, const Track *track, const SlAxis *scale, guint n_columns,
                         SlSlice stretch, SlColour colour) {
  double width = track->rect.width / n_columns;
  double left = track->rect.x;
  g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(SlPoint));
  for (guint i = stretch.first; i < stretch.end; i++)
    add_step(outline, left + i * width, left + (i + 1) * width,
             y_of(track, scale, track->columns[i].maximum) - 0.6);
  guint n_upper = outline->len;
  add_step(outline, left + stretch.end * width, left + stretch.first * width, y_of(track, scale, 0) + 0.6);
  sl_scene_add_polygon(scene, (SlPoint *)outline->data, outline->len, sl_colour_with_alpha(colour, 0.22));
  g_array_set_size(outline, n_upper);
  for (guint i = stretch.end; i-- > stretch.first;)
    add_step(outline, left + (i + 1) * width, left + i * width,
             y_of(track, scale, track->columns[i].minimum) + 0.6);
  sl_scene_add_polygon(scene, (SlPoint *)outline->data, outline->len, colour);
}

static char *name_track(const SlTrace *trace, const Track *track) {
  g_autofree char *title = sl_counter_title(trace, track->counter);
  const char *source = sl_definitions_string(trace->definitions, track->series->source);
  GString *name = g_string_new(title);
  if (source)
    g_string_append_printf(name, ", %s", source);
  return g_string_free(name, FALSE);
}

static void draw_track(const SlTimelinePicture *picture, const Track *track, const Scale *scale,
                       guint n_columns, SlColour colour) {
  SlScene *scene = picture->canvas.scene;
  double em = sl_scene_em(scene);
  for (guint first = 0, end = 0; first < n_columns; first = ++end) {
    while (end < n_columns && track->columns[end].weight > 0)
      end++;
    if (end > first)
      draw_stretch(scene, track, &scale->axis, n_columns, (SlSlice){first, end}, colour);
  }
  g_autofree char *name = name_track(picture->canvas.trace, track);
  g_autofree char *most = sl_unit_format(SL_UNIT_PLAIN, scale->axis.maximum);
  g_autofree char *least = sl_unit_format(SL_UNIT_PLAIN, scale->axis.minimum);
  SlRect margin = {picture->labels.x, track->rect.y, picture->labels.width - 0.5 * em, track->rect.height};
  SlTextStyle style = {sl_scene_theme(scene)->dim_text, 0.8, SL_ALIGN_END};
  sl_scene_add_label(scene, sl_rect_cut_top(&margin, 0.8 * em), most, style);
  if (margin.height >= 0.8 * em)
    sl_scene_add_label(scene, sl_rect_cut_bottom(&margin, 0.8 * em), least, style);
  style = (SlTextStyle){.size = 0.85};
  SlRect plate = {track->rect.x, track->rect.y,
                  MIN(sl_scene_text_width(scene, name, style) + 0.7 * em, track->rect.width), 1.15 * em};
  sl_scene_add_rect(scene, plate, sl_colour_with_alpha(sl_scene_theme(scene)->background, 0.8));
  sl_scene_add_label(scene, sl_rect_inset(plate, 0.3 * em, 0), name, style);
}

static void note_spikes(SlTimelinePicture *picture, guint32 counter, const Scale *scale) {
  g_autofree char *title = sl_counter_title(picture->canvas.trace, counter);
  g_autofree char *least = sl_unit_format(SL_UNIT_PLAIN, scale->least);
  g_autofree char *most = sl_unit_format(SL_UNIT_PLAIN, scale->most);
  if (scale->least < scale->axis.minimum || scale->most > scale->axis.maximum)
    sl_timeline_add_note(picture, _("Spikes of %s are cut off: it ranges from %s to %s."), title, least,
                         most);
}

void sl_timeline_draw_counter_tracks(SlTimelinePicture *picture) {
  static const guint32 strong_categories[] = {4, 3, 2, 7, 10, 8};
  const GArray *counters = picture->model->counters;
  SlGrid grid = pixel_grid(&picture->canvas);
  g_autoptr(GArray) tracks = read_tracks(&picture->canvas, grid);
  for (guint nth = 0; nth < counters->len && tracks->len; nth++) {
    guint32 counter = g_array_index(counters, guint32, nth);
    Scale scale = scale_of(tracks, counter, grid.n_columns);
    note_spikes(picture, counter, &scale);
    SlColour colour = sl_palette_category(sl_scene_theme(picture->canvas.scene)->is_dark
                                              ? nth
                                              : strong_categories[nth % G_N_ELEMENTS(strong_categories)]);
    for (guint i = 0; i < tracks->len; i++)
      if (g_array_index(tracks, Track, i).counter == counter)
        draw_track(picture, &g_array_index(tracks, Track, i), &scale, grid.n_columns, colour);
  }
  for (guint i = 0; i < tracks->len; i++)
    g_free(g_array_index(tracks, Track, i).columns);
}

/* What belongs to a process rather than a thread shows in each of its threads. */
static void add_series_of(const SlTimelineModel *model, const SlProcess *process, guint32 thread, SlGrid grid,
                          SlCounterColumn *columns) {
  guint32 counter = g_array_index(model->counters, guint32, 0);
  for (guint32 i = 0; i < process->counts.counter_series; i++) {
    const SlCounterSeries *series = &sl_process_records(process)->counter_series[i];
    if ((series->thread == thread || series->thread == SL_NONE) &&
        sl_series_carries(model->trace, process, series, counter))
      sl_counter_columns_add(model->counter_indices[counter], model->trace, process, i, grid, columns);
  }
}

void sl_timeline_sum_counter(const SlTimelineModel *model, const SlLine *line, guint32 stride, SlGrid grid,
                             SlCounterColumn *columns) {
  const SlRows *rows = model->rows;
  SlSlice tracks = sl_line_tracks(rows, line);
  for (guint32 i = tracks.first; i < tracks.end; i += stride)
    add_series_of(model, rows->tracks[i].thread->process, rows->tracks[i].thread->number, grid, columns);
  for (guint32 i = line->first_row; i < line->end_row && !line->is_extra; i += stride)
    if (rows->rows[i].process->n_threads == 0)
      add_series_of(model, rows->rows[i].process, SL_NONE, grid, columns);
}

typedef struct {
  const SlTimelinePicture *picture;
  SlGrid grid;
  double *means; /* Line by line. */
} Heat;

static void read_heat(guint index, guint worker, gpointer data) {
  const Heat *heat = data;
  const SlLine *line = &heat->picture->layout.lines[index];
  SlSlice tracks = sl_line_tracks(heat->picture->model->rows, line);
  g_autofree SlCounterColumn *columns = new_columns(heat->grid.n_columns);
  sl_timeline_sum_counter(heat->picture->model, line,
                          sl_timeline_track_stride(heat->picture, tracks.end - tracks.first), heat->grid,
                          columns);
  for (guint i = 0; i < heat->grid.n_columns; i++)
    heat->means[(gsize)index * heat->grid.n_columns + i] = sl_counter_column_mean(columns[i]);
}

double sl_timeline_colour_bar_width(const SlScene *scene) {
  return 7.5 * sl_scene_em(scene);
}

void sl_timeline_draw_heat_map(SlTimelinePicture *picture, SlRect margin, SlJob *job) {
  SlScene *scene = picture->canvas.scene;
  SlGrid grid = pixel_grid(&picture->canvas);
  gsize n_cells = (gsize)picture->layout.n_lines * grid.n_columns;
  g_autofree double *means = g_new(double, n_cells);
  if (!sl_parallel_for(picture->layout.n_lines, read_heat, &(Heat){picture, grid, means}, job, NULL))
    return;
  g_autofree char *title =
      sl_counter_title(picture->canvas.trace, g_array_index(picture->model->counters, guint32, 0));
  SlAxis scale = {NULL, SL_UNIT_PLAIN, NAN, NAN};
  for (gsize i = 0; i < n_cells; i++) {
    scale.minimum = fmin(scale.minimum, means[i]);
    scale.maximum = fmax(scale.maximum, means[i]);
  }
  SlColour colours[HEAT_STEPS + 1];
  for (guint step = 0; step <= HEAT_STEPS; step++)
    colours[step] = sl_palette_sequential(picture->canvas.scene)((double)step / HEAT_STEPS);
  const double *mean = means;
  for (guint line = 0; line < picture->layout.n_lines; line++) {
    SlColour *cells =
        sl_scene_add_raster(scene, sl_line_ink(&picture->layout.lines[line]), grid.n_columns, 1);
    for (guint i = 0; i < grid.n_columns; i++, mean++)
      cells[i] =
          isfinite(*mean)
              ? colours[(guint)CLAMP(sl_axis_fraction(&scale, *mean) * HEAT_STEPS + 0.5, 0, HEAT_STEPS)]
              : sl_scene_theme(scene)->band;
  }
  scale.title = title;
  margin = sl_rect_inset(margin, 0, 0.5 * sl_scene_em(scene));
  margin.width = MIN(margin.width, sl_axis_width(scene, &scale, margin.height) + 2 * sl_scene_em(scene));
  sl_axis_draw_colour_bar(scene, &scale, &margin, sl_palette_sequential(scene));
}

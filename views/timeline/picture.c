#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"

enum {
  MOST_COLUMNS = 4096,
  DRAFT_TRACKS = 72, /* A draft reads about this many at full resolution, or twice as many at half. */
  DRAFT_LINES = 2 * DRAFT_TRACKS,
  RESTING_TRACKS = 1024, /* A frame at rest reads about this many, */
  LEAST_VOTERS = 3,      /* but for each line enough to make a majority. */
};

/* A part of the width. */
static const double widest_labels = 0.3;

void sl_timeline_add_note(SlTimelinePicture *picture, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (picture->notes->len)
    g_string_append_c(picture->notes, ' ');
  g_string_append_vprintf(picture->notes, format, arguments);
  va_end(arguments);
}

guint32 sl_timeline_track_stride(const SlTimelinePicture *picture, guint32 count) {
  return count ? (count - 1) / picture->most_tracks + 1 : 1;
}

/* A figure has the time to. So must a picture in which the rare is picked out, or that shows means. */
static gboolean reads_all_tracks(const SlTimelinePicture *picture) {
  const SlTimelineModel *model = picture->model;
  return !picture->viewport.is_on_screen || model->greys_out || model->colouring == SL_COLOUR_BY_COUNTER;
}

static guint32 count_tracks_to_read(const SlTimelinePicture *picture) {
  guint n_lines = MAX(picture->layout.n_lines, 1);
  if (picture->viewport.is_draft)
    return MAX(DRAFT_TRACKS / n_lines, 1);
  return reads_all_tracks(picture) ? G_MAXUINT32 : MAX(RESTING_TRACKS / n_lines, LEAST_VOTERS);
}

/* 0 for as many as there are pixels for. */
static guint count_lines_allowed(const SlTimelinePicture *picture) {
  if (picture->viewport.is_draft)
    return DRAFT_LINES;
  guint32 n_rows = picture->model->rows->n_rows, most_rows = picture->viewport.rows.most_rows;
  gboolean is_crowded = (most_rows ? MIN(n_rows, most_rows) : n_rows) > RESTING_TRACKS;
  return is_crowded && !reads_all_tracks(picture) ? RESTING_TRACKS / LEAST_VOTERS : 0;
}

static void free_picture(gpointer data) {
  SlTimelinePicture *picture = data;
  sl_timeline_layout_clear(&picture->layout);
  g_ptr_array_unref(picture->shown_threads);
  g_array_unref(picture->arrows);
  g_array_unref(picture->outliers);
  g_string_free(picture->notes, TRUE);
  g_free(picture->has_region);
  sl_legend_free(picture->legend);
  sl_timeline_model_unref(picture->model);
  g_free(picture);
}

static void survey_lines(SlTimelinePicture *picture) {
  const SlRows *rows = picture->model->rows;
  for (guint i = 0; i < picture->layout.n_lines; i++) {
    SlSlice tracks = sl_line_tracks(rows, &picture->layout.lines[i]);
    if (tracks.first < tracks.end && (rows->tracks[tracks.first].lane == 0 || tracks.end - tracks.first > 1))
      g_ptr_array_add(picture->shown_threads, (gpointer)rows->tracks[tracks.first].thread);
    picture->is_sampled |= sl_timeline_track_stride(picture, tracks.end - tracks.first) > 1;
  }
  picture->is_rough |= picture->viewport.is_draft && picture->is_sampled;
}

static void note_rows(SlTimelinePicture *picture) {
  const SlTimelineLayout *layout = &picture->layout;
  const SlTimelineModel *model = picture->model;
  for (guint i = 0; i < model->notes->len; i++)
    sl_timeline_add_note(picture, "%s", (const char *)g_ptr_array_index(model->notes, i));
  if (model->rows->n_left_out) {
    g_autofree char *chosen =
        sl_format_count(model->trace->n_threads - model->rows->n_left_out - model->rows->n_hidden);
    g_autofree char *all = sl_format_count(model->trace->n_threads);
    gboolean has_others = sl_trace_count_threads(model->trace, SL_THREAD_CPU) < model->trace->n_threads;
    sl_timeline_add_note(picture, has_others ? _("Chosen: %s of %s rows.") : _("Chosen: %s of %s threads."),
                         chosen, all);
  }
  sl_timeline_note_outliers(picture);
  if (picture->is_rough)
    sl_timeline_add_note(picture, _("A sample of the rows, until all are drawn."));
  else if (layout->rows_per_line > 1 && model->colouring == SL_COLOUR_BY_COUNTER)
    sl_timeline_add_note(picture, _("Each line shows the mean of %u rows."), layout->rows_per_line);
  else if (layout->rows_per_line > 1 && picture->is_sampled)
    sl_timeline_add_note(picture, _("Each line merges %u rows and shows what most of a sample do."),
                         layout->rows_per_line);
  else if (layout->rows_per_line > 1)
    sl_timeline_add_note(picture, _("Each line merges %u rows and shows what most of them do."),
                         layout->rows_per_line);
  if (layout->first_row > layout->n_fixed || layout->end_row < model->rows->n_rows) {
    g_autofree char *shown = sl_format_count(layout->n_fixed + layout->end_row - layout->first_row);
    g_autofree char *all = sl_format_count(model->rows->n_rows);
    sl_timeline_add_note(picture, _("%s of %s rows are shown."), shown, all);
  }
  if (model->rows->n_hidden)
    sl_timeline_add_note(picture,
                         ngettext("%u thread is hidden.", "%u threads are hidden.", model->rows->n_hidden),
                         model->rows->n_hidden);
  if (model->metric)
    sl_timeline_add_note(picture, _("Sorted by: %s, over the whole run."), model->metric->title);
}

static void draw_overlays(SlTimelinePicture *picture, SlJob *job) {
  SlTimelineCanvas *canvas = &picture->canvas;
  const GArray *layers = picture->model->layers;
  sl_scene_push_clip(canvas->scene, sl_rect_inset(canvas->area, 0, -1));
  sl_timeline_draw_messages(picture, job);
  for (guint i = 0; i < layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(layers, SlPreparedLayer, i);
    if (prepared->layer->draw)
      prepared->layer->draw(prepared->data, canvas);
  }
  sl_timeline_draw_focus(picture);
  sl_timeline_draw_picked_messages(picture);
  sl_scene_pop_clip(canvas->scene);
}

static void lay_out(SlTimelinePicture *picture, SlRange range, SlRect area, double em) {
  const SlViewport *viewport = &picture->viewport;
  SlTimelineLayout *layout = &picture->layout;
  SlRowWindow window = viewport->rows;
  window.fills_height = !viewport->is_on_screen;
  window.most_lines = count_lines_allowed(picture);
  sl_timeline_layout_init(layout, picture->model->rows, window, area, em);
  if (layout->has_thin_rows || layout->has_collapsed_rows)
    sl_timeline_find_outliers(picture, range);
  if (picture->outliers->len > 0) {
    window.outliers = picture->outliers;
    sl_timeline_layout_clear(layout);
    sl_timeline_layout_init(layout, picture->model->rows, window, area, em);
  }
  picture->most_tracks = count_tracks_to_read(picture);
  picture->is_rough = viewport->is_draft && layout->n_lines > DRAFT_TRACKS;
}

const SlTimelinePicture *sl_timeline_draw(const SlTimelineModel *model, const SlViewport *viewport,
                                          SlScene *scene, SlRect area, SlJob *job) {
  SlTimelinePicture *picture = g_new(SlTimelinePicture, 1);
  *picture = (SlTimelinePicture){
      .viewport = *viewport,
      .model = sl_timeline_model_ref(model),
      .shown_threads = g_ptr_array_new(),
      .arrows = g_array_new(FALSE, FALSE, sizeof(SlArrow)),
      .outliers = g_array_new(FALSE, FALSE, sizeof(SlOutlier)),
      .notes = g_string_new(NULL),
      .has_region = g_new0(guint8, model->trace->definitions->regions->len),
      .legend = sl_legend_new(),
  };
  SlRange range = {viewport->range.from, MAX(viewport->range.to, viewport->range.from + 1)};
  SlAxis axis = sl_time_axis(model->trace, range);
  gboolean is_heat_map = model->colouring == SL_COLOUR_BY_COUNTER;
  gboolean has_axis = !viewport->is_on_screen && !viewport->omits_axis;
  if (has_axis)
    sl_rect_cut_bottom(&area, sl_axis_height(scene, &axis));
  SlLabelWidths widths = sl_label_widths(picture, scene, widest_labels * area.width);
  double labels_width =
      MAX(MIN(sl_label_widths_total(widths), widest_labels * area.width), viewport->least_label_width);
  picture->labels = sl_rect_cut_left(&area, round(area.x + labels_width) - area.x);
  SlRect margin = sl_rect_cut_right(&area, is_heat_map ? sl_timeline_colour_bar_width(scene) : 0);
  area.width = MAX(floor(area.width), 1);

  lay_out(picture, range, area, sl_scene_em(scene));
  area.height = picture->labels.height = margin.height = picture->layout.bottom - area.y;
  guint n_columns = (guint)CLAMP(round(area.width * sl_scene_settings(scene)->scale), 1, MOST_COLUMNS);
  if (picture->is_rough)
    n_columns = (n_columns + 1) / 2;
  picture->canvas =
      (SlTimelineCanvas){scene, model->trace, {range, n_columns}, area, model, &picture->layout};
  sl_scene_add_probe(scene, area, sl_timeline_probe, picture, free_picture);

  survey_lines(picture);
  note_rows(picture);
  sl_timeline_draw_labels(picture, widths);
  if (is_heat_map)
    sl_timeline_draw_heat_map(picture, margin, job);
  sl_timeline_draw_calls(picture, job);
  sl_timeline_draw_counter_tracks(picture);
  sl_timeline_draw_highlights(picture);
  draw_overlays(picture, job);
  sl_timeline_mark_picked_row(picture);
  if (has_axis)
    sl_axis_draw_below(scene, &axis, area, FALSE);
  /* Outliers may have come into view. */
  picture->is_rough |= viewport->is_draft && viewport->outliers &&
                       (picture->layout.has_thin_rows || picture->layout.has_collapsed_rows);
  picture->viewport.outliers = NULL;
  return picture;
}

/* What lies under the pointer in the rows: a message, a call with its wait, or a counter's value. */
#include "analysis/profile/calls.h"
#include "analysis/timeline/rare-calls.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/timeline/parts.h"

/* In pixels: how far beside an arrow, or beside a call in an empty row, the pointer may be. */
static const double arrow_reach = 2.5;
enum { CALL_REACH = 4 };

enum { MOST_NAME_CHARACTERS = 200 };

static double distance_to(const SlArrow *arrow, SlPoint at) {
  double dx = arrow->to.x - arrow->from.x;
  double dy = arrow->to.y - arrow->from.y;
  double along = ((at.x - arrow->from.x) * dx + (at.y - arrow->from.y) * dy) / MAX(dx * dx + dy * dy, 1e-9);
  along = CLAMP(along, 0, 1);
  return hypot(arrow->from.x + along * dx - at.x, arrow->from.y + along * dy - at.y);
}

const SlMessage *sl_timeline_message_at(const SlTimelinePicture *picture, SlPoint at) {
  const SlMessage *nearest = NULL;
  double least = arrow_reach;
  for (guint i = 0; i < picture->arrows->len; i++) {
    const SlArrow *arrow = &g_array_index(picture->arrows, SlArrow, i);
    double distance = distance_to(arrow, at);
    if (distance < least) {
      least = distance;
      nearest = &arrow->message;
    }
  }
  return nearest;
}

static void append_times(GString *text, const SlTrace *trace, SlRange range) {
  g_autofree char *length = sl_format_duration(trace, range.to - range.from);
  g_autofree char *start = sl_format_time(trace, range.from, sl_range_length(range) / 100);
  g_string_append_c(text, '\n');
  g_string_append_printf(text, _("%s, from %s"), length, start);
}

/* A message leads to the call that sent it. */
static void describe_message(const SlTrace *trace, const SlMessage *message, GString *text, SlPlace *place) {
  g_autofree char *bytes = sl_format_bytes((double)message->send->bytes);
  g_autofree char *sender = sl_thread_label(message->sender);
  g_autofree char *receiver = sl_thread_label(message->receiver);
  g_string_append_printf(text, _("Message of %s, tag %u\n%s → %s"), bytes, message->send->tag, sender,
                         receiver);
  append_times(text, trace, (SlRange){message->send->time, message->receive->time});
  if (message->send->communicator < trace->definitions->communicators->len) {
    g_autofree char *communicator = sl_communicator_key(trace, message->send->communicator);
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("Communicator %s"), communicator);
  }
  *place = sl_call_place(trace, message->sender->process, message->send->call);
}

static SlRange pixels_around(const SlTimelineCanvas *canvas, double x, double reach) {
  SlTicks from = sl_grid_time(canvas->grid, floor(sl_timeline_position(canvas, x - reach)));
  SlTicks to = sl_grid_time(canvas->grid, floor(sl_timeline_position(canvas, x + reach)) + 1);
  return (SlRange){from, MAX(to, from + 1)};
}

/* The change whose call colours `range`, or G_MAXUINT64. */
static guint64 change_in(const SlTimelineModel *model, const SlLane *lane, SlRange range) {
  g_autoptr(SlCallSampler) sampler = sl_call_sampler_new(model->contenders, model->trace->n_paths, 1);
  SlCallColumn column;
  sl_call_sampler_run(sampler, lane, (SlGrid){range, 1}, &column);
  return column.path == SL_ROOT_PATH ? G_MAXUINT64
                                     : sl_lane_find_team(lane, model->contenders, range, column.path);
}

static void append_name(GString *text, const char *name) {
  g_autofree char *start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_NAME_CHARACTERS));
  g_autofree char *shown = sl_format_name(start);
  g_string_append_printf(text, "%s%s", shown, strlen(start) < strlen(name) ? "…" : "");
}

static void append_wait(GString *text, const SlTrace *trace, const SlWait *wait) {
  g_autofree char *length = sl_format_duration(trace, sl_range_length(wait->range));
  g_autofree char *partner = sl_thread_label(&trace->threads[wait->partner_thread]);
  g_string_append_c(text, '\n');
  g_string_append_printf(text, _("%s: %s, waiting for %s"), sl_pattern_title(wait->pattern), length, partner);
}

/* `depth` is that of a flame chart's level, or 0 for the top of the stack. Returns the time that was hit. */
static SlTicks describe_call(const SlTimelinePicture *picture, const SlTrack *track, double x, guint32 depth,
                             GString *text, SlPlace *place) {
  const SlTrace *trace = picture->canvas.trace;
  const SlLane *lane = &track->thread->lanes[track->lane];
  SlRange pixel = pixels_around(&picture->canvas, x, 0);
  guint64 change = change_in(picture->model, lane, pixel);
  for (int reach = 1; reach <= CALL_REACH && change == G_MAXUINT64; reach++)
    change = change_in(picture->model, lane, pixels_around(&picture->canvas, x, reach));
  guint32 path = change == G_MAXUINT64 ? SL_ROOT_PATH : sl_lane_path(lane, change);
  if (path == SL_ROOT_PATH || trace->paths[path].depth < depth) {
    g_string_append(text, depth ? _("No call at this depth") : sl_activity_title(SL_ACTIVITY_NONE));
    *place = sl_thread_place(trace, track->thread->index, SL_ROOT_PATH, SL_NOWHERE.range);
    place->path = SL_NONE;
    return pixel.from;
  }
  path = depth ? sl_path_ancestor(trace->paths, path, depth) : path;
  *place = sl_thread_place(trace, track->thread->index, path,
                           sl_lane_call_extent(lane, trace->paths, change, trace->paths[path].depth));
  append_name(text, sl_trace_path_region(trace, path)->name);
  append_times(text, trace, place->range);
  if (trace->paths[path].parent != SL_ROOT_PATH) {
    g_string_append_printf(text, "\n%s ", _("Called by"));
    append_name(text, sl_trace_path_region(trace, trace->paths[path].parent)->name);
  }
  SlTicks start = sl_lane_time(lane, change);
  return CLAMP(pixel.from, start, MAX(sl_lane_time(lane, change + 1) - 1, start));
}

static void describe_track(const SlTimelinePicture *picture, const SlTrack *track, double x, guint32 depth,
                           GString *text, SlPlace *place) {
  const SlTimelineModel *model = picture->model;
  SlTicks time = describe_call(picture, track, x, depth, text, place);
  g_autofree char *label = sl_thread_label(track->thread);
  g_string_append_printf(text, "\n%s", label);
  const SlWait *wait =
      model->waits && track->lane == 0 && depth == 0 ? sl_waits_at(model->waits, track->thread, time) : NULL;
  if (wait)
    append_wait(text, model->trace, wait);
  if (wait && place->range.from == SL_NO_TIME && model->colouring == SL_COLOUR_BY_PATTERN)
    *place = sl_wait_place(model->trace, wait);
  for (guint i = 0; i < model->layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(model->layers, SlPreparedLayer, i);
    if (prepared->layer->describe)
      prepared->layer->describe(prepared->data, track->thread, time, text, place);
  }
}

static void append_counter(GString *text, const SlTrace *trace, guint32 counter, SlCounterColumn column) {
  g_autofree char *title = sl_counter_title(trace, counter);
  g_autofree char *mean = sl_format_real(sl_counter_column_mean(column));
  g_autofree char *least = sl_format_real(column.minimum);
  g_autofree char *most = sl_format_real(column.maximum);
  g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "", title, mean);
  if (column.minimum < column.maximum) {
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("From %s to %s within this pixel"), least, most);
  }
}

static gboolean describe_counter_track(const SlTimelinePicture *picture, const SlLine *line, SlPoint at,
                                       GString *text) {
  const SlTimelineModel *model = picture->model;
  const SlRow *row = &model->rows->rows[line->first_row];
  for (guint32 i = 0; i < row->n_series && !line->is_extra; i++) {
    if (!sl_rect_contains(sl_line_track(&picture->layout, model->rows, line, i), at.x, at.y))
      continue;
    guint32 series = model->rows->series[row->first_series + i].series;
    guint32 counter = model->rows->series[row->first_series + i].counter;
    SlCounterColumn column = SL_EMPTY_COUNTER_COLUMN;
    sl_counter_columns_add(model->counter_indices[counter], model->trace, row->process, series,
                           (SlGrid){pixels_around(&picture->canvas, at.x, 0), 1}, &column);
    append_counter(text, model->trace, counter, column);
    return TRUE;
  }
  return FALSE;
}

static void describe_line(const SlTimelinePicture *picture, const SlLine *line, SlPoint at, GString *text,
                          SlPlace *place) {
  const SlTimelineModel *model = picture->model;
  SlSlice tracks = sl_line_tracks(model->rows, line);
  guint32 count = tracks.end - tracks.first;
  double below = at.y - sl_rect_bottom(line->band);
  guint32 depth = below < 0 ? 0 : line->n_skipped + 1 + (guint32)(below / picture->layout.level_height);
  guint32 nth = depth ? 0 : (guint32)((at.y - line->band.y) / line->band.height * count);
  if (count > 0)
    describe_track(picture, &model->rows->tracks[tracks.first + MIN(nth, count - 1)], at.x, depth, text,
                   place);
  if (model->colouring == SL_COLOUR_BY_COUNTER && depth == 0) {
    SlCounterColumn column = SL_EMPTY_COUNTER_COLUMN;
    sl_timeline_sum_counter(model, line, 1, (SlGrid){pixels_around(&picture->canvas, at.x, 0), 1}, &column);
    append_counter(text, model->trace, g_array_index(model->counters, guint32, 0), column);
  }
  if (line->outlier) {
    g_autofree char *reason = sl_outlier_describe(model->trace, line->outlier);
    g_string_append_printf(text, "\n%s", reason);
  }
  if (count > 1) {
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("This is one of the %u rows that the line merges."), count);
  }
}

gboolean sl_timeline_probe(gconstpointer data, SlPoint at, SlHit *hit) {
  const SlTimelinePicture *picture = data;
  const SlLine *line = sl_timeline_line_at(&picture->layout, at.y);
  const SlMessage *message = sl_timeline_message_at(picture, at);
  g_autoptr(GString) text = g_string_new(NULL);
  if (message)
    describe_message(picture->canvas.trace, message, text, &hit->place);
  else if (line && !describe_counter_track(picture, line, at, text))
    describe_line(picture, line, at, text, &hit->place);
  hit->area = (SlRect){at.x - 1, at.y - 1, 2, 2};
  hit->tooltip = text->len ? g_strdup(text->str) : NULL;
  return hit->tooltip != NULL;
}

/* Message arrows, thinned out to a number that leaves the rows readable. */
#include "core/i18n.h"
#include "core/statistics.h"
#include "table/format.h"
#include "views/timeline/parts.h"
#include "views/timeline/picked-messages.h"

/* Up to this many records are all looked at, which gives an exact count of what is hidden. */
enum { MOST_EXAMINED = 4096, MOST_ARROWS = 300 };
/* A draft puts no more than this to the filter. */
enum { MOST_FILTERED_IN_DRAFT = 50000 };

/* In pixels: the width that there must be for each arrow, and the least height of a row that has any. */
static const double width_per_arrow = 4;
static const double lowest_row = 3;

typedef struct {
  const SlThread *thread;
  SlSlice slice;
  gboolean is_receives;
} Source;

typedef struct {
  SlTimelinePicture *picture;
  GArray *sources;
  guint64 n_records, n_sent;
} Traffic;

static void add_source(Traffic *traffic, Source source) {
  if (source.slice.first < source.slice.end) {
    g_array_append_val(traffic->sources, source);
    traffic->n_records += source.slice.end - source.slice.first;
  }
}

/* The sends of the threads on show, and where some are not, the receives too. */
static void find_sources(Traffic *traffic) {
  const SlTimelinePicture *picture = traffic->picture;
  const SlTimelineModel *model = picture->model;
  SlRange range = picture->canvas.grid.range;
  guint32 n_shown = 0;
  for (int is_receives = FALSE; is_receives <= TRUE && n_shown < model->trace->n_threads; is_receives++)
    for (guint i = 0; i < picture->layout.n_lines; i++) {
      SlSlice tracks = sl_line_tracks(model->rows, &picture->layout.lines[i]);
      for (const SlTrack *track = model->rows->tracks + tracks.first;
           track < model->rows->tracks + tracks.end; track++) {
        if (track->lane > 0 || picture->layout.lines[i].is_extra)
          continue;
        SlSlice slice = is_receives ? sl_thread_receives(track->thread, range)
                                    : sl_matching_sends_in_flight(model->matching, track->thread, range);
        add_source(traffic, (Source){track->thread, slice, is_receives});
        n_shown += !is_receives;
        traffic->n_sent += is_receives ? 0 : slice.end - slice.first;
      }
    }
}

static SlPoint point_between(SlPoint from, SlPoint to, double fraction) {
  return (SlPoint){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

/* An arrow from or to a thread without a row stays within the row of its other end. */
static SlRect edge_towards(SlRect band, const SlThread *own, const SlThread *absent) {
  return (SlRect){.y = absent->index < own->index ? band.y : sl_rect_bottom(band)};
}

/* FALSE where it lies outside the time in view. */
static gboolean place_arrow(const SlTimelineCanvas *canvas, const SlMessage *message, SlArrow *placed) {
  SlRange range = canvas->grid.range;
  SlArrow arrow = {.message = *message};
  SlRect from;
  SlRect to;
  SlTicks sent = message->send->time;
  SlTicks received = message->receive->time;
  if (MAX(sent, received) < range.from || MIN(sent, received) >= range.to)
    return FALSE;
  sl_timeline_band(canvas, message->sender, &from);
  sl_timeline_band(canvas, message->receiver, &to);
  const guint32 *row_of = canvas->model->rows->row_of_thread;
  if (row_of[message->sender->index] == SL_NONE)
    from = edge_towards(to, message->receiver, message->sender);
  else if (row_of[message->receiver->index] == SL_NONE)
    to = edge_towards(from, message->sender, message->receiver);
  arrow.from = (SlPoint){0, from.y + from.height / 2};
  arrow.to = (SlPoint){0, to.y + to.height / 2};

  /* Ends far outside are cut off in time, which keeps the slope. */
  SlTicks margin = MAX(sl_range_length(range) / 8, 1);
  SlTicks start = CLAMP(sent, range.from - margin, range.to + margin);
  SlTicks end = CLAMP(received, range.from - margin, range.to + margin);
  SlArrow whole = arrow;
  if (sent != received) {
    arrow.from = point_between(whole.from, whole.to, (double)(start - sent) / (double)(received - sent));
    arrow.to = point_between(whole.from, whole.to, (double)(end - sent) / (double)(received - sent));
  }
  arrow.from.x = sl_timeline_x(canvas, start);
  arrow.to.x = sl_timeline_x(canvas, end);
  *placed = arrow;
  return TRUE;
}

/* A message between two rows on show is drawn from its send. */
static gboolean find_arrow(const SlTimelinePicture *picture, const Source *source, guint32 index,
                           SlArrow *arrow) {
  const SlTimelineCanvas *canvas = &picture->canvas;
  SlMessage message;
  SlRect band;
  return (source->is_receives ? sl_message_of_receive : sl_message_of_send)(
             canvas->trace, picture->model->matching, source->thread->process, index, &message) &&
         !(source->is_receives && sl_timeline_band(canvas, message.sender, &band)) &&
         place_arrow(canvas, &message, arrow);
}

/* The `nth` of `count` picks among `total`: one from each stretch, at a place that falls in with no period.
 */
static guint64 pick(guint64 nth, guint64 count, guint64 total) {
  guint64 first = nth * total / count;
  guint64 end = (nth + 1) * total / count;
  return first + (guint64)(fmod((double)nth * 0.6180339887, 1) * (double)(end - first));
}

static void gather(const Traffic *traffic, guint64 count) {
  const Source *source = (const Source *)traffic->sources->data;
  guint64 passed = 0;
  for (guint64 nth = 0; nth < count; nth++) {
    guint64 wanted = pick(nth, count, traffic->n_records);
    for (; wanted - passed >= source->slice.end - source->slice.first; source++)
      passed += source->slice.end - source->slice.first;
    SlArrow arrow;
    if (find_arrow(traffic->picture, source, source->slice.first + (guint32)(wanted - passed), &arrow))
      g_array_append_val(traffic->picture->arrows, arrow);
  }
}

static gboolean passes(const SlMessageFilter *filter, const Source *source, guint32 index) {
  const SlProcess *process = source->thread->process;
  const SlRecords *records = sl_process_records(process);
  return source->is_receives ? sl_message_filter_has_receive(filter, process, &records->receives[index])
                             : sl_message_filter_has_send(filter, process, &records->sends[index]);
}

/* Looks at every record, since what a filter leaves may be rare, and keeps an even sample of those that pass.
 * Returns how many do. */
static guint64 gather_filtered(const Traffic *traffic, SlJob *job) {
  SlTimelinePicture *picture = traffic->picture;
  guint64 count = 0;
  for (guint i = 0; i < traffic->sources->len && !sl_job_is_cancelled(job); i++) {
    const Source *source = &g_array_index(traffic->sources, Source, i);
    for (guint32 index = source->slice.first; index < source->slice.end; index++) {
      SlArrow arrow;
      if (!passes(picture->model->message_filter, source, index) ||
          !find_arrow(picture, source, index, &arrow))
        continue;
      guint64 slot = count < MOST_EXAMINED ? count : sl_scramble(count) % (count + 1);
      if (count++ < MOST_EXAMINED)
        g_array_append_val(picture->arrows, arrow);
      else if (slot < MOST_EXAMINED)
        g_array_index(picture->arrows, SlArrow, slot) = arrow;
    }
  }
  return count;
}

static void thin_out(GArray *arrows, guint count) {
  for (guint nth = 0; nth < count && count < arrows->len; nth++)
    g_array_index(arrows, SlArrow, nth) = g_array_index(arrows, SlArrow, pick(nth, count, arrows->len));
  g_array_set_size(arrows, MIN(count, arrows->len));
}

/* Where all the messages fall into a few pixels, even a sample of them is a blot. */
static void space_out(const SlTimelineCanvas *canvas, GArray *arrows) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  guint kept = 0;
  for (guint i = 0; i < arrows->len; i++) {
    SlArrow arrow = g_array_index(arrows, SlArrow, i);
    int slot = (int)(((arrow.from.x + arrow.to.x) / 2 - canvas->area.x) / width_per_arrow);
    if (fabs(arrow.to.x - arrow.from.x) > width_per_arrow || g_hash_table_add(taken, GINT_TO_POINTER(slot)))
      g_array_index(arrows, SlArrow, kept++) = arrow;
  }
  g_array_set_size(arrows, kept);
}

/* Returns how many messages are in view. */
static guint64 choose_arrows(const Traffic *traffic, SlJob *job) {
  SlTimelinePicture *picture = traffic->picture;
  const SlTimelineCanvas *canvas = &picture->canvas;
  gboolean is_filtered = picture->model->message_filter != NULL;
  gboolean has_room = is_filtered || (picture->layout.rows_per_line == 1 &&
                                      canvas->area.height / picture->layout.n_lines >= lowest_row);
  guint most = has_room ? (guint)MIN(canvas->area.width / width_per_arrow, MOST_ARROWS) : 0;
  guint64 total = 0;
  if (is_filtered) {
    total = gather_filtered(traffic, job);
  } else {
    gboolean is_exact = traffic->n_records <= MOST_EXAMINED;
    gather(traffic, is_exact ? traffic->n_records : most);
    total = is_exact ? picture->arrows->len : MAX(traffic->n_sent, picture->arrows->len);
  }
  /* Those that are left are a mere sample, and should not dominate the picture. */
  thin_out(picture->arrows, total > most ? most / 4 : most);
  if (total > most)
    space_out(canvas, picture->arrows);
  return total;
}

static void draw_arrows(const SlTimelinePicture *picture, gboolean is_sample) {
  SlScene *scene = picture->canvas.scene;
  const SlTheme *theme = sl_scene_theme(scene);
  SlStroke stroke = {sl_colour_with_alpha(theme->text, is_sample ? 0.5 : 0.8),
                     MIN(sl_scene_em(scene) / 13, 1)};
  /* The rows are as light in the dark theme, so that its light arrows need an edge. */
  SlStroke edge = {sl_colour_with_alpha(theme->background, 0.45), 2.5 * stroke.width};
  for (guint i = 0; i < picture->arrows->len; i++) {
    const SlArrow *arrow = &g_array_index(picture->arrows, SlArrow, i);
    if (theme->is_dark)
      sl_scene_add_arrow(scene, arrow->from, arrow->to, edge);
    sl_scene_add_arrow(scene, arrow->from, arrow->to, stroke);
  }
}

static void note_arrows(SlTimelinePicture *picture, guint64 total) {
  guint shown = picture->arrows->len;
  g_autofree char *hidden = sl_format_count((gint64)(total - shown));
  g_autofree char *all = sl_format_count((gint64)total);
  if (picture->model->message_filter)
    sl_timeline_add_note(
        picture,
        ngettext("%s message in view passes the filter.", "%s messages in view pass the filter.", total),
        all);
  if (shown < total && shown > 0)
    sl_timeline_add_note(picture, _("%s of %s messages are hidden."), hidden, all);
  else if (shown < total)
    sl_timeline_add_note(picture, _("All %s messages are hidden."), all);
}

void sl_timeline_draw_messages(SlTimelinePicture *picture, SlJob *job) {
  const SlMatching *matching = picture->model->matching;
  if (matching && matching->n_messages == 0 && picture->model->message_filter)
    sl_timeline_add_note(picture, _("No message has both its ends in the trace."));
  if (!matching || matching->n_messages == 0 || picture->is_rough || picture->layout.n_lines == 0)
    return;
  /* Even to count them would take a look at every row. */
  if (picture->is_sampled && picture->layout.rows_per_line > 1 && !picture->model->message_filter) {
    sl_timeline_add_note(picture, _("Messages show once they are filtered, or the rows are fewer."));
    return;
  }
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
  Traffic traffic = {picture, sources};
  find_sources(&traffic);
  picture->is_rough = picture->viewport.is_draft && picture->model->message_filter &&
                      traffic.n_records > MOST_FILTERED_IN_DRAFT;
  if (picture->is_rough)
    return;
  guint64 total = choose_arrows(&traffic, job);
  draw_arrows(picture, picture->arrows->len < total);
  note_arrows(picture, total);
}

void sl_timeline_draw_picked_messages(SlTimelinePicture *picture) {
  SlScene *scene = picture->canvas.scene;
  const SlTheme *theme = sl_scene_theme(scene);
  double width = sl_scene_em(scene) / 13;
  const SlTimelineModel *model = picture->model;
  g_autoptr(GArray) picked =
      model->picked_message.send
          ? g_array_append_val(g_array_new(FALSE, FALSE, sizeof(SlMessage)), model->picked_message)
          : sl_messages_of_call(model, &picture->viewport.focus);
  for (guint i = 0; i < picked->len; i++) {
    SlArrow arrow;
    if (!place_arrow(&picture->canvas, &g_array_index(picked, SlMessage, i), &arrow))
      continue;
    sl_scene_add_arrow(scene, arrow.from, arrow.to, (SlStroke){theme->background, 4.5 * width});
    sl_scene_add_dot(scene, arrow.from, 5 * width, theme->background);
    sl_scene_add_arrow(scene, arrow.from, arrow.to, (SlStroke){theme->text, 2.5 * width});
    sl_scene_add_dot(scene, arrow.from, 3.5 * width, theme->text);
    g_array_prepend_val(picture->arrows, arrow);
  }
}

#include "views/timeline/cells.h"

#include "views/charts/palette.h"
#include "views/timeline/parts.h"

enum { CANDIDATES = 6, FULL = G_MAXUINT8, FAINTEST = 70, OUTSIDE_FILTER = 60 };
enum { LINES_PER_GRAIN = 24, COARSEST_GRAIN = 3, DRAFT_GRAIN = 6 };

struct SlBallot {
  SlColour colours[CANDIDATES];
  guint32 votes[CANDIDATES];
  guint32 n_candidates, n_votes, strength, waiting;
};

void sl_cell_reader_init(SlCellReader *reader, const SlTimelinePicture *picture) {
  const SlTimelineModel *model = picture->model;
  guint n_columns = picture->canvas.grid.n_columns;
  /* The more lines share the frame's time, the sooner a crowd of calls is drawn from its summary. */
  guint grain =
      picture->is_rough ? DRAFT_GRAIN : MIN(1 + picture->layout.n_lines / LINES_PER_GRAIN, COARSEST_GRAIN);
  *reader = (SlCellReader){
      .picture = picture,
      .sampler = sl_call_sampler_new(model->contenders, model->trace->n_paths, grain),
      .region_colours = g_new0(SlColour, model->trace->definitions->regions->len),
      .ballots = g_new(SlBallot, n_columns),
      .calls = g_new0(SlCallColumn, n_columns),
      .waits = g_new0(SlWaitColumn, n_columns),
      .colours = g_new0(SlColour, n_columns),
      .strengths = g_new0(guint8, n_columns),
  };
  for (SlPattern pattern = 0; pattern < SL_N_PATTERNS; pattern++)
    reader->pattern_colours[pattern] =
        sl_timeline_filtered(&picture->canvas, sl_pattern_name(pattern), sl_palette_pattern(pattern));
}

void sl_cell_reader_clear(SlCellReader *reader) {
  g_clear_pointer(&reader->sampler, sl_call_sampler_free);
  g_free(reader->region_colours);
  g_free(reader->ballots);
  g_free(reader->calls);
  g_free(reader->waits);
  g_free(reader->colours);
  g_free(reader->strengths);
}

SlColour sl_cell_reader_path_colour(SlCellReader *reader, guint32 path) {
  const SlTimelineModel *model = reader->picture->model;
  const SlScene *scene = reader->picture->canvas.scene;
  if (path == SL_ROOT_PATH)
    return SL_TRANSPARENT;
  if (model->contenders[path].yields)
    return sl_palette_muted(scene);
  SlColour *colour = &reader->region_colours[model->trace->paths[path].region];
  if (!*colour)
    *colour = model->colouring == SL_COLOUR_BY_ACTIVITY
                  ? sl_palette_activity(scene, sl_trace_path_activity(model->trace, path))
                  : sl_palette_path(scene, model->trace, path);
  return *colour;
}

void sl_cell_reader_sample(SlCellReader *reader, const SlTrack *track) {
  sl_call_sampler_run(reader->sampler, &track->thread->lanes[track->lane], reader->picture->canvas.grid,
                      reader->calls);
}

/* Partly filled columns are paler, so that a busy row shows how busy it is. The emptier the row, the less
 * they fade: a lone short call stands out in full. */
static guint faintest_strength(guint n_filled, guint n_columns) {
  return (guint)MAX(FULL * (1 - 2.5 * n_filled / n_columns), FAINTEST);
}

static guint8 strength_of(guint share, guint faintest) {
  return (guint8)(faintest + (FULL - faintest) * share / FULL);
}

static void colour_calls(SlCellReader *reader, guint n_columns) {
  gboolean shows_calls = sl_timeline_model_shows_calls(reader->picture->model);
  guint n_filled = 0;
  for (guint i = 0; i < n_columns; i++)
    n_filled += reader->calls[i].path != SL_ROOT_PATH;
  guint faintest = faintest_strength(n_filled, n_columns);
  guint32 path = SL_ROOT_PATH;
  SlColour colour = SL_TRANSPARENT;
  for (guint i = 0; i < n_columns; i++) {
    if (reader->calls[i].path != path) {
      path = reader->calls[i].path;
      colour = shows_calls || !path ? sl_cell_reader_path_colour(reader, path)
                                    : sl_palette_muted(reader->picture->canvas.scene);
    }
    reader->colours[i] = colour;
    reader->strengths[i] = path ? strength_of(reader->calls[i].busy, faintest) : 0;
  }
}

static void colour_patterns(SlCellReader *reader, guint n_columns) {
  guint n_filled = 0;
  for (guint i = 0; i < n_columns; i++)
    n_filled += reader->waits[i].share > 0;
  guint faintest = faintest_strength(n_filled, n_columns);
  for (guint i = 0; i < n_columns; i++) {
    SlWaitColumn wait = reader->waits[i];
    reader->waits[i].share = 0;
    if (!wait.share)
      continue;
    reader->patterns |= (guint64)1 << wait.pattern;
    reader->colours[i] = reader->pattern_colours[wait.pattern];
    reader->strengths[i] = strength_of(wait.share, faintest);
  }
}

/* Idleness is left blank, and what is greyed out stays plain. */
static void keep_hatched_waits(SlCellReader *reader, guint n_columns) {
  const SlContender *contenders = reader->picture->model->contenders;
  for (guint i = 0; i < n_columns; i++) {
    SlWaitColumn *wait = &reader->waits[i];
    gboolean is_plain = sl_pattern_is_idleness(wait->pattern) || contenders[reader->calls[i].path].yields;
    wait->share = is_plain ? 0 : MIN(wait->share, reader->calls[i].busy);
  }
}

static void fade_outside_filter(SlCellReader *reader, const SlThread *thread, SlGrid grid) {
  const SlFilter *filter = reader->picture->model->filter;
  guint count = 0;
  const SlRange *windows = sl_filter_shown_windows(filter, thread, &count);
  SlRange whole = sl_filter_range(filter);
  if (count == 1 && windows->from <= whole.from && windows->to >= whole.to)
    return;
  for (guint i = 0; i < grid.n_columns; i++) {
    SlRange column = sl_grid_column(grid, i);
    guint32 window = SL_FIRST_WHERE(w, 0, count, windows[w].to > column.from);
    if (window == count || windows[window].from >= column.to) {
      reader->strengths[i] = MIN(reader->strengths[i], OUTSIDE_FILTER);
      reader->waits[i].share = 0;
    }
  }
}

static void read_track(SlCellReader *reader, const SlTrack *track) {
  const SlTimelineCanvas *canvas = &reader->picture->canvas;
  const SlTimelineModel *model = canvas->model;
  guint n_columns = canvas->grid.n_columns;
  memset(reader->waits, 0, n_columns * sizeof *reader->waits);
  if (model->colouring_layer) {
    memset(reader->colours, 0, n_columns * sizeof *reader->colours);
    model->colouring_layer->layer->colour(model->colouring_layer->data, canvas, track->thread,
                                          reader->colours);
    for (guint i = 0; i < n_columns; i++)
      reader->strengths[i] = reader->colours[i] ? FULL : 0;
  } else {
    sl_cell_reader_sample(reader, track);
    colour_calls(reader, n_columns);
  }
  if (model->waits && track->lane == 0 && !model->colouring_layer) {
    sl_wait_columns(model->waits, track->thread, canvas->grid, reader->waits);
    (model->colouring == SL_COLOUR_BY_PATTERN ? colour_patterns : keep_hatched_waits)(reader, n_columns);
  }
  fade_outside_filter(reader, track->thread, canvas->grid);
}

/* With more colours than candidates, the weakest gives way, which keeps the frequent ones. */
static void vote(SlBallot *ballot, SlColour colour) {
  guint weakest = 0;
  for (guint i = 0; i < ballot->n_candidates; i++) {
    if (ballot->colours[i] == colour) {
      ballot->votes[i]++;
      return;
    }
    weakest = ballot->votes[i] < ballot->votes[weakest] ? i : weakest;
  }
  guint slot = ballot->n_candidates < CANDIDATES ? ballot->n_candidates++ : weakest;
  ballot->colours[slot] = colour;
  ballot->votes[slot]++;
}

/* Grey only wins alone, so that what is highlighted shows in merged rows. */
static SlColour winner(const SlBallot *ballot, SlColour grey) {
  guint best = 0;
  for (guint i = 1; i < ballot->n_candidates; i++)
    if (ballot->colours[i] != grey &&
        (ballot->votes[i] > ballot->votes[best] || ballot->colours[best] == grey))
      best = i;
  return ballot->colours[best];
}

void sl_cell_reader_read(SlCellReader *reader, const SlLine *line, SlJob *job) {
  const SlRows *rows = reader->picture->model->rows;
  guint n_columns = reader->picture->canvas.grid.n_columns;
  SlSlice tracks = sl_line_tracks(rows, line);
  guint32 stride = sl_timeline_track_stride(reader->picture, tracks.end - tracks.first);
  if (tracks.first < tracks.end && tracks.end - tracks.first <= stride) {
    read_track(reader, &rows->tracks[tracks.first]);
    return;
  }
  guint32 n_read = 0;
  memset(reader->ballots, 0, n_columns * sizeof *reader->ballots);
  for (guint32 track = tracks.first; track < tracks.end && !sl_job_is_cancelled(job);
       track += stride, n_read++) {
    read_track(reader, &rows->tracks[track]);
    for (guint i = 0; i < n_columns; i++)
      if (reader->colours[i]) {
        vote(&reader->ballots[i], reader->colours[i]);
        reader->ballots[i].n_votes++;
        reader->ballots[i].strength += reader->strengths[i];
        reader->ballots[i].waiting += reader->waits[i].share;
      }
  }
  SlColour grey = sl_palette_muted(reader->picture->canvas.scene);
  for (guint i = 0; i < n_columns; i++) {
    const SlBallot *ballot = &reader->ballots[i];
    reader->colours[i] = winner(ballot, grey);
    /* Idle threads pale the colour only a little, or a process would look as idle as its workers. */
    double turnout = (double)ballot->n_votes / MAX(n_read, 1);
    reader->strengths[i] =
        (guint8)MAX((0.7 + 0.3 * turnout) * ballot->strength / MAX(ballot->n_votes, 1), FAINTEST);
    reader->waits[i].share = (guint8)(ballot->waiting / MAX(ballot->n_votes, 1));
  }
}

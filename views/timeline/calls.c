/* The bands and flame charts of the rows: a raster each, with hatching and names on top. */
#include "core/i18n.h"
#include "core/parallel.h"
#include "views/charts/palette.h"
#include "views/timeline/cells.h"
#include "views/timeline/parts.h"

enum {
  MOST_HATCHES = 4000,
  MOST_NAMES = 700,
  SHADE_STEP = 51, /* Few shades keep runs of one colour long, and figures small. */
};

/* In pixels. Narrower waits darken their cells instead, as hatching does when seen from afar. */
static const double narrowest_hatch = 4;
static const double narrowest_parted_call = 3;
static const double darkest_wait = 0.3;
/* In font sizes. */
static const double narrowest_name = 2.6;
static const double lowest_name = 0.88;

typedef struct {
  SlRect rect;
  guint32 path; /* The root for hatching. */
  SlColour ground;
} Mark;

typedef struct {
  SlColour *band, **levels;
  GArray *marks;
  gboolean has_waits;
  guint32 deepest; /* Of the calls in view, where there is a flame chart. */
} LineArt;

typedef struct {
  SlTimelinePicture *picture;
  SlCellReader *readers;
  LineArt *art;
  double columns_per_pixel;
  SlJob *job;
} Studio;

static guint to_step(guint amount) {
  return (amount + SHADE_STEP / 2) / SHADE_STEP * SHADE_STEP;
}

static void hatch_waits(const Studio *studio, const SlCellReader *reader, SlRect rect, LineArt *art) {
  SlWaitColumn *waits = reader->waits;
  const SlTimelineCanvas *canvas = &studio->picture->canvas;
  guint room = rect.height >= narrowest_hatch ? MOST_HATCHES / canvas->layout->n_lines : 0;
  for (guint first = 0, end = 0; first < canvas->grid.n_columns && room > 0; first = ++end) {
    while (end < canvas->grid.n_columns && waits[end].share >= G_MAXUINT8 - SHADE_STEP)
      end++;
    if (end - first < narrowest_hatch * studio->columns_per_pixel)
      continue;
    g_array_append_vals(
        art->marks,
        &(Mark){sl_timeline_span(canvas, rect, first, end), .ground = reader->colours[(first + end) / 2]}, 1);
    memset(waits + first, 0, (end - first) * sizeof *waits);
    art->has_waits = TRUE;
    room--;
  }
}

static void shade_cells(const Studio *studio, const SlCellReader *reader, LineArt *art) {
  SlColour ground = sl_scene_theme(studio->picture->canvas.scene)->band;
  guint64 last = G_MAXUINT64;
  SlColour shade = ground;
  for (guint i = 0; i < studio->picture->canvas.grid.n_columns; i++) {
    guint strength = to_step(reader->strengths[i]);
    guint waiting = to_step(reader->waits[i].share);
    guint64 key = (guint64)reader->colours[i] << 16 | strength << 8 | waiting;
    if (key != last) {
      shade = reader->colours[i] ? sl_colour_mix(ground, reader->colours[i], strength / 255.0) : ground;
      shade = sl_colour_mix(shade, SL_RGB(0), darkest_wait * waiting / 255);
      art->has_waits |= waiting > 0;
      last = key;
    }
    art->band[i] = shade;
  }
}

/* Parts the calls in `paths`, one for each column, with a line where their colours do not, and names them. */
static void mark_calls(const Studio *studio, const SlCallColumn *calls, const guint32 *paths, SlRect rect,
                       SlColour *cells, LineArt *art) {
  const SlTimelineCanvas *canvas = &studio->picture->canvas;
  const SlContender *contenders = canvas->model->contenders;
  double em = sl_scene_em(canvas->scene);
  double narrowest = narrowest_parted_call * studio->columns_per_pixel;
  for (guint first = 0, end = 0; first < canvas->grid.n_columns; first = end) {
    guint32 path = paths[end++];
    guint64 share = calls[first].share;
    for (; end < canvas->grid.n_columns && paths[end] == path &&
           calls[end].least_depth >= contenders[path].depth;
         end++)
      share += calls[end].share;
    if (path == SL_ROOT_PATH || end - first < narrowest)
      continue;
    SlColour ground = cells[(first + end) / 2];
    if (end < canvas->grid.n_columns && cells[end] == cells[end - 1])
      cells[end] = sl_colour_mix(ground, sl_scene_theme(canvas->scene)->background, 0.65);
    Mark name = {sl_timeline_span(canvas, rect, first, end), path, ground};
    /* In a band, a name would pass off a crowd of short calls as the one that leads among them. */
    gboolean is_crowd = cells == art->band && 3 * share < 2 * (guint64)SL_WHOLE_COLUMN * (end - first);
    if (!is_crowd && name.rect.width >= narrowest_name * em && rect.height >= lowest_name * em)
      g_array_append_val(art->marks, name);
  }
}

static SlRect level_ink(const SlTimelineLayout *layout, const SlLine *line, guint32 depth) {
  return sl_rect_inset(sl_line_level(layout, line, depth), 0, 0.5);
}

/* Where levels lack room, the first to go are the calls that span the view, but for the innermost of them. */
static void choose_levels(const SlTimelineCanvas *canvas, const SlCallColumn *calls, SlLine *line,
                          LineArt *art) {
  guint32 spanning = G_MAXUINT32;
  for (guint i = 0; i < canvas->grid.n_columns; i++) {
    guint32 depth = canvas->trace->paths[calls[i].path].depth;
    art->deepest = MAX(art->deepest, depth);
    spanning = MIN(spanning, MIN(depth, calls[i].least_depth));
  }
  if (art->deepest > line->n_levels && spanning > 0)
    line->n_skipped = MIN(art->deepest - line->n_levels, spanning - 1);
}

/* Goes up from the deepest level, so that each column's path needs only one step a level. */
static void fill_flame(const Studio *studio, SlCellReader *reader, const SlLine *line, guint32 *paths,
                       LineArt *art) {
  const SlTimelineCanvas *canvas = &studio->picture->canvas;
  const SlPath *tree = canvas->trace->paths;
  g_autofree guint32 *callers = g_new(guint32, canvas->grid.n_columns);
  for (guint i = 0; i < canvas->grid.n_columns; i++)
    callers[i] = reader->calls[i].path;
  for (guint32 depth = line->n_skipped + line->n_levels; depth > line->n_skipped; depth--) {
    SlColour *cells = art->levels[depth - line->n_skipped - 1];
    for (guint i = 0; i < canvas->grid.n_columns; i++) {
      callers[i] = sl_path_ancestor(tree, callers[i], depth);
      paths[i] = tree[callers[i]].depth == depth ? callers[i] : SL_ROOT_PATH;
      cells[i] = sl_cell_reader_path_colour(reader, paths[i]);
    }
    mark_calls(studio, reader->calls, paths, level_ink(canvas->layout, line, depth), cells, art);
  }
}

static void fill_line(guint index, guint worker, gpointer data) {
  const Studio *studio = data;
  const SlTimelineCanvas *canvas = &studio->picture->canvas;
  const SlRows *rows = canvas->model->rows;
  SlLine *line = &studio->picture->layout.lines[index];
  SlSlice tracks = sl_line_tracks(rows, line);
  SlCellReader *reader = &studio->readers[worker];
  LineArt *art = &studio->art[index];
  g_autofree guint32 *paths = g_new(guint32, canvas->grid.n_columns);
  if (!reader->picture)
    sl_cell_reader_init(reader, studio->picture);
  if (art->band) {
    sl_cell_reader_read(reader, line, studio->job);
    hatch_waits(studio, reader, sl_line_ink(line), art);
    shade_cells(studio, reader, art);
  }
  if (sl_timeline_model_shows_calls(canvas->model) && tracks.end - tracks.first == 1) {
    for (guint i = 0; i < canvas->grid.n_columns; i++)
      paths[i] = reader->calls[i].path;
    mark_calls(studio, reader->calls, paths, sl_line_ink(line), art->band, art);
  }
  if (art->levels) {
    sl_cell_reader_sample(reader, &rows->tracks[tracks.first]);
    choose_levels(canvas, reader->calls, line, art);
    fill_flame(studio, reader, line, paths, art);
  }
}

static LineArt add_rasters(const SlTimelineCanvas *canvas, const SlLine *line) {
  guint32 depth = line->n_levels;
  LineArt art = {.levels = g_new(SlColour *, depth), .marks = g_array_new(FALSE, FALSE, sizeof(Mark))};
  if (canvas->model->colouring != SL_COLOUR_BY_COUNTER)
    art.band = sl_scene_add_raster(canvas->scene, sl_line_ink(line), canvas->grid.n_columns, 1);
  for (guint32 level = 0; level < depth; level++)
    art.levels[level] = sl_scene_add_raster(canvas->scene, level_ink(canvas->layout, line, level + 1),
                                            canvas->grid.n_columns, 1);
  return art;
}

/* On hatching, a name stands on a patch of its call's colour, and leaves some hatching at either end. */
static void add_name(const SlTimelineCanvas *canvas, const Mark *mark, gboolean may_be_hatched) {
  double em = sl_scene_em(canvas->scene);
  const char *name = sl_trace_path_region(canvas->trace, mark->path)->name;
  SlTextStyle style = {sl_colour_ink(mark->ground), 0.88, SL_ALIGN_CENTRE};
  SlRect box =
      sl_rect_inset(mark->rect, may_be_hatched ? MIN(0.12 * mark->rect.width, 1.5 * em) : 0.25 * em, 0);
  double width = sl_scene_text_width(canvas->scene, name, style);
  /* A stump such as "MPI…" tells nothing. */
  if (width > box.width && box.width < 2 * narrowest_name * em)
    return;
  if (may_be_hatched)
    sl_scene_add_rect(
        canvas->scene,
        sl_rect_inset(box, MAX(box.width - width, 0) / 2 - 0.15 * em, MAX(box.height - 1.05 * em, 0) / 2),
        mark->ground);
  sl_scene_add_label(canvas->scene, box, name, style);
}

static gboolean meets_hatching(const LineArt *art, const Mark *name) {
  for (const Mark *mark = (const Mark *)art->marks->data; mark->path == SL_ROOT_PATH; mark++)
    if (mark->rect.y == name->rect.y && mark->rect.x < sl_rect_right(name->rect) &&
        sl_rect_right(mark->rect) > name->rect.x)
      return TRUE;
  return FALSE;
}

/* The dark hatching and the light, each in one run, which is quicker to paint. */
static void add_hatches(const SlTimelineCanvas *canvas, const LineArt *art) {
  for (int is_dark = FALSE; is_dark <= TRUE; is_dark++)
    for (guint line = 0; line < canvas->layout->n_lines; line++)
      for (guint i = 0; i < art[line].marks->len; i++) {
        const Mark *mark = &g_array_index(art[line].marks, Mark, i);
        SlColour colour = sl_palette_hatch_on(mark->ground);
        if (mark->path == SL_ROOT_PATH && (colour == sl_palette_hatch()) == is_dark)
          sl_scene_add_hatch(canvas->scene, mark->rect, colour);
      }
}

static void add_names(const SlTimelineCanvas *canvas, const LineArt *art) {
  guint n_names = 0;
  for (guint line = 0; line < canvas->layout->n_lines; line++)
    for (guint i = 0; i < art[line].marks->len; i++)
      n_names += g_array_index(art[line].marks, Mark, i).path != SL_ROOT_PATH;
  /* Of too many names, the narrowest go. */
  double narrowest = narrowest_name * sl_scene_em(canvas->scene) * n_names / MOST_NAMES;
  for (guint line = 0; line < canvas->layout->n_lines; line++)
    for (guint i = 0; i < art[line].marks->len; i++) {
      const Mark *mark = &g_array_index(art[line].marks, Mark, i);
      if (mark->path != SL_ROOT_PATH && mark->rect.width >= narrowest)
        add_name(canvas, mark, meets_hatching(&art[line], mark));
    }
}

static void note_hidden_levels(SlTimelinePicture *picture, const LineArt *art) {
  for (guint i = 0; i < picture->layout.n_lines; i++) {
    const SlLine *line = &picture->layout.lines[i];
    if (art[i].deepest > line->n_levels) {
      sl_timeline_add_note(picture, _("The flame chart shows levels %u to %u of %u."), line->n_skipped + 1,
                           line->n_skipped + line->n_levels, art[i].deepest);
      return;
    }
  }
}

void sl_timeline_draw_calls(SlTimelinePicture *picture, SlJob *job) {
  const SlTimelineCanvas *canvas = &picture->canvas;
  guint n_lines = picture->layout.n_lines;
  guint n_workers = sl_worker_count();
  g_autofree SlCellReader *readers = g_new0(SlCellReader, n_workers);
  g_autofree LineArt *art = g_new(LineArt, n_lines);
  Studio studio = {picture, readers, art, canvas->grid.n_columns / canvas->area.width, job};
  for (guint i = 0; i < n_lines; i++)
    art[i] = add_rasters(canvas, &picture->layout.lines[i]);
  sl_parallel_for(n_lines, fill_line, &studio, job, NULL);
  add_hatches(canvas, art);
  add_names(canvas, art);
  note_hidden_levels(picture, art);

  for (guint i = 0; i < n_lines; i++) {
    picture->has_hatching |= art[i].has_waits;
    g_array_unref(art[i].marks);
    g_free(art[i].levels);
  }
  for (SlCellReader *reader = readers; reader < readers + n_workers; reader++) {
    for (guint32 region = 0; reader->picture && region < canvas->trace->definitions->regions->len; region++)
      picture->has_region[region] |= reader->region_colours[region] != SL_TRANSPARENT;
    picture->patterns |= reader->patterns;
    sl_cell_reader_clear(reader);
  }
}

/* Lays out and paints 1920 × 1080 frames of the timeline, with waits and messages, at every zoom from the
 * whole run down to a hundred ticks. At each it pans and takes the median frame.
 *
 *   frame TRACE [-v]
 *
 * Prints the seconds of the worst zoom, twice: for the frame that follows the pointer, and for the full one
 * that replaces it at rest. They differ only where there are many rows. -v adds the processor time of all
 * cores, which a busy machine changes less. */
#include "importers/open.h"
#include "views/paint/paint.h"
#include "views/timeline/screen.h"

enum { FRAMES_PER_ZOOM = 7, RESTING_FRAMES = 3, PANS_PER_VIEW = 10, SHORTEST_VIEW = 100 };

typedef struct {
  double layout, total, processor;
  gboolean is_rough;
} Timing;

static Timing time_frame(const SlTimelineModel *model, const SlViewport *viewport) {
  clock_t start = clock();
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(SlScene) scene = sl_scene_new(&(SlSceneSettings){1920, 1080, .scale = 1, .font_size = 13});
  const SlTimeOverlay nothing = {.n_marks = 0};
  Timing timing = {.is_rough = sl_timeline_draw_screen(model, viewport, &nothing, scene, NULL)->is_rough};
  timing.layout = g_timer_elapsed(timer, NULL);
  cairo_surface_destroy(sl_paint_image(scene));
  timing.total = g_timer_elapsed(timer, NULL);
  timing.processor = (double)(clock() - start) / CLOCKS_PER_SEC;
  return timing;
}

static int compare_timings(const void *a, const void *b) {
  return SL_COMPARE(((const Timing *)a)->total, ((const Timing *)b)->total);
}

static Timing time_zoom(const SlTimelineModel *model, SlTicks length, gboolean is_draft, guint n_frames) {
  SlRange span = model->trace->span;
  Timing timings[FRAMES_PER_ZOOM];
  for (guint i = 0; i < n_frames; i++) {
    SlTicks from =
        MIN(span.from + (sl_range_length(span) - length) / 2 + length / PANS_PER_VIEW * i, span.to - length);
    SlViewport viewport = {
        {from, from + length}, .focus = SL_NOWHERE, .is_on_screen = TRUE, .is_draft = is_draft};
    timings[i] = time_frame(model, &viewport);
  }
  qsort(timings, n_frames, sizeof *timings, compare_timings);
  return timings[n_frames / 2];
}

int main(int argc, char **argv) {
  if (argc < 2) {
    g_printerr("Usage: %s TRACE [-v]\n", argv[0]);
    return 2;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace = sl_open_trace((const char *[]){argv[1], NULL}, NULL, NULL, &error);
  g_autoptr(SlFilter) filter = trace ? sl_filter_new(trace) : NULL;
  g_autoptr(SlTimelineModel) model =
      trace ? sl_timeline_model_new(&(SlRequest){trace, filter, .focus = SL_NOWHERE}, SL_MODEL_STRICT, &error)
            : NULL;
  if (!model) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  double worst_moving = 0;
  double worst_resting = 0;
  for (SlTicks length = sl_range_length(trace->span); length >= SHORTEST_VIEW; length /= 2) {
    Timing moving = time_zoom(model, length, TRUE, FRAMES_PER_ZOOM);
    Timing resting = moving.is_rough ? time_zoom(model, length, FALSE, RESTING_FRAMES) : moving;
    worst_moving = MAX(worst_moving, moving.total);
    worst_resting = MAX(worst_resting, resting.total);
    if (argc > 2)
      g_printerr("%12.6f s in view: %6.2f ms (layout %6.2f, all cores %6.2f); at rest %7.2f ms (%7.2f)\n",
                 sl_trace_seconds(trace, length), 1e3 * moving.total, 1e3 * moving.layout,
                 1e3 * moving.processor, 1e3 * resting.total, 1e3 * resting.processor);
  }
  g_print("%.6f %.6f\n", worst_moving, worst_resting);
  return 0;
}

/* Arrows from the picked call to the work that it launches, or to the picked work from its launch. */
#include "analysis/gpu/launches.h"
#include "views/timeline/layer.h"

/* A whole step launches thousands, which would hide the rows. */
enum { MOST_ARROWS = 64 };

typedef struct {
  const SlProcess *process;
  GPtrArray *launches;
} Arrows;

static gpointer prepare(const SlRequest *request, GError **error) {
  if (request->focus.thread >= request->trace->n_threads)
    return NULL;
  g_autoptr(GPtrArray) launches = sl_launches_at(request->trace, &request->focus);
  if (launches->len == 0 || launches->len > MOST_ARROWS)
    return NULL;
  Arrows arrows = {request->trace->threads[request->focus.thread].process, g_steal_pointer(&launches)};
  return g_memdup2(&arrows, sizeof arrows);
}

static void free_arrows(gpointer arrows) {
  g_ptr_array_unref(((Arrows *)arrows)->launches);
  g_free(arrows);
}

static SlPoint point_at(const SlTimelineCanvas *canvas, const SlThread *thread, SlTicks time) {
  SlRect band;
  sl_timeline_band(canvas, thread, &band);
  return (SlPoint){sl_timeline_x(canvas, time), band.y + band.height / 2};
}

static void draw(gconstpointer data, const SlTimelineCanvas *canvas) {
  const Arrows *arrows = data;
  const SlTheme *theme = sl_scene_theme(canvas->scene);
  for (guint i = 0; i < arrows->launches->len; i++) {
    const SlLaunch *launch = arrows->launches->pdata[i];
    SlPoint from = point_at(canvas, sl_process_thread(arrows->process, launch->thread), launch->call.from);
    SlPoint to = point_at(canvas, sl_process_thread(arrows->process, launch->stream), launch->work.from);
    sl_scene_add_arrow(canvas->scene, from, to, (SlStroke){theme->background, 3.5});
    sl_scene_add_arrow(canvas->scene, from, to, (SlStroke){theme->text, 1.5});
  }
}

const SlTimelineLayer sl_launch_layer = {.prepare = prepare, .free = free_arrows, .draw = draw};

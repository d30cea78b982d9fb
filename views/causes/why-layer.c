/* The chain from a wait back to its cause: numbered frames, joined by arrows. */
#include "analysis/timeline/involved.h"
#include "core/i18n.h"
#include "views/causes/marker.h"
#include "views/causes/why.h"
#include "views/scene/shapes.h"
#include "views/timeline/layer.h"
#include "views/waits/wording.h"

/* A longer chain is drawn by its two ends. */
enum { MOST_LINKS = 400 };

static gpointer prepare(const SlRequest *request, GError **error) {
  const char *subject = sl_options_get(request->options, "why");
  g_autoptr(GArray) chain = subject ? sl_why_chain(request, subject, error) : NULL;
  return chain && chain->len > 0 ? g_steal_pointer(&chain) : NULL;
}

static SlRect box_of(const SlTimelineCanvas *canvas, guint32 thread, SlRange range) {
  SlRect box;
  sl_timeline_band(canvas, &canvas->trace->threads[thread], &box);
  box.x = sl_timeline_x(canvas, range.from);
  box.width = MAX(sl_timeline_x(canvas, range.to) - box.x, 2);
  return box;
}

static void draw_frame(const SlTimelineCanvas *canvas, SlRect box, const char *label,
                       const char *short_label) {
  SlScene *scene = canvas->scene;
  if (box.height == 0)
    return;
  sl_scene_add_outline(scene, box, sl_marker_edge(2));
  sl_scene_add_outline(scene, box, sl_marker_stroke(2));
  SlTextStyle style = {SL_MARKER_EDGE, 0.9, SL_ALIGN_CENTRE, .is_bold = TRUE};
  double em = sl_scene_em(scene), left = MAX(box.x, canvas->area.x);
  double room = MIN(sl_rect_right(box), sl_rect_right(canvas->area)) - left;
  SlRect tag = {left, box.y, sl_scene_text_width(scene, label, style) + 0.7 * em, MIN(1.3 * em, box.height)};
  if (tag.width > room || sl_scene_has_text_in(scene, tag)) {
    label = short_label;
    tag.width = sl_scene_text_width(scene, label, style) + 0.7 * em;
  }
  if (tag.width > room || box.height < em)
    return;
  sl_scene_add_rect(scene, tag, SL_MARKER_COLOUR);
  sl_scene_add_label(scene, tag, label, style);
}

static void draw_link(const SlTimelineCanvas *canvas, const SlWait *wait, guint step) {
  SlRect own = box_of(canvas, wait->thread, wait->range),
         partner = box_of(canvas, wait->partner_thread, wait->range);
  g_autofree char *number = g_strdup_printf("%u", step),
                  *label = g_strdup_printf("%u  %s", step, sl_pattern_title(wait->pattern));
  draw_frame(canvas, own, label, number);
  SlPoint from = {sl_rect_right(own), sl_band_middle(partner)}, to = {from.x, sl_band_middle(own)};
  if (from.y == to.y)
    return;
  sl_scene_add_arrow(canvas->scene, from, to, sl_marker_edge(1.6));
  sl_scene_add_arrow(canvas->scene, from, to, sl_marker_stroke(1.6));
}

static void draw(gconstpointer data, const SlTimelineCanvas *canvas) {
  const GArray *chain = data;
  const SlChainLink *last = &g_array_index(chain, SlChainLink, chain->len - 1);
  if (last->largest.path != SL_NONE) {
    g_autofree char *path = sl_path_label(canvas->trace, last->largest.path),
                    *time = sl_ticks_label(canvas->trace, (double)last->largest.ticks);
    g_autofree char *label = g_strdup_printf(_("Cause: %s more in %s"), time, path);
    draw_frame(canvas, box_of(canvas, last->largest.thread, last->extent), label, _("Cause"));
  }
  for (guint i = 0; i < chain->len; i++) {
    if (i == MOST_LINKS / 2 && chain->len > MOST_LINKS)
      i = chain->len - MOST_LINKS / 2;
    draw_link(canvas, g_array_index(chain, SlChainLink, i).wait, i + 1);
  }
}

static void add_legend(gconstpointer data, const SlTimelineCanvas *canvas, SlLegend *legend) {
  sl_legend_add(legend, _("From cause to wait"), SL_MARKER_COLOUR, SL_SWATCH_ARROW);
}

static void list_threads(gconstpointer chain, GArray *threads) {
  sl_chain_list_threads(chain, threads);
}

const SlTimelineLayer sl_why_layer = {.prepare = prepare,
                                      .free = (GDestroyNotify)g_array_unref,
                                      .draw = draw,
                                      .add_legend = add_legend,
                                      .row_word = "why",
                                      .list_threads = list_threads};

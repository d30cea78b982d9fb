/* The rows that stand out, and those that the user has highlighted: their names and frames. */
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/palette.h"
#include "views/timeline/parts.h"

void sl_timeline_find_outliers(SlTimelinePicture *picture, SlRange range) {
  const SlTimelineModel *model = picture->model;
  const GArray *known = picture->viewport.outliers;
  if (!model->run_outliers)
    return;
  /* A draft keeps those of the frame before, so that rows do not jump while the view moves. */
  g_autoptr(GArray) found = known && picture->viewport.is_draft
                                ? g_array_ref((GArray *)known)
                                : sl_outliers_within(model->trace, model->run_outliers, model->waits, range);
  for (guint i = 0; i < found->len; i++)
    if (model->rows->row_of_thread[g_array_index(found, SlOutlier, i).thread] != SL_NONE)
      g_array_append_val(picture->outliers, g_array_index(found, SlOutlier, i));
}

char *sl_outlier_describe(const SlTrace *trace, const SlOutlier *outlier) {
  g_autofree char *time = sl_format_duration(trace, llround(fabs(outlier->excess)));
  gboolean is_more = outlier->excess > 0;
  if (outlier->difference == SL_DIFFERS_IN_WAITING)
    return g_strdup_printf(is_more ? _("Stands out: waits %s more than its peers, in parts of this view")
                                   : _("Stands out: waits %s less than its peers, in parts of this view"),
                           time);
  g_autofree char *region =
      outlier->difference == SL_DIFFERS_IN_REGION
          ? sl_format_name(sl_definitions_region(trace->definitions, outlier->region)->name)
          : g_strdup(_("regions that take little time elsewhere"));
  return g_strdup_printf(is_more ? _("Stands out: %s more than its peers in %s, over the whole run")
                                 : _("Stands out: %s less than its peers in %s, over the whole run"),
                         time, region);
}

void sl_timeline_note_outliers(SlTimelinePicture *picture) {
  guint count = picture->layout.n_outliers, lifted = picture->layout.n_lifted;
  if (lifted == count && count > 0)
    sl_timeline_add_note(picture, ngettext("%u row stands out.", "%u rows stand out.", count), count);
  else if (lifted < count)
    sl_timeline_add_note(picture,
                         picture->outliers->len == SL_MOST_OUTLIERS
                             ? _("%u or more rows stand out; the %u that differ most are named.")
                             : _("%u rows stand out; the %u that differ most are named."),
                         count, lifted);
}

static void draw_outlier(const SlTimelinePicture *picture, const SlLine *line, SlRect names) {
  SlScene *scene = picture->canvas.scene;
  const SlThread *thread = &picture->canvas.trace->threads[line->outlier->thread];
  double em = sl_scene_em(scene);
  SlRect box = {names.x, line->band.y, names.width - 0.3 * em, line->band.height};
  g_autofree char *name = sl_thread_label(thread);
  g_autofree char *reason = sl_outlier_describe(picture->canvas.trace, line->outlier);
  g_autofree char *tooltip = g_strdup_printf("%s\n%s", name, reason);
  SlPlace place = sl_place_of_process(thread->process->index);
  place.thread = thread->index;
  sl_scene_add_hit(scene, box, &place, tooltip);
  sl_scene_add_rect(scene, (SlRect){box.x, sl_line_ink(line).y, box.width, sl_line_ink(line).height},
                    sl_palette_outlier());
  SlTextStyle style = {sl_colour_ink(sl_palette_outlier()), SL_LABEL_SIZE, .is_bold = TRUE};
  box = sl_rect_inset(box, 0.25 * em, 0);
  g_autofree char *fitted = sl_fit_name(scene, name, style, box.width);
  sl_scene_add_label(scene, box, fitted, style);
}

void sl_timeline_name_outliers(const SlTimelinePicture *picture, SlRect names) {
  for (guint i = 0; i < picture->layout.n_lifted; i++)
    draw_outlier(picture, &picture->layout.lines[picture->layout.lifted[i]], names);
}

gboolean sl_tracks_are_highlighted(const SlRows *rows, SlSlice tracks) {
  for (guint32 i = tracks.first; i < tracks.end; i++)
    if (sl_row_set_has(rows->highlighted, NULL, rows->tracks[i].thread))
      return TRUE;
  return FALSE;
}

void sl_timeline_draw_highlights(const SlTimelinePicture *picture) {
  const SlTimelineLayout *layout = &picture->layout;
  const SlRows *rows = picture->model->rows;
  SlScene *scene = picture->canvas.scene;
  SlColour accent = sl_scene_theme(scene)->accent;
  for (guint first = 0, end = 0; first < layout->n_lines && rows->n_highlighted; first = ++end) {
    while (end < layout->n_lines &&
           sl_tracks_are_highlighted(rows, sl_line_tracks(rows, &layout->lines[end])))
      end++;
    if (end == first)
      continue;
    SlRect box = {picture->labels.x, layout->lines[first].band.y, picture->labels.width,
                  layout->lines[end - 1].bottom - layout->lines[first].band.y};
    sl_scene_add_rect(scene, box, sl_colour_with_alpha(accent, 0.22));
    /* Not round the names too: among thin rows, it would strike one out. */
    box = (SlRect){picture->canvas.area.x, box.y, picture->canvas.area.width, box.height};
    sl_scene_add_outline(scene, box, (SlStroke){sl_scene_theme(scene)->background, 3});
    sl_scene_add_outline(scene, box, (SlStroke){accent, 1.5});
  }
}

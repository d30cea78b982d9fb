#include "views/iterations/cluster-key.h"

#include "core/i18n.h"
#include "table/format.h"

/* In font sizes. */
static const double row_height = 1.7, least_row_height = 1.3, column_width = 4.8;

static void clear_row(gpointer data) {
  SlKeyRow *row = data;
  g_free(row->label);
  g_free(row->remark);
  g_free(row->tooltip);
}

GArray *sl_cluster_key_new(void) {
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(SlKeyRow));
  g_array_set_clear_func(rows, clear_row);
  return rows;
}

double sl_cluster_key_height(const GArray *rows, const SlScene *scene) {
  return (rows->len + 1) * row_height * sl_scene_em(scene);
}

double sl_cluster_key_width(const GArray *rows, const SlScene *scene) {
  double em = sl_scene_em(scene), widest = 12 * em;
  for (guint i = 0; i < rows->len; i++) {
    const SlKeyRow *row = &g_array_index(rows, SlKeyRow, i);
    widest = MAX(widest, sl_scene_text_width(scene, row->label, (SlTextStyle){0}) +
                             (row->remark ? column_width * em : 0));
  }
  return widest + (column_width + 2) * em;
}

static void write_columns(SlScene *scene, SlRect box, const char *label, const char *remark,
                          const char *share, SlTextStyle style) {
  double width = column_width * sl_scene_em(scene);
  SlTextStyle number = style;
  number.align = SL_ALIGN_END;
  sl_scene_add_label(scene, sl_rect_cut_right(&box, width), share, number);
  if (remark)
    sl_scene_add_label(scene, sl_rect_cut_right(&box, width), remark, number);
  sl_scene_add_label(scene, box, label, style);
}

static void draw_row(const SlKeyRow *row, SlScene *scene, SlRect box) {
  double em = sl_scene_em(scene);
  sl_scene_add_hit(scene, box, &row->place, row->tooltip ? row->tooltip : row->label);
  box = sl_rect_inset(box, 0, 0.1 * em);
  sl_scene_add_rect(scene, (SlRect){box.x, box.y, 0.8 * em + row->share * (box.width - 0.8 * em), box.height},
                    sl_colour_mix(row->colour, sl_scene_theme(scene)->background, 0.75));
  if (row->is_marked)
    sl_scene_add_outline(scene, box, (SlStroke){sl_scene_theme(scene)->text});
  sl_scene_add_rect(scene, sl_rect_cut_left(&box, 0.8 * em), row->colour);
  g_autofree char *share = sl_format_percent(row->share);
  write_columns(scene, sl_rect_inset(box, 0.4 * em, 0), row->label, row->remark, share, (SlTextStyle){0});
}

void sl_cluster_key_draw(const GArray *rows, const char *remark_title, SlScene *scene, SlRect area) {
  double em = sl_scene_em(scene);
  double height = CLAMP(area.height / (rows->len + 1), least_row_height * em, row_height * em);
  guint lines = (guint)MAX(2, area.height / height + 0.01) - 1,
        shown = lines < rows->len ? lines - 1 : rows->len;
  SlTextStyle dim = {sl_scene_theme(scene)->dim_text, 0.92};
  SlRect heading = sl_rect_cut_top(&area, height);
  sl_rect_cut_right(&heading, 0.4 * em);
  write_columns(scene, heading, _("Cluster"), remark_title, _("Time"), dim);
  for (guint i = 0; i < shown; i++)
    draw_row(&g_array_index(rows, SlKeyRow, i), scene, sl_rect_cut_top(&area, height));
  if (shown < rows->len) {
    g_autofree char *more =
        g_strdup_printf(ngettext("%u more", "%u more", rows->len - shown), rows->len - shown);
    sl_scene_add_label(scene, sl_rect_cut_top(&area, height), more, dim);
  }
}

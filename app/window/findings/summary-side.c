#include "app/window/findings/summary-side.h"

#include "analysis/findings/overview.h"
#include "app/window/findings/parts.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/efficiency/efficiency-view.h"

#include <math.h>

enum { INDENT = 12 };

/* POP counts 80 % and more as good. */
static GtkWidget *new_gauge(double value) {
  GtkWidget *gauge = g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", isnan(value) ? 0 : MIN(value, 1),
                                  "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(gauge, "gauge");
  gtk_widget_add_css_class(gauge, value >= 0.8 ? "good" : "poor");
  return gauge;
}

static GtkWidget *new_factor_row(const SlTrace *trace, const SlEfficiency *efficiency, SlFactor factor) {
  int indent = 0;
  for (SlFactor above = sl_factor_info(factor)->parent; above != SL_N_FACTORS;
       above = sl_factor_info(above)->parent)
    indent += INDENT;
  g_autofree char *sentence = sl_factor_sentence(trace, efficiency, factor),
                  *value = sl_format_percent(efficiency->factors[factor]);
  GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "tooltip-text", sentence, NULL);
  gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", _(sl_factor_info(factor)->title), "xalign", 0.0F,
                                   "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "margin-start", indent,
                                   NULL));
  gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", value, "css-classes",
                                   (const char *[]){"numeric", NULL}, NULL));
  gtk_box_append(row, new_gauge(efficiency->factors[factor]));
  return GTK_WIDGET(row);
}

void sl_show_efficiency(GtkBox *box, const SlTrace *trace, const SlEfficiency *efficiency) {
  sl_remove_children(GTK_WIDGET(box));
  if (sl_factor_applies(efficiency, SL_FACTOR_GPU_PARALLEL))
    gtk_box_append(box, new_factor_row(trace, efficiency, SL_FACTOR_GPU_PARALLEL));
  /* Of a hybrid run's further trees, the Efficiency page has all but the roots. */
  for (SlFactor factor = 0; factor < SL_N_FACTORS; factor++)
    if (factor != SL_FACTOR_GPU_PARALLEL && sl_factor_applies(efficiency, factor) &&
        (factor <= SL_FACTOR_TRANSFER || sl_factor_info(factor)->parent == SL_N_FACTORS))
      gtk_box_append(box, new_factor_row(trace, efficiency, factor));
}

static void add_line(GtkBox *box, const char *icon, const char *class, const char *text) {
  GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
  gtk_box_append(line, g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "valign", GTK_ALIGN_START,
                                    "css-classes", (const char *[]){class, NULL}, NULL));
  gtk_box_append(line, sl_paragraph_new(text, "finding-detail"));
  gtk_box_append(box, GTK_WIDGET(line));
}

void sl_show_doubts(GtkBox *box, const char *const *doubts) {
  sl_remove_children(GTK_WIDGET(box));
  if (!*doubts)
    add_line(box, "emblem-ok-symbolic", "success", sl_no_doubts());
  for (; *doubts; doubts++)
    add_line(box, "dialog-warning-symbolic", "warning", *doubts);
}

void sl_show_remark(GtkBox *box, const char *remark) {
  sl_remove_children(GTK_WIDGET(box));
  gtk_box_append(box, sl_paragraph_new(remark, "dim-label"));
}

#include "app/window/header/adjust-popover.h"

#include "analysis/profile/hiding.h"
#include "app/opening/opening.h"
#include "app/window/document/document.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/widgets/controls/option-control.h"

static GStrv hidden_patterns(SlSelection *selection) {
  return sl_options_get_list(sl_selection_options(selection, SL_SCOPE_DERIVE), "hide");
}

static void set_hidden(SlSelection *selection, const char *pattern, gboolean is_hidden) {
  g_auto(GStrv) old = hidden_patterns(selection);
  g_autofree char *patterns = sl_list_change(old, (const char *[]){pattern, NULL}, is_hidden);
  sl_selection_set_option(selection, SL_SCOPE_DERIVE, "hide", patterns);
}

static GtkWidget *popover_of(GtkWidget *widget) {
  return gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER);
}

static void hide_typed(GtkWidget *control, SlSelection *selection) {
  GtkWidget *popover = popover_of(control);
  GtkEditable *entry = sl_widget_part(popover, "pattern");
  g_autofree char *pattern = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  gboolean matches = *pattern && sl_pattern_matches_any_region(sl_selection_trace(selection), pattern);
  gtk_widget_set_visible(sl_widget_part(popover, "no-match"), *pattern && !matches);
  if (!matches)
    return;
  set_hidden(selection, pattern, TRUE);
  gtk_editable_set_text(entry, "");
}

static void show_again(GtkWidget *button, SlSelection *selection) {
  gtk_widget_grab_focus(sl_widget_part(popover_of(button), "pattern"));
  g_autofree char *pattern = g_strdup(gtk_label_get_text(GTK_LABEL(gtk_widget_get_prev_sibling(button))));
  set_hidden(selection, pattern, FALSE);
}

static void list_patterns(GtkWidget *popover, guint aspects, SlSelection *selection) {
  if (!(aspects & SL_ASPECT_OPTIONS))
    return;
  GtkWidget *list = sl_widget_part(popover, "patterns");
  sl_remove_children(list);
  g_auto(GStrv) patterns = hidden_patterns(selection);
  for (GStrv pattern = patterns; *pattern; pattern++)
    gtk_box_append(GTK_BOX(list), sl_removable_row_new(*pattern, _("Show these regions again"),
                                                       G_CALLBACK(show_again), selection));
}

const char *sl_picked_region(SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  SlPlace focus = sl_selection_focus(selection);
  guint32 region = focus.path < trace->n_paths ? trace->paths[focus.path].region : focus.region;
  return region != SL_NONE ? sl_definitions_region(trace->definitions, region)->name : NULL;
}

void sl_hide_picked_region(SlSelection *selection) {
  if (sl_picked_region(selection))
    set_hidden(selection, sl_picked_region(selection), TRUE);
}

static void offer_picked_region(GtkWidget *popover, SlSelection *selection) {
  const char *region = sl_picked_region(selection);
  gtk_editable_set_text(sl_widget_part(popover, "pattern"), region ? region : "");
  gtk_widget_set_visible(sl_widget_part(popover, "no-match"), FALSE);
}

GtkWidget *sl_adjust_popover_new(SlSelection *selection) {
  GtkWidget *popover = sl_load_widget("adjust-popover");
  for (const SlOptionSpec *spec = sl_derive_options; spec->name; spec++)
    if (!g_str_equal(spec->name, "hide") && !g_str_equal(spec->name, "formula") &&
        !g_str_has_prefix(spec->name, "attach"))
      sl_option_grid_append(sl_widget_part(popover, "options"), spec,
                            sl_option_control_new(selection, SL_SCOPE_DERIVE, spec));
  g_signal_connect(sl_widget_part(popover, "pattern"), "activate", G_CALLBACK(hide_typed), selection);
  g_signal_connect(sl_widget_part(popover, "hide"), "clicked", G_CALLBACK(hide_typed), selection);
  g_signal_connect(popover, "show", G_CALLBACK(offer_picked_region), selection);
  g_signal_connect_object(selection, "changed", G_CALLBACK(list_patterns), popover, G_CONNECT_SWAPPED);
  list_patterns(popover, SL_ASPECT_OPTIONS, selection);
  return popover;
}

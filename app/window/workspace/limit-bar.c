#include "app/window/workspace/limit-bar.h"

#include "analysis/findings/scope.h"
#include "app/opening/opening.h"
#include "app/window/controls/iteration-limit.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "table/format.h"

static void lift_range(GtkWidget *button, SlSelection *selection) {
  sl_selection_set_range(selection, NULL);
}

static void lift_threads(GtkWidget *button, SlSelection *selection) {
  sl_selection_set_threads(selection, NULL, 0);
}

static void lift_windows(GtkWidget *button, SlSelection *selection) {
  SlPlace focus = sl_selection_focus(selection);
  if (focus.cluster != SL_NONE)
    sl_selection_set_focus(selection, &SL_NOWHERE);
  sl_selection_set_options(selection, SL_SCOPE_LIMIT, NULL);
  sl_selection_set_windows(selection, NULL, NULL);
}

static void lift_variable(GtkWidget *button, SlSelection *selection) {
  sl_selection_set_variable(selection, NULL);
}

/* Formulas change nothing that was recorded, and are the user's own work. */
static void lift_adjustments(GtkWidget *button, SlSelection *selection) {
  g_autoptr(SlOptions) kept = sl_options_new();
  sl_options_set(kept, "formula",
                 sl_options_get(sl_selection_options(selection, SL_SCOPE_DERIVE), "formula"));
  sl_selection_set_options(selection, SL_SCOPE_DERIVE, kept);
}

static SlOptions *options_for_whole_trace(SlSelection *selection) {
  SlOptions *options = sl_options_copy(sl_selection_options(selection, SL_SCOPE_OPEN));
  for (const SlOptionSpec *spec = sl_import_options; spec->name; spec++)
    if (g_str_has_prefix(spec->name, "load-"))
      sl_options_set(options, spec->name, NULL);
  return options;
}

static void load_all(GtkWidget *button, SlSelection *selection) {
  g_autoptr(SlOptions) options = options_for_whole_trace(selection);
  sl_selection_set_options(selection, SL_SCOPE_OPEN, options);
}

void sl_lift_limits(SlSelection *selection) {
  lift_range(NULL, selection);
  lift_threads(NULL, selection);
  lift_windows(NULL, selection);
  lift_variable(NULL, selection);
  sl_selection_set_focus(selection, &SL_NOWHERE);
}

static char *describe_adjustments(SlSelection *selection) {
  const SlOptions *options = sl_selection_options(selection, SL_SCOPE_DERIVE);
  g_autoptr(GString) text = g_string_new(NULL);
  for (const SlOptionSpec *spec = sl_derive_options; spec->name; spec++) {
    const char *value = sl_options_get(options, spec->name);
    if (value && g_str_equal(spec->name, "hide"))
      g_string_append_printf(text, _("Hidden: %s\n"), value);
    else if (value && !g_str_equal(spec->name, "formula"))
      g_string_append_printf(text, "%s\n", _(spec->title));
  }
  g_string_truncate(text, text->len ? text->len - 1 : 0);
  g_string_replace(text, "\n", ", ", 0);
  return text->len ? g_strdup(text->str) : NULL;
}

static void add_chip(GtkWidget *bar, const char *text, const char *removal,
                     void (*lift)(GtkWidget *, SlSelection *), SlSelection *selection) {
  if (!text)
    return;
  GtkWidget *chip = sl_removable_row_new(text, removal, G_CALLBACK(lift), selection);
  gtk_widget_add_css_class(chip, "chip");
  g_object_set(chip, "hexpand", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append(GTK_BOX(bar), chip);
}

static void refill(GtkWidget *bar, guint aspects, SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  if (!trace || !(aspects & (SL_ASPECT_FILTER | SL_ASPECT_VARIABLE | SL_ASPECT_OPTIONS)))
    return;
  sl_remove_children(bar);
  g_autoptr(SlOptions) whole = options_for_whole_trace(selection);
  if (!sl_options_equal(whole, sl_selection_options(selection, SL_SCOPE_OPEN)))
    add_chip(bar, _("Part of the trace"), _("Read the whole trace"), load_all, selection);
  g_autofree char *adjustments = describe_adjustments(selection);
  add_chip(bar, adjustments, _("Show the trace as it was recorded"), lift_adjustments, selection);

  SlRange range;
  g_autofree char *times = sl_selection_range(selection, &range) ? sl_describe_range(trace, range) : NULL;
  add_chip(bar, times, _("Analyse the whole run"), lift_range, selection);
  const GArray *threads = sl_selection_threads(selection);
  g_autofree char *count =
      threads ? g_strdup_printf(sl_trace_count_threads(trace, SL_THREAD_CPU) == trace->n_threads
                                    ? _("%u of %u threads")
                                    : _("%u of %u rows"),
                                threads->len, trace->n_threads)
              : NULL;
  add_chip(bar, count, _("Analyse all threads"), lift_threads, selection);
  add_chip(bar, sl_selection_windows_title(selection), _("Analyse all phases and iterations"), lift_windows,
           selection);
  add_chip(bar, sl_selection_focus(selection).variable, _("Select no variable"), lift_variable, selection);

  if (!gtk_widget_get_first_child(bar)) {
    GtkWidget *hint = g_object_new(GTK_TYPE_LABEL, "label", _("Whole run, all threads"), "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(hint, "dim-label");
    gtk_box_append(GTK_BOX(bar), hint);
  }
}

GtkWidget *sl_limit_bar_new(SlSelection *selection) {
  GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, "name", "limits", NULL);
  g_signal_connect_object(selection, "changed", G_CALLBACK(refill), bar, G_CONNECT_SWAPPED);
  refill(bar, SL_ASPECT_FILTER, selection);
  return bar;
}

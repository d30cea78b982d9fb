#include "app/window/controls/iteration-controls.h"

#include "analysis/loops/loop.h"
#include "core/i18n.h"
#include "table/format.h"

enum { LONGEST_TITLE = 36 };

typedef struct {
  SlSelection *selection;
  GtkDropDown *list; /* Owns this. */
  guint n_loops;     /* A region that the user named comes after them. */
  gboolean is_showing;
  SlJob *job;
} Chooser;

static Chooser *chooser_of(GtkWidget *list) {
  return g_object_get_data(G_OBJECT(list), "chooser");
}

static gpointer list_loops(gpointer trace, SlJob *job, GError **error) {
  const GArray *candidates = sl_loop_candidates(trace, job, error);
  if (!candidates)
    return NULL;
  GStrv labels = g_new0(char *, candidates->len + 1);
  for (guint i = 0; i < candidates->len; i++) {
    const SlLoopCandidate *candidate = &g_array_index(candidates, SlLoopCandidate, i);
    g_autofree char *title = sl_loop_candidate_title(trace, candidate);
    g_autofree char *count = sl_format_count(candidate->count);
    g_autofree char *brief = g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), LONGEST_TITLE));
    labels[i] = g_strdup_printf("%s × %s%s", count, brief, g_str_equal(brief, title) ? "" : "…");
  }
  return labels;
}

static void show_choice(Chooser *chooser) {
  const SlOptions *options = sl_selection_options(chooser->selection, "iterations");
  const char *loop = sl_options_get(options, "loop"), *region = sl_options_get(options, "region");
  guint64 index = 0;
  if (!region && loop && !g_ascii_string_to_unsigned(loop, 10, 0, G_MAXUINT32, &index, NULL))
    region = loop;
  GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(chooser->list));
  const char *shown = gtk_string_list_get_string(labels, chooser->n_loops);
  chooser->is_showing = TRUE;
  if (g_strcmp0(shown, region) != 0)
    gtk_string_list_splice(labels, chooser->n_loops, shown != NULL, (const char *[]){region, NULL});
  gtk_drop_down_set_selected(chooser->list, region ? chooser->n_loops : (guint)index);
  chooser->is_showing = FALSE;
  gtk_widget_set_visible(GTK_WIDGET(chooser->list), chooser->n_loops > 0);
}

static void show_loops(gpointer result, const GError *error, gpointer data) {
  Chooser *chooser = data;
  g_auto(GStrv) labels = result;
  g_autoptr(GtkStringList) model = gtk_string_list_new((const char *const *)labels);
  chooser->n_loops = labels ? g_strv_length(labels) : 0;
  chooser->is_showing = TRUE;
  gtk_drop_down_set_model(chooser->list, G_LIST_MODEL(model));
  show_choice(chooser);
}

static void follow_selection(GtkWidget *list, guint aspects) {
  static const SlJobSteps steps = {list_loops, (GDestroyNotify)sl_trace_unref, (GDestroyNotify)g_strfreev,
                                   show_loops};
  Chooser *chooser = chooser_of(list);
  const SlTrace *trace = sl_selection_trace(chooser->selection);
  if (aspects & SL_ASPECT_TRACE && trace && !trace->is_preview)
    sl_job_list_start(sl_selection_jobs(chooser->selection), &chooser->job, _("Finding loops"), &steps,
                      sl_trace_ref(trace), chooser);
  if (aspects & SL_ASPECT_OPTIONS)
    show_choice(chooser);
}

static void on_chosen(Chooser *chooser) {
  guint index = gtk_drop_down_get_selected(chooser->list);
  if (chooser->is_showing || index >= chooser->n_loops)
    return;
  g_autoptr(SlOptions) options = sl_options_copy(sl_selection_options(chooser->selection, "iterations"));
  g_autofree char *number = index > 0 ? g_strdup_printf("%u", index) : NULL;
  sl_options_set(options, "loop", number);
  sl_options_set(options, "region", NULL);
  sl_selection_set_options(chooser->selection, "iterations", options);
}

static void free_chooser(gpointer data) {
  Chooser *chooser = data;
  sl_job_abandon(&chooser->job);
  g_object_unref(chooser->selection);
  g_free(chooser);
}

GtkWidget *sl_loop_chooser_new(SlSelection *selection) {
  GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
  g_object_set(list, "name", "loop", "valign", GTK_ALIGN_CENTER, "tooltip-text",
               _("The loop whose iterations are analysed"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Loop"), -1);
  Chooser *chooser = g_new(Chooser, 1);
  *chooser = (Chooser){g_object_ref(selection), GTK_DROP_DOWN(list)};
  g_object_set_data_full(G_OBJECT(list), "chooser", chooser, free_chooser);
  g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(on_chosen), chooser);
  g_signal_connect_object(selection, "changed", G_CALLBACK(follow_selection), list, G_CONNECT_SWAPPED);
  follow_selection(list, SL_ASPECT_TRACE | SL_ASPECT_OPTIONS);
  return list;
}

static gboolean has_burst_colours(SlSelection *selection) {
  return g_strcmp0(sl_options_get(sl_selection_options(selection, "timeline"), "colour"), "burst") == 0;
}

static void show_burst_colours(GtkCheckButton *button, guint aspects, SlSelection *selection) {
  gtk_check_button_set_active(button, has_burst_colours(selection));
}

static void set_burst_colours(GtkCheckButton *button, SlSelection *selection) {
  gboolean is_on = gtk_check_button_get_active(button);
  if (is_on != has_burst_colours(selection))
    sl_selection_set_option(selection, "timeline", "colour", is_on ? "burst" : NULL);
}

GtkWidget *sl_burst_colours_switch_new(SlSelection *selection) {
  GtkWidget *button = gtk_check_button_new_with_label(_("Colour the timeline"));
  show_burst_colours(GTK_CHECK_BUTTON(button), 0, selection);
  g_signal_connect_object(button, "toggled", G_CALLBACK(set_burst_colours), selection, 0);
  g_signal_connect_object(selection, "changed", G_CALLBACK(show_burst_colours), button, G_CONNECT_SWAPPED);
  return button;
}

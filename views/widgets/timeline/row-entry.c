/* The entry in which the user types which rows to show. */
#include "views/widgets/timeline/timeline-private.h"

#include "core/i18n.h"

static const char *typed_text(SlTimeline *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->row_entry));
}

static void show_verdict(SlTimeline *self, const char *complaint) {
  (complaint ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->row_entry, "error");
  gtk_widget_set_tooltip_text(self->row_entry,
                              complaint ? complaint
                                        : _("Show only these rows (R)\nProcesses: 0-3,777\nThreads: 8.1\n"
                                            "A node, or a part of a name\noutliers, why or finding"));
}

/* Text that names no row, as "0-" does on the way to "0-3", leaves the rows as they are. */
static gboolean apply(SlTimeline *self) {
  const SlTrace *trace = sl_selection_trace(self->selection);
  g_autofree char *text = g_strstrip(g_strdup(typed_text(self)));
  if (!trace)
    return FALSE;
  g_autoptr(SlRowSet) set = sl_row_set_parse(trace, text);
  g_auto(GStrv) words = sl_row_set_take_words(set);
  g_autoptr(GError) error = NULL;
  gboolean names_rows = sl_row_set_check(set, &error) && (!*text || *words || !sl_row_set_is_empty(set));
  show_verdict(self, names_rows ? NULL : error ? error->message : _("The trace has none of these rows."));
  if (!names_rows)
    return FALSE;
  g_free(self->typed_rows);
  self->typed_rows = *text ? g_strdup(text) : NULL;
  sl_timeline_show_only(self->selection, self->typed_rows);
  return TRUE;
}

/* It comes late, and also for text that was not typed. */
static gboolean take_text(SlTimeline *self) {
  if (g_str_equal(typed_text(self), self->typed_rows ? self->typed_rows : ""))
    show_verdict(self, NULL);
  else
    apply(self);
  return G_SOURCE_REMOVE;
}

/* Typing over a selection empties the entry for a moment, which must not show all rows. */
static void on_text(SlTimeline *self) {
  g_autoptr(GSource) idle = g_idle_source_new();
  g_source_set_closure(idle, g_cclosure_new_object(G_CALLBACK(take_text), G_OBJECT(self)));
  g_source_attach(idle, NULL);
}

static void on_activate(SlTimeline *self) {
  if (apply(self)) {
    gtk_widget_grab_focus(GTK_WIDGET(self->area));
    return;
  }
  g_autofree char *complaint = g_strdup(gtk_widget_get_tooltip_text(self->row_entry));
  gtk_label_set_text(GTK_LABEL(self->notes), complaint);
}

static void on_stop(SlTimeline *self) {
  gtk_editable_set_text(GTK_EDITABLE(self->row_entry), "");
  on_activate(self);
}

static void on_changed(SlTimeline *self) {
  const char *rows = sl_options_get(sl_timeline_settings(self->selection), "show-rows");
  if (g_strcmp0(rows, self->typed_rows) == 0)
    return;
  g_free(self->typed_rows);
  self->typed_rows = g_strdup(rows);
  g_autofree char *line = g_strdelimit(g_strdup(rows ? rows : ""), "\n", ',');
  gtk_editable_set_text(GTK_EDITABLE(self->row_entry), line);
  show_verdict(self, NULL);
}

GtkWidget *sl_timeline_row_entry_new(SlTimeline *self) {
  GtkWidget *entry = self->row_entry =
      g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "timeline-row-entry", "placeholder-text",
                   _("Rows: 0-3,7 or a name"), "width-chars", 6, "max-width-chars", 19, "search-delay", 300,
                   "valign", GTK_ALIGN_CENTER, "margin-start", 4, "margin-end", 6, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Rows to show"), -1);
  g_object_connect(entry, "swapped-signal::search-changed", on_text, self, "swapped-signal::activate",
                   on_activate, self, "swapped-signal::stop-search", on_stop, self, NULL);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  show_verdict(self, NULL);
  on_changed(self);
  return entry;
}

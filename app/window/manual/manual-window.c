#include "app/window/manual/manual-window.h"

#include "app/own-files/own-files.h"
#include "app/window/manual/manual-view.h"
#include "core/job.h"

typedef struct {
  guint page, block;
} Passage;

struct _SlManualWindow {
  AdwWindow parent;
  SlJob *job;
  GPtrArray *pages; /* NULL until they are read. */
  GArray *history;  /* Passage. The last is on screen. */
  GtkEditable *search;
  GtkListBox *contents;
  SlManualView *view;
};

G_DEFINE_FINAL_TYPE(SlManualWindow, sl_manual_window, ADW_TYPE_WINDOW)

static Passage shown(SlManualWindow *self) {
  return g_array_index(self->history, Passage, self->history->len - 1);
}

static void show_last(SlManualWindow *self) {
  gtk_list_box_select_row(self->contents,
                          gtk_list_box_get_row_at_index(self->contents, (int)shown(self).page));
  sl_manual_view_show(self->view, self->pages->pdata[shown(self).page], shown(self).block);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "manual.back", self->history->len > 1);
}

static void go_to(SlManualWindow *self, Passage passage) {
  g_array_append_val(self->history, passage);
  show_last(self);
}

static void go_back(GtkWidget *widget, const char *action, GVariant *none) {
  SlManualWindow *self = SL_MANUAL_WINDOW(widget);
  g_array_set_size(self->history, self->history->len - 1);
  show_last(self);
}

static void follow_link(SlManualWindow *self, const char *link) {
  Passage passage = {0};
  sl_manual_follow(self->pages, link, &passage.page, &passage.block);
  go_to(self, passage);
}

static guint search_page(SlManualWindow *self, guint page, guint first) {
  const char *text = gtk_editable_get_text(self->search);
  return *text ? sl_manual_page_search(self->pages->pdata[page], text, first) : SL_MANUAL_NO_BLOCK;
}

static void open_row(SlManualWindow *self, GtkListBoxRow *row) {
  guint page = (guint)gtk_list_box_row_get_index(row);
  go_to(self, (Passage){page, search_page(self, page, 0)});
}

static void find_next(SlManualWindow *self) {
  for (guint step = 0; self->pages && step <= self->pages->len; step++) {
    guint page = (shown(self).page + step) % self->pages->len;
    guint block =
        search_page(self, page, step || shown(self).block == SL_MANUAL_NO_BLOCK ? 0 : shown(self).block + 1);
    if (block != SL_MANUAL_NO_BLOCK) {
      go_to(self, (Passage){page, block});
      return;
    }
  }
}

static void filter_contents(SlManualWindow *self) {
  gtk_list_box_invalidate_filter(self->contents);
}

static gboolean is_listed(GtkListBoxRow *row, gpointer data) {
  SlManualWindow *self = data;
  return !*gtk_editable_get_text(self->search) ||
         search_page(self, (guint)gtk_list_box_row_get_index(row), 0) != SL_MANUAL_NO_BLOCK;
}

static void start_search(GtkWidget *widget, const char *action, GVariant *none) {
  gtk_widget_grab_focus(GTK_WIDGET(SL_MANUAL_WINDOW(widget)->search));
}

static gpointer read_pages(gpointer none, SlJob *job, GError **error) {
  return sl_manual_read(sl_own_folders()->manual, error);
}

static void show_pages(gpointer pages, const GError *error, gpointer data) {
  SlManualWindow *self = data;
  if (error) {
    sl_manual_view_show_failure(self->view, error);
    return;
  }
  self->pages = pages;
  for (guint i = 0; i < self->pages->len; i++)
    gtk_list_box_append(self->contents,
                        g_object_new(GTK_TYPE_LABEL, "label", sl_manual_page_title(self->pages->pdata[i]),
                                     "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_list_box_set_filter_func(self->contents, is_listed, self, NULL);
  follow_link(self, "docs/window.md");
}

void sl_manual_window_present(void) {
  static const SlJobSteps steps = {read_pages, NULL, (GDestroyNotify)g_ptr_array_unref, show_pages};
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (GList *link = windows; link; link = link->next)
    if (SL_IS_MANUAL_WINDOW(link->data)) {
      gtk_window_present(link->data);
      return;
    }
  SlManualWindow *self = g_object_new(SL_TYPE_MANUAL_WINDOW, NULL);
  /* In a group of its own, it can be read while a dialog is open. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(self));
  self->job = sl_job_new("");
  sl_job_start(self->job, &steps, NULL, self);
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
  gtk_window_present(GTK_WINDOW(self));
}

static void sl_manual_window_dispose(GObject *object) {
  sl_job_abandon(&SL_MANUAL_WINDOW(object)->job);
  G_OBJECT_CLASS(sl_manual_window_parent_class)->dispose(object);
}

static void sl_manual_window_finalize(GObject *object) {
  SlManualWindow *self = SL_MANUAL_WINDOW(object);
  g_clear_pointer(&self->pages, g_ptr_array_unref);
  g_array_unref(self->history);
  G_OBJECT_CLASS(sl_manual_window_parent_class)->finalize(object);
}

static void sl_manual_window_class_init(SlManualWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_manual_window_dispose;
  G_OBJECT_CLASS(klass)->finalize = sl_manual_window_finalize;
  g_type_ensure(SL_TYPE_MANUAL_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/manual-window.ui");
  gtk_widget_class_bind_template_child(widget_class, SlManualWindow, search);
  gtk_widget_class_bind_template_child(widget_class, SlManualWindow, contents);
  gtk_widget_class_bind_template_child(widget_class, SlManualWindow, view);
  gtk_widget_class_bind_template_callback(widget_class, filter_contents);
  gtk_widget_class_bind_template_callback(widget_class, find_next);
  gtk_widget_class_bind_template_callback(widget_class, follow_link);
  gtk_widget_class_bind_template_callback(widget_class, open_row);
  gtk_widget_class_install_action(widget_class, "manual.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "manual.search", NULL, start_search);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "manual.search", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void sl_manual_window_init(SlManualWindow *self) {
  self->history = g_array_new(FALSE, FALSE, sizeof(Passage));
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "manual.back", FALSE);
}

#include "app/window/workspace/page-window.h"

#include "core/i18n.h"

struct _SlPageWindow {
  AdwWindow parent;
  GtkWindow *owner;
  SlSelection *selection;
  const SlPage *page;
  SlPageStack *stack;
  AdwWindowTitle *title;
  GtkBox *body;
};

G_DEFINE_FINAL_TYPE(SlPageWindow, sl_page_window, ADW_TYPE_WINDOW)

typedef struct {
  GtkWindow *owner;
  SlDocument *document;
  GActionGroup *actions;
} Family;

static const char family_key[] = "page-windows";

static GtkApplication *application(void) {
  return GTK_APPLICATION(g_application_get_default());
}

static GtkWindow *find(SlSelection *selection, const SlPage *page) {
  for (GList *link = gtk_application_get_windows(application()); link; link = link->next) {
    SlPageWindow *window = link->data;
    if (SL_IS_PAGE_WINDOW(window) && window->selection == selection && window->page == page)
      return link->data;
  }
  return NULL;
}

static void keep_size(SlPageWindow *self) {
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  sl_layout_set_size(self->selection, self->page, width, height);
}

static void show_title(SlPageWindow *self) {
  const char *trace = gtk_window_get_title(self->owner);
  g_autofree char *title = g_strdup_printf("%s – %s", _(self->page->title), trace);
  gtk_window_set_title(GTK_WINDOW(self), title);
  g_object_set(self->title, "title", _(self->page->title), "subtitle", trace, NULL);
}

static void open_window(const Family *family, const SlPage *page) {
  SlPageWindow *self = g_object_new(SL_TYPE_PAGE_WINDOW, "application", application(), NULL);
  self->owner = family->owner;
  self->selection = g_object_ref(sl_document_selection(family->document));
  self->page = page;
  gtk_widget_insert_action_group(GTK_WIDGET(self), "win", G_ACTION_GROUP(family->owner));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", family->actions);
  int width, height;
  sl_layout_get_size(self->selection, page, &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), width, height);
  self->stack = sl_page_stack_new(family->document, SL_SPOT_APART, page);
  gtk_box_append(self->body, GTK_WIDGET(self->stack));
  show_title(self);
  g_signal_connect_object(self->owner, "notify::title", G_CALLBACK(show_title), self, G_CONNECT_SWAPPED);
  g_signal_connect(self, "notify::default-width", G_CALLBACK(keep_size), NULL);
  g_signal_connect(self, "notify::default-height", G_CALLBACK(keep_size), NULL);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->stack));
}

/* GTK may keep a window alive for a while, and it must not hold on to the trace's window meanwhile. */
static void close_window(GtkWindow *window) {
  SlPageWindow *self = SL_PAGE_WINDOW(window);
  g_signal_handlers_disconnect_by_data(self->owner, self);
  g_signal_handlers_disconnect_by_func(self, keep_size, NULL);
  gtk_window_set_focus(window, NULL);
  gtk_box_remove(self->body, GTK_WIDGET(g_steal_pointer(&self->stack)));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "win", NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", NULL);
  gtk_window_set_application(window, NULL);
  gtk_window_destroy(window);
}

static void follow_layout(SlSelection *selection, guint aspects) {
  for (const SlPage *page = sl_pages; (aspects & SL_ASPECT_OPTIONS) && page->name; page++) {
    GtkWindow *window = find(selection, page);
    gboolean is_wanted = sl_layout_has(selection, SL_SPOT_APART, page);
    if (is_wanted && !window)
      open_window(g_object_get_data(G_OBJECT(selection), family_key), page);
    else if (window && !is_wanted)
      close_window(window);
  }
}

void sl_page_windows_follow(GtkApplicationWindow *owner, SlDocument *document, GActionGroup *actions) {
  SlSelection *selection = sl_document_selection(document);
  Family family = {GTK_WINDOW(owner), document, actions};
  g_object_set_data_full(G_OBJECT(selection), family_key, g_memdup2(&family, sizeof family), g_free);
  g_signal_connect(selection, "changed", G_CALLBACK(follow_layout), NULL);
  follow_layout(selection, SL_ASPECT_OPTIONS);
}

void sl_page_windows_drop(SlSelection *selection) {
  g_signal_handlers_disconnect_by_func(selection, follow_layout, NULL);
  for (const SlPage *page = sl_pages; page->name; page++)
    if (find(selection, page))
      close_window(find(selection, page));
}

void sl_page_window_present(SlSelection *selection, const SlPage *page) {
  if (find(selection, page))
    gtk_window_present(find(selection, page));
}

SlPageWindow *sl_page_window_in_use(void) {
  GtkWindow *window = gtk_application_get_active_window(application());
  /* A new window counts as the application's active one even where the desktop has not given it the keyboard.
   */
  return SL_IS_PAGE_WINDOW(window) && !gtk_window_is_active(SL_PAGE_WINDOW(window)->owner)
             ? SL_PAGE_WINDOW(window)
             : NULL;
}

GtkWindow *sl_page_window_owner(SlPageWindow *self) {
  return self->owner;
}

const SlPage *sl_page_window_page(SlPageWindow *self) {
  return self->page;
}

SlViewPane *sl_page_window_pane(SlPageWindow *self) {
  return sl_page_stack_pane(self->stack);
}

static gboolean sl_page_window_close_request(GtkWindow *window) {
  g_autoptr(SlPageWindow) self = g_object_ref(SL_PAGE_WINDOW(window));
  sl_layout_remove(self->selection, SL_SPOT_APART, self->page);
  return TRUE;
}

static void sl_page_window_finalize(GObject *object) {
  g_object_unref(SL_PAGE_WINDOW(object)->selection);
  G_OBJECT_CLASS(sl_page_window_parent_class)->finalize(object);
}

static void sl_page_window_class_init(SlPageWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = sl_page_window_finalize;
  GTK_WINDOW_CLASS(klass)->close_request = sl_page_window_close_request;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/page-window.ui");
  gtk_widget_class_bind_template_child(widget_class, SlPageWindow, title);
  gtk_widget_class_bind_template_child(widget_class, SlPageWindow, body);
}

static void sl_page_window_init(SlPageWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

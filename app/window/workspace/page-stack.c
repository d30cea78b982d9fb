#include "app/window/workspace/page-stack.h"

#include "app/window/header/runs-button.h"
#include "app/window/workspace/view-switcher.h"
#include "views/catalog.h"
#include "views/widgets/controls/tab-order.h"

struct _SlPageStack {
  AdwBin parent;
  SlDocument *document;
  SlSpot spot;
  const SlPage *own_page;
  GtkStack *stack;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE(SlPageStack, sl_page_stack, ADW_TYPE_BIN)

static GtkWidget *new_pane(SlPageStack *self, const SlPage *page, const SlPaneSpec *spec) {
  SlSelection *selection = sl_document_selection(self->document);
  SlViewPane *pane = sl_view_pane_new(selection, spec);
  if (sl_view_find(spec->view)->compares_runs)
    sl_view_pane_prepend_control(pane, sl_runs_button_new(self->document));
  if (page->panes[1].view)
    sl_view_pane_prepend_control(pane, sl_view_switcher_new(selection, self->spot, page, spec));
  return GTK_WIDGET(pane);
}

static void show_page(SlPageStack *self, const SlPage *page) {
  const SlPaneSpec *spec = sl_layout_pane(sl_document_selection(self->document), self->spot, page);
  g_autofree char *name = g_strjoin("/", page->name, spec->view, NULL);
  if (!gtk_stack_get_child_by_name(self->stack, name))
    gtk_stack_add_named(
        self->stack, page->new_widget ? page->new_widget(self->document) : new_pane(self, page, spec), name);
  gtk_stack_set_visible_child_name(self->stack, name);
}

static void follow_layout(SlPageStack *self, guint aspects) {
  if (!self->document || !(aspects & (SL_ASPECT_OPTIONS | SL_ASPECT_TRACE)))
    return;
  SlSelection *selection = sl_document_selection(self->document);
  const SlPage *page = self->own_page ? self->own_page : sl_layout_page(selection, self->spot);
  if (page)
    show_page(self, page);
  /* Two pages must not push the window beyond the screen. */
  gboolean shares_width = !self->own_page && sl_layout_page(selection, SL_SPOT_BESIDE);
  gtk_scrolled_window_set_policy(self->scroller, shares_width ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER,
                                 GTK_POLICY_NEVER);
}

SlPageStack *sl_page_stack_new(SlDocument *document, SlSpot spot, const SlPage *page) {
  SlPageStack *self = g_object_new(SL_TYPE_PAGE_STACK, "vexpand", TRUE, NULL);
  self->document = g_object_ref(document);
  self->spot = spot;
  self->own_page = page;
  g_signal_connect_object(sl_document_selection(document), "changed", G_CALLBACK(follow_layout), self,
                          G_CONNECT_SWAPPED);
  follow_layout(self, SL_ASPECT_OPTIONS);
  return self;
}

SlViewPane *sl_page_stack_pane(SlPageStack *self) {
  GtkWidget *content = gtk_stack_get_visible_child(self->stack);
  return SL_IS_VIEW_PANE(content) ? SL_VIEW_PANE(content) : NULL;
}

/* A table that has no rows yet takes the focus from the first control once they come. */
static gboolean sl_page_stack_grab_focus(GtkWidget *widget) {
  GtkWidget *content = gtk_stack_get_visible_child(SL_PAGE_STACK(widget)->stack);
  if (!content)
    return FALSE;
  gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
  gboolean has_control = gtk_widget_child_focus(content, GTK_DIR_TAB_FORWARD);
  return (SL_IS_VIEW_PANE(content) && gtk_widget_grab_focus(content)) || has_control;
}

static void sl_page_stack_dispose(GObject *object) {
  g_clear_object(&SL_PAGE_STACK(object)->document);
  G_OBJECT_CLASS(sl_page_stack_parent_class)->dispose(object);
}

static void sl_page_stack_class_init(SlPageStackClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_page_stack_dispose;
  GTK_WIDGET_CLASS(klass)->grab_focus = sl_page_stack_grab_focus;
  GTK_WIDGET_CLASS(klass)->focus = sl_focus_children;
}

static void sl_page_stack_init(SlPageStack *self) {
  self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", self->stack, "scroll-to-focus", TRUE, NULL);
  self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "focusable", FALSE, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
}

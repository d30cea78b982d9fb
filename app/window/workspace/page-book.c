#include "app/window/workspace/page-book.h"

#include "analysis/cores/cores.h"
#include "analysis/timeline/counter-columns.h"
#include "app/window/header/runs-button.h"
#include "app/window/workspace/pages.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/widgets/controls/option-control.h"

enum { MOST_VIEW_BUTTONS = 3 };

/* The selection keeps the view that each page shows under the page's name. */
static const char views_scope[] = "pages";

struct _SlPageBook {
  AdwBin parent;
  SlDocument *document;
  GtkNotebook *notebook;
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE(SlPageBook, sl_page_book, ADW_TYPE_BIN)

void sl_show_view(SlSelection *selection, const char *view) {
  const SlPage *page;
  if (!sl_pages_find(view, &page))
    return;
  sl_selection_set_option(selection, views_scope, page->name, view);
  sl_selection_set_option(selection, SL_SCOPE_WINDOW, "page", page->name);
}

static GtkWidget *new_view_list(SlSelection *selection, const SlPage *page) {
  GArray *choices = g_array_new(TRUE, FALSE, sizeof(SlChoice));
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++) {
    SlChoice choice = {pane->view, sl_view_find(pane->view)->title};
    g_array_append_val(choices, choice);
  }
  SlOptionSpec *spec = g_new(SlOptionSpec, 1);
  *spec = (SlOptionSpec){page->name, N_("View"), N_("The views on this page"), SL_OPTION_CHOICE,
                         (const SlChoice *)choices->data};
  GtkWidget *switcher = sl_option_control_new(selection, views_scope, spec);
  g_object_set_data_full(G_OBJECT(switcher), "spec", spec, g_free);
  g_object_set_data_full(G_OBJECT(switcher), "choices", choices, (GDestroyNotify)g_array_unref);
  return switcher;
}

static void switch_view(GtkWidget *button, SlSelection *selection) {
  if (GTK_IS_TOGGLE_BUTTON(button))
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
  sl_show_view(selection, g_object_get_data(G_OBJECT(button), "view"));
}

/* Each pane has buttons of its own, so the one that is pressed in never changes. */
static GtkWidget *new_view_buttons(SlSelection *selection, const SlPage *page, const SlPaneSpec *shown) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(box, "linked");
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++) {
    const SlView *view = sl_view_find(pane->view);
    GtkWidget *button =
        pane == shown ? g_object_new(GTK_TYPE_TOGGLE_BUTTON, "active", TRUE, NULL) : gtk_button_new();
    g_object_set(button, "label", _(view->title), "tooltip-text", _(view->summary), NULL);
    g_object_set_data(G_OBJECT(button), "view", (gpointer)view->name);
    g_signal_connect(button, "clicked", G_CALLBACK(switch_view), selection);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

static GtkWidget *new_view_switcher(SlSelection *selection, const SlPage *page, const SlPaneSpec *shown) {
  guint n_views = 0;
  while (page->panes[n_views].view)
    n_views++;
  GtkWidget *switcher = n_views <= MOST_VIEW_BUTTONS ? new_view_buttons(selection, page, shown)
                                                     : new_view_list(selection, page);
  g_object_set(switcher, "name", "view-switcher", "margin-end", 6, NULL);
  return switcher;
}

static const SlPaneSpec *chosen_pane(SlSelection *selection, const SlPage *page) {
  const char *view = sl_options_get(sl_selection_options(selection, views_scope), page->name);
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++)
    if (g_strcmp0(pane->view, view) == 0)
      return pane;
  return page->panes;
}

static guint chosen_page(SlSelection *selection) {
  const char *name = sl_options_get(sl_selection_options(selection, SL_SCOPE_WINDOW), "page");
  const SlTrace *trace = sl_selection_trace(selection);
  if (!name && trace && trace->n_paths <= 1)
    name = trace->definitions->counters->len > 0 ? "counters" : "variables";
  for (guint i = 0; sl_pages[i].name; i++)
    if (g_strcmp0(sl_pages[i].name, name) == 0)
      return i;
  return 0;
}

static void show_pane(SlPageBook *self, const SlPage *page, GtkStack *stack) {
  SlSelection *selection = sl_document_selection(self->document);
  const SlPaneSpec *spec = chosen_pane(selection, page);
  if (!gtk_stack_get_child_by_name(stack, spec->view)) {
    SlViewPane *pane = sl_view_pane_new(selection, spec);
    if (sl_view_find(spec->view)->compares_runs)
      sl_view_pane_prepend_control(pane, sl_runs_button_new(self->document));
    if (page->panes[1].view)
      sl_view_pane_prepend_control(pane, new_view_switcher(selection, page, spec));
    gtk_stack_add_named(stack, GTK_WIDGET(pane), spec->view);
  }
  gtk_stack_set_visible_child_name(stack, spec->view);
}

static void follow_selection(SlPageBook *self) {
  guint index = chosen_page(sl_document_selection(self->document));
  const SlPage *page = &sl_pages[index];
  GtkStack *stack = GTK_STACK(gtk_notebook_get_nth_page(self->notebook, (int)index));
  if (!page->new_widget)
    show_pane(self, page, stack);
  else if (!gtk_stack_get_visible_child(stack))
    gtk_stack_add_child(stack, page->new_widget(self->document));
  /* GTK's notebook cannot turn its page outside a window. */
  if (!gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  self->is_following = TRUE;
  gtk_notebook_set_current_page(self->notebook, (int)index);
  self->is_following = FALSE;
}

static void on_selection_changed(SlPageBook *self, guint aspects) {
  if (aspects & (SL_ASPECT_OPTIONS | SL_ASPECT_TRACE))
    follow_selection(self);
}

static void on_switched(SlPageBook *self, GtkWidget *page, guint index) {
  if (self->document && !self->is_following)
    sl_selection_set_option(sl_document_selection(self->document), SL_SCOPE_WINDOW, "page",
                            sl_pages[index].name);
}

static void start_at_cores(SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  if (trace && trace->n_paths <= 1 && sl_trace_find_counter(trace, SL_CORE_LOAD_COUNTER) != SL_NONE &&
      !sl_options_get(sl_selection_options(selection, views_scope), "counters"))
    sl_selection_set_option(selection, views_scope, "counters", "cores");
}

SlPageBook *sl_page_book_new(SlDocument *document) {
  start_at_cores(sl_document_selection(document));
  SlPageBook *self = g_object_new(SL_TYPE_PAGE_BOOK, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(self->notebook, "switch-page", G_CALLBACK(on_switched), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(sl_document_selection(document), "changed", G_CALLBACK(on_selection_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static GtkWidget *shown_content(SlPageBook *self) {
  GtkWidget *stack = gtk_notebook_get_nth_page(self->notebook, gtk_notebook_get_current_page(self->notebook));
  return gtk_stack_get_visible_child(GTK_STACK(stack));
}

SlViewPane *sl_page_book_pane(SlPageBook *self) {
  return SL_IS_VIEW_PANE(shown_content(self)) ? SL_VIEW_PANE(shown_content(self)) : NULL;
}

void sl_page_book_turn(SlPageBook *self, guint index) {
  if (index >= (guint)gtk_notebook_get_n_pages(self->notebook))
    return;
  gtk_notebook_set_current_page(self->notebook, (int)index);
  gtk_widget_grab_focus(GTK_WIDGET(self->notebook));
  gtk_widget_grab_focus(shown_content(self));
}

void sl_page_book_turn_by(SlPageBook *self, int step) {
  int n_pages = gtk_notebook_get_n_pages(self->notebook);
  sl_page_book_turn(self,
                    (guint)((gtk_notebook_get_current_page(self->notebook) + step + n_pages) % n_pages));
}

static void sl_page_book_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(sl_page_book_parent_class)->root(widget);
  follow_selection(SL_PAGE_BOOK(widget));
}

static void sl_page_book_dispose(GObject *object) {
  g_clear_object(&SL_PAGE_BOOK(object)->document);
  G_OBJECT_CLASS(sl_page_book_parent_class)->dispose(object);
}

static void sl_page_book_class_init(SlPageBookClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = sl_page_book_dispose;
  GTK_WIDGET_CLASS(klass)->root = sl_page_book_root;
}

static void sl_page_book_init(SlPageBook *self) {
  self->notebook = g_object_new(GTK_TYPE_NOTEBOOK, "scrollable", TRUE, "show-border", FALSE, NULL);
  for (const SlPage *page = sl_pages; page->name; page++)
    gtk_notebook_append_page(self->notebook, g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, NULL),
                             gtk_label_new(_(page->title)));
  GtkWidget *enlarge = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-fullscreen-symbolic",
                                    "action-name", "view.pages-only", "has-frame", FALSE, "tooltip-text",
                                    _("Give the pages the whole window"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(enlarge), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Pages only"), -1);
  gtk_notebook_set_action_widget(self->notebook, enlarge, GTK_PACK_END);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->notebook));
}

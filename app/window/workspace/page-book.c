#include "app/window/workspace/page-book.h"

#include "analysis/cores/cores.h"
#include "analysis/timeline/counter-columns.h"
#include "app/window/workspace/divider.h"
#include "app/window/workspace/whereabouts.h"
#include "core/i18n.h"

enum { DEFAULT_TABS_PERCENT = 50 };

struct _SlPageBook {
  AdwBin parent;
  SlSelection *selection;
  GtkNotebook *tabs; /* Its pages are empty, so that it spans both spots. */
  GtkDropDown *chooser;
  SlDivider *divider;
  GtkBox *first, *beside;
  GtkWidget *last_used;
  SlPageStack *stacks[SL_SPOT_BESIDE + 1];
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE(SlPageBook, sl_page_book, ADW_TYPE_BIN)

static void follow_layout(SlPageBook *self, guint aspects) {
  /* GTK's notebook cannot turn its page outside a window. */
  if (!(aspects & (SL_ASPECT_OPTIONS | SL_ASPECT_TRACE)) || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  const SlPage *beside = sl_layout_page(self->selection, SL_SPOT_BESIDE);
  self->is_following = TRUE;
  gtk_notebook_set_current_page(self->tabs, (int)(sl_layout_page(self->selection, SL_SPOT_TABS) - sl_pages));
  if (beside)
    gtk_drop_down_set_selected(self->chooser, (guint)(beside - sl_pages));
  gtk_widget_set_visible(GTK_WIDGET(self->beside), beside != NULL);
  self->is_following = FALSE;
}

static void on_switched(SlPageBook *self, GtkWidget *page, guint index) {
  if (!self->selection || self->is_following)
    return;
  self->last_used = GTK_WIDGET(self->first);
  sl_layout_put(self->selection, SL_SPOT_TABS, &sl_pages[index]);
}

static void on_chosen(SlPageBook *self) {
  if (self->selection && !self->is_following)
    sl_layout_put(self->selection, SL_SPOT_BESIDE, &sl_pages[gtk_drop_down_get_selected(self->chooser)]);
}

static void start_at_cores(SlSelection *selection) {
  const SlTrace *trace = sl_selection_trace(selection);
  const char *scope = sl_layout_views_scope(SL_SPOT_TABS);
  if (trace && trace->n_paths <= 1 && sl_trace_find_counter(trace, SL_CORE_LOAD_COUNTER) != SL_NONE &&
      !sl_options_get(sl_selection_options(selection, scope), "counters"))
    sl_selection_set_option(selection, scope, "counters", "cores");
}

SlPageBook *sl_page_book_new(SlDocument *document) {
  start_at_cores(sl_document_selection(document));
  SlPageBook *self = g_object_new(SL_TYPE_PAGE_BOOK, NULL);
  self->selection = g_object_ref(sl_document_selection(document));
  for (SlSpot spot = SL_SPOT_TABS; spot <= SL_SPOT_BESIDE; spot++) {
    GtkBox *box = spot == SL_SPOT_TABS ? self->first : self->beside;
    self->stacks[spot] = sl_page_stack_new(document, spot, NULL);
    gtk_box_append(box, GTK_WIDGET(self->stacks[spot]));
    sl_note_whereabouts(GTK_WIDGET(box), &self->last_used);
  }
  sl_divider_follow(self->divider, self->selection, "tabs-percent", DEFAULT_TABS_PERCENT);
  g_signal_connect_object(self->tabs, "switch-page", G_CALLBACK(on_switched), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(self->chooser, "notify::selected", G_CALLBACK(on_chosen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "changed", G_CALLBACK(follow_layout), self, G_CONNECT_SWAPPED);
  return self;
}

SlSpot sl_page_book_spot(SlPageBook *self) {
  return self->last_used == GTK_WIDGET(self->beside) && gtk_widget_get_visible(self->last_used)
             ? SL_SPOT_BESIDE
             : SL_SPOT_TABS;
}

SlViewPane *sl_page_book_pane(SlPageBook *self) {
  return sl_page_stack_pane(self->stacks[sl_page_book_spot(self)]);
}

void sl_page_book_focus(SlPageBook *self, SlSpot spot) {
  if (sl_layout_page(self->selection, spot) && !gtk_widget_grab_focus(GTK_WIDGET(self->stacks[spot])))
    gtk_widget_grab_focus(GTK_WIDGET(self->tabs));
}

void sl_page_book_turn(SlPageBook *self, guint index) {
  if (index >= (guint)gtk_notebook_get_n_pages(self->tabs))
    return;
  sl_layout_put(self->selection, SL_SPOT_TABS, &sl_pages[index]);
  sl_page_book_focus(self, SL_SPOT_TABS);
}

void sl_page_book_turn_by(SlPageBook *self, int step) {
  SlSpot spot = sl_page_book_spot(self);
  int n_pages = gtk_notebook_get_n_pages(self->tabs);
  sl_layout_put(self->selection, spot,
                &sl_pages[(sl_layout_page(self->selection, spot) - sl_pages + step + n_pages) % n_pages]);
  sl_page_book_focus(self, spot);
}

void sl_page_book_move_divider(SlPageBook *self, int percent) {
  sl_divider_move(self->divider, percent);
}

static void sl_page_book_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(sl_page_book_parent_class)->root(widget);
  follow_layout(SL_PAGE_BOOK(widget), SL_ASPECT_OPTIONS);
}

static void sl_page_book_dispose(GObject *object) {
  g_clear_object(&SL_PAGE_BOOK(object)->selection);
  G_OBJECT_CLASS(sl_page_book_parent_class)->dispose(object);
}

static void sl_page_book_class_init(SlPageBookClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = sl_page_book_dispose;
  widget_class->root = sl_page_book_root;
  g_type_ensure(SL_TYPE_DIVIDER);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/slackline/Slackline/ui/page-book.ui");
  gtk_widget_class_bind_template_child(widget_class, SlPageBook, tabs);
  gtk_widget_class_bind_template_child(widget_class, SlPageBook, chooser);
  gtk_widget_class_bind_template_child(widget_class, SlPageBook, divider);
  gtk_widget_class_bind_template_child(widget_class, SlPageBook, first);
  gtk_widget_class_bind_template_child(widget_class, SlPageBook, beside);
}

static void sl_page_book_init(SlPageBook *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const SlPage *page = sl_pages; page->name; page++) {
    gtk_notebook_append_page(self->tabs, adw_bin_new(), gtk_label_new(_(page->title)));
    gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(self->chooser)), _(page->title));
  }
}

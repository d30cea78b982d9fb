#include "app/window/workspace/view-switcher.h"

#include "core/i18n.h"
#include "views/catalog.h"
#include "views/widgets/controls/option-control.h"

enum { MOST_VIEW_BUTTONS = 3 };

static GtkWidget *new_view_list(SlSelection *selection, const char *scope, const SlPage *page) {
  GArray *choices = g_array_new(TRUE, FALSE, sizeof(SlChoice));
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++) {
    SlChoice choice = {pane->view, sl_view_find(pane->view)->title};
    g_array_append_val(choices, choice);
  }
  SlOptionSpec *spec = g_new(SlOptionSpec, 1);
  *spec = (SlOptionSpec){page->name, N_("View"), N_("The views on this page"), SL_OPTION_CHOICE,
                         (const SlChoice *)choices->data};
  GtkWidget *switcher = sl_option_control_new(selection, scope, spec);
  g_object_set_data_full(G_OBJECT(switcher), "spec", spec, g_free);
  g_object_set_data_full(G_OBJECT(switcher), "choices", choices, (GDestroyNotify)g_array_unref);
  return switcher;
}

static void switch_view(GtkWidget *button, SlSelection *selection) {
  if (GTK_IS_TOGGLE_BUTTON(button))
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
  const char *view = g_object_get_data(G_OBJECT(button), "view");
  const SlPage *page;
  sl_pages_find(view, &page);
  sl_selection_set_option(selection, g_object_get_data(G_OBJECT(button), "scope"), page->name, view);
}

/* Each pane has buttons of its own, so the one that is pressed in never changes. */
static GtkWidget *new_view_buttons(SlSelection *selection, const char *scope, const SlPage *page,
                                   const SlPaneSpec *shown) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class(box, "linked");
  for (const SlPaneSpec *pane = page->panes; pane->view; pane++) {
    const SlView *view = sl_view_find(pane->view);
    GtkWidget *button =
        pane == shown ? g_object_new(GTK_TYPE_TOGGLE_BUTTON, "active", TRUE, NULL) : gtk_button_new();
    g_object_set(button, "label", _(view->title), "tooltip-text", _(view->summary), NULL);
    g_object_set_data(G_OBJECT(button), "view", (gpointer)view->name);
    g_object_set_data(G_OBJECT(button), "scope", (gpointer)scope);
    g_signal_connect(button, "clicked", G_CALLBACK(switch_view), selection);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

/* Half the width has no room for the buttons and the view's options. */
static void fit_to_layout(GtkWidget *switcher, guint aspects, SlSelection *selection) {
  gboolean is_narrow = sl_layout_page(selection, SL_SPOT_BESIDE) != NULL;
  gtk_widget_set_visible(gtk_widget_get_first_child(switcher), !is_narrow);
  gtk_widget_set_visible(gtk_widget_get_last_child(switcher), is_narrow);
}

GtkWidget *sl_view_switcher_new(SlSelection *selection, SlSpot spot, const SlPage *page,
                                const SlPaneSpec *shown) {
  const char *scope = sl_layout_views_scope(spot);
  guint n_views = 0;
  while (page->panes[n_views].view)
    n_views++;
  GtkWidget *switcher = n_views <= MOST_VIEW_BUTTONS ? new_view_buttons(selection, scope, page, shown)
                                                     : new_view_list(selection, scope, page);
  if (n_views <= MOST_VIEW_BUTTONS && spot != SL_SPOT_APART) {
    GtkWidget *both = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(both), switcher);
    gtk_box_append(GTK_BOX(both), new_view_list(selection, scope, page));
    g_signal_connect_object(selection, "changed", G_CALLBACK(fit_to_layout), both, G_CONNECT_SWAPPED);
    fit_to_layout(both, SL_ASPECT_OPTIONS, selection);
    switcher = both;
  }
  g_object_set(switcher, "name", "view-switcher", "margin-end", 6, NULL);
  return switcher;
}

#include "app/window/focus-return.h"

#include <gtk/gtk.h>

typedef struct {
  GtkWindow *window;
  /* All weak. */
  GtkWidget *last;            /* The last to have the focus outside popovers. */
  GtkWidget *before, *opener; /* Of the last popover: who had the focus, and what it hangs from. */
  guint check;
} Trail;

static const char trail_key[] = "focus-trail";

static void free_trail(gpointer data) {
  Trail *trail = data;
  g_clear_weak_pointer(&trail->last);
  g_clear_weak_pointer(&trail->before);
  g_clear_weak_pointer(&trail->opener);
  g_clear_handle_id(&trail->check, g_source_remove);
  g_free(trail);
}

static GtkWidget *outermost_popover(GtkWidget *widget) {
  GtkWidget *popover = NULL;
  for (; widget; widget = gtk_widget_get_parent(widget))
    if (GTK_IS_POPOVER(widget))
      popover = widget;
  return popover;
}

static gboolean give_focus(GtkWidget *widget) {
  return widget && gtk_widget_get_mapped(widget) && gtk_widget_grab_focus(widget);
}

/* Where the menu's action has put the focus somewhere, it stays. */
static gboolean return_focus(gpointer data) {
  Trail *trail = data;
  trail->check = 0;
  GtkWidget *focus = gtk_window_get_focus(trail->window);
  gboolean is_lost = !focus || !gtk_widget_get_mapped(focus);
  gboolean is_on_button = !is_lost && !outermost_popover(focus) && GTK_IS_MENU_BUTTON(trail->opener) &&
                          gtk_widget_is_ancestor(focus, trail->opener);
  if ((is_lost || is_on_button) && !give_focus(trail->before) && !give_focus(trail->opener))
    gtk_window_set_focus(trail->window, NULL);
  return G_SOURCE_REMOVE;
}

static void on_popover_gone(GtkWindow *window) {
  Trail *trail = g_object_get_data(G_OBJECT(window), trail_key);
  /* Before the next key, and after the menu's action. */
  if (trail && !trail->check)
    trail->check = g_idle_add_full(G_PRIORITY_HIGH, return_focus, trail, NULL);
}

static gboolean is_clicked_menu_button(GtkWidget *focus) {
  return gtk_widget_get_ancestor(focus, GTK_TYPE_MENU_BUTTON) &&
         (gtk_widget_get_state_flags(focus) & GTK_STATE_FLAG_PRELIGHT);
}

static void on_focus_moved(GtkWindow *window) {
  Trail *trail = g_object_get_data(G_OBJECT(window), trail_key);
  GtkWidget *focus = gtk_window_get_focus(window), *popover = outermost_popover(focus);
  if (!trail || !focus)
    return;
  if (popover) {
    g_set_weak_pointer(&trail->before, trail->last);
    g_set_weak_pointer(&trail->opener, gtk_widget_get_parent(popover));
    if (!g_signal_handler_find(popover, G_SIGNAL_MATCH_FUNC | G_SIGNAL_MATCH_DATA, 0, 0, NULL,
                               on_popover_gone, window))
      g_signal_connect_object(popover, "unmap", G_CALLBACK(on_popover_gone), window, G_CONNECT_SWAPPED);
    /* A menu that has closed takes the focus once more, as it turns back from a submenu. */
    if (!gtk_widget_get_mapped(popover))
      on_popover_gone(window);
  } else if (!is_clicked_menu_button(focus)) {
    g_set_weak_pointer(&trail->last, focus);
    /* Newer versions of GTK take the focus to the button even after the menu has handed it on. */
    if (trail->opener && !gtk_widget_is_ancestor(focus, trail->opener))
      g_set_weak_pointer(&trail->before, focus);
  }
}

static void forget_trail(GObject *window) {
  g_object_set_data(window, trail_key, NULL);
}

static void watch_new_windows(GListModel *windows, guint position, guint n_removed, guint n_added) {
  for (guint i = position; i < position + n_added; i++) {
    g_autoptr(GObject) window = g_list_model_get_item(windows, i);
    g_object_set_data_full(window, trail_key, g_memdup2(&(Trail){GTK_WINDOW(window)}, sizeof(Trail)),
                           free_trail);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    g_signal_connect(window, "destroy", G_CALLBACK(forget_trail), NULL);
  }
}

void sl_return_focus_after_popovers(void) {
  g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(watch_new_windows), NULL);
}

#include "app/window/workspace/whereabouts.h"

static void note(GtkEventController *controller, GtkWidget **last_used) {
  *last_used = gtk_event_controller_get_widget(controller);
}

static void on_pressed(GtkEventController *click, int n_presses, double x, double y, GtkWidget **last_used) {
  note(click, last_used);
}

void sl_note_whereabouts(GtkWidget *part, GtkWidget **last_used) {
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect(focus, "enter", G_CALLBACK(note), last_used);
  gtk_widget_add_controller(part, focus);
  GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
  gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
  g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), last_used);
  gtk_widget_add_controller(part, click);
}

/* The screen that the tests' windows appear on. Its programs end with this process. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  /* Returns once GTK can connect. `folder` takes settings and sockets. */
  void (*start)(const char *folder);
  /* Returns once it has mapped, moved and focused what it was asked to so far. */
  void (*catch_up)(void);
  void (*activate)(GtkWindow *window);
  void (*move_pointer)(GdkSurface *surface, double x, double y);
} TestDesktop;

extern const TestDesktop test_openbox, test_weston;

/* Weston if SLACKLINE_TEST_DESKTOP is "wayland", and otherwise Openbox. */
const TestDesktop *test_desktop(void);

/* For those two. */
/* Waits for the first line that the program prints, and returns it. */
char *test_start_program(const char *const *arguments);
/* Sets DISPLAY. `screen` is such as "800x600x24". */
void test_start_x_server(const char *screen);
/* Returns the path. */
char *test_write_settings(const char *folder, const char *text);
/* The main loop rests meanwhile, so that no timer runs out between two events. */
void test_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs the real window in this process, on a desktop of its own (desktop.h), and works it
 * with real input from xdotool. Warnings are fatal. Nothing here sleeps: each step waits for its condition,
 * and fails after a minute with a screenshot in the build folder. */
#pragma once

#include "app/window/application.h"

/* In place of g_test_init() and g_test_run(). A window is 1280 × 720. */
void test_window_init(int *argc, char ***argv);
int test_window_run(void);
/* In place of the latter, for a program that has no tests. */
void test_window_finish(void);
/* After each test, all windows are closed, and projects, preferences and scratch files are deleted. The test
 * fails if a selection still holds its trace then. */
void test_window_add(const char *path, GTestFunc test);

/* A window that shows the welcome page. */
SlWindow *test_window_new(void);
/* A window that shows `name`, below tests/traces or absolute, once it has settled. */
SlWindow *test_window_open(const char *name);
/* Closes it, and waits until its project is saved. */
void test_window_close(SlWindow *window);
SlSelection *test_selection(SlWindow *window);
const char *test_option(SlWindow *window, const char *view, const char *name);
/* The path of `name` in a folder for the test's own files. */
char *test_scratch_path(const char *name);
/* Returns the path. */
char *test_write_scratch(const char *name, const char *text);
char *test_read_text(const char *path);
char *test_clipboard_text(void);
GdkTexture *test_clipboard_image(void);
/* Of the table row in which test_find() finds `text`. */
gboolean test_is_row_selected(const char *text);
/* Fails unless each control on screen, at or below `widget`, has a name for screen readers. */
void test_assert_controls_are_named(GtkWidget *widget);

/* Runs the main loop until `condition` holds. */
#define test_wait_until(condition)                        \
  G_STMT_START {                                          \
    gint64 since_ = g_get_monotonic_time();               \
    while (!(condition))                                  \
      test_window_step(since_, G_STRLOC ": " #condition); \
  }                                                       \
  G_STMT_END
void test_window_step(gint64 since, const char *what);
/* Waits until no job runs and every window has drawn its present state. */
void test_settle(void);
/* While set, settling does not wait for jobs. */
void test_tolerate_jobs(gboolean tolerates);

/* Raises `window` and makes it the topmost, in place of the newest, until another opens or closes. */
void test_work_in(gpointer window);

/* A widget on screen whose name, tooltip or text is `text`, or, where that ends in "*", starts with the rest;
 * with another "*" in front, contains it. Table cells count. Only the topmost window and its popovers are
 * searched. NULL if there is none. */
GtkWidget *test_look_for(const char *text);
/* Waits for it. */
GtkWidget *test_find(const char *text);
/* The first widget of `type` on screen in the topmost window. Waits for it. */
gpointer test_find_type(GType type);

/* Each of these settles before and after. Positions are fractions of the widget's width and height. */
void test_click(const char *text);
void test_double_click(const char *text);
void test_click_at(GtkWidget *widget, double x, double y);
void test_double_click_at(GtkWidget *widget, double x, double y);
/* `gesture` is for xdotool, with the pointer at that place: "click 4", "keydown ctrl click 1 keyup ctrl". */
void test_point_and(GtkWidget *widget, double x, double y, const char *gesture);
void test_drag(GtkWidget *widget, double from_x, double from_y, double to_x, double to_y);
/* Moves there, and lets go of the button that test_point_and() has pressed. */
void test_drop_at(GtkWidget *widget, double x, double y);
/* Keys as xdotool names them, separated by spaces: "ctrl+e Tab Return". */
void test_press(const char *keys);
void test_type(const char *text);
/* Picks `item` in the drop-down list or the row of buttons that `text` finds. */
void test_choose(const char *text, const char *item);
/* Answers the file chooser that is opening. LeakSanitizer is then off for the test program. */
void test_choose_file(const char *path);

/* Wayland. The compositor is a window on an X server, where xdotool works it. */
#include "tests/window/desktop.h"

#include "tests/window/harness.h"

/* Weston puts windows where it likes, and they need room for their shadows. */
enum { WIDTH = 1440, HEIGHT = 880, FINEST_STEP = 40 };

static const char settings[] = "[core]\nidle-time=0\n"
                               "[keyboard]\nrepeat-rate=0\n"
                               "[input-method]\npath=\n"
                               "[shell]\npanel-position=none\nstartup-animation=none\nclose-animation=none\n";

static void start(const char *folder) {
  g_autofree char *screen = g_strdup_printf("%dx%dx24", WIDTH, HEIGHT),
                  *path = test_write_settings(folder, settings),
                  *width = g_strdup_printf("--width=%d", WIDTH),
                  *height = g_strdup_printf("--height=%d", HEIGHT);
  test_start_x_server(screen);
  g_setenv("XDG_RUNTIME_DIR", folder, TRUE);
  g_unsetenv("WAYLAND_DISPLAY");
  g_free(test_start_program((const char *const[]){"weston", "--backend=x11-backend.so", "--use-pixman", width,
                                                  height, "--socket=tests", "--config", path,
                                                  "--log=/dev/stdout", NULL}));
  g_autofree char *socket = g_build_filename(folder, "tests", NULL);
  test_wait_until(g_file_test(socket, G_FILE_TEST_EXISTS));
  test_xdotool("search --sync --onlyvisible --class Weston windowfocus");
  g_setenv("WAYLAND_DISPLAY", "tests", TRUE);
  g_setenv("GDK_BACKEND", "wayland", TRUE);
}

/* Each round trip is a turn of its loop, in which it also reads its input. */
static void catch_up(void) {
  gdk_display_sync(gdk_display_get_default());
}

/* A client cannot take the keyboard. Each further Tab goes a window deeper. */
static void activate(GtkWindow *window) {
  for (guint depth = 1; !gtk_window_is_active(window); depth++) {
    g_assert_cmpuint(depth, <, 10);
    test_xdotool("keydown super key --repeat %u Tab keyup super", depth);
    test_settle();
  }
}

static GdkSurface *surface_at(int x, int y, graphene_point_t *origin) {
  test_xdotool("mousemove %d %d", x, y);
  catch_up();
  catch_up();
  GdkDevice *pointer = gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default()));
  double inner_x = 0, inner_y = 0;
  GdkSurface *surface = gdk_device_get_surface_at_position(pointer, &inner_x, &inner_y);
  graphene_point_init(origin, (float)(x - inner_x), (float)(y - inner_y));
  return surface;
}

/* Nor is it told where its windows are, so the pointer feels for them, on ever finer grids. */
static graphene_point_t find_window(GdkSurface *surface) {
  graphene_point_t origin;
  for (int step = HEIGHT; step >= FINEST_STEP; step /= 2)
    for (int y = step / 2; y < HEIGHT; y += step)
      for (int x = step / 2; x < WIDTH; x += step)
        if (surface_at(x, y, &origin) == surface)
          return origin;
  g_error("The window is not on the screen");
}

static void move_pointer(GdkSurface *surface, double x, double y) {
  for (; GDK_IS_POPUP(surface); surface = gdk_popup_get_parent(GDK_POPUP(surface))) {
    x += gdk_popup_get_position_x(GDK_POPUP(surface));
    y += gdk_popup_get_position_y(GDK_POPUP(surface));
  }
  if (!g_object_get_data(G_OBJECT(surface), "origin")) {
    graphene_point_t found = find_window(surface);
    g_object_set_data_full(G_OBJECT(surface), "origin", g_memdup2(&found, sizeof found), g_free);
  }
  const graphene_point_t *origin = g_object_get_data(G_OBJECT(surface), "origin");
  test_xdotool("mousemove -- %.0f %.0f", origin->x + x, origin->y + y);
}

const TestDesktop test_weston = {start, catch_up, activate, move_pointer};

/* X11, under a window manager. */
#include "tests/window/desktop.h"

#include <gdk/x11/gdkx.h>

enum { PATIENCE_MS = 60000 };

static Display *connection;

/* With a binding, Openbox would keep that key from the program, or hold each click back for a while. */
static const char settings[] =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
    "<theme><animateIconify>no</animateIconify></theme><desktops><number>1</number></desktops>"
    "<keyboard/><mouse/>"
    "</openbox_config>";

static void start(const char *folder) {
  /* A pixel larger than the window: Openbox 3.6 takes one that covers the screen for full-screen, and crashes
   * on restacking it. */
  test_start_x_server("1281x721x24");
  g_autofree char *path = test_write_settings(folder, settings);
  g_free(test_start_program((const char *const[]){"openbox", "--sm-disable", "--config-file", path,
                                                  "--startup", "echo ready", NULL}));
  connection = XOpenDisplay(NULL);
  g_assert_nonnull(connection);
  g_setenv("GDK_BACKEND", "x11", TRUE);
}

/* It takes requests in order, and answers this one by setting a property. */
static void catch_up(void) {
  Window root = DefaultRootWindow(connection),
         asker = XCreateSimpleWindow(connection, root, 0, 0, 1, 1, 0, 0, 0);
  XSelectInput(connection, asker, PropertyChangeMask);
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = asker,
                              .message_type = XInternAtom(connection, "_NET_REQUEST_FRAME_EXTENTS", False),
                              .format = 32}};
  XSendEvent(connection, root, False, SubstructureRedirectMask | SubstructureNotifyMask, &event);
  GPollFD answers = {ConnectionNumber(connection), G_IO_IN};
  while (!XCheckTypedWindowEvent(connection, asker, PropertyNotify, &event))
    if (g_poll(&answers, 1, PATIENCE_MS) == 0)
      g_error("The window manager does not answer");
  XDestroyWindow(connection, asker);
}

static void activate(GtkWindow *window) {
  test_xdotool("windowactivate %lu", gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(window))));
}

static void move_pointer(GdkSurface *surface, double x, double y) {
  test_xdotool("mousemove --window %lu -- %.0f %.0f", gdk_x11_surface_get_xid(surface), x, y);
}

const TestDesktop test_openbox = {start, catch_up, activate, move_pointer};

#include "tests/window/desktop.h"

#include <X11/Xlib.h>
#include <gio/gio.h>
#include <sys/prctl.h>

enum { PATIENCE_MS = 60000 };

static GSubprocess *server, *window_manager;
static Display *connection;

/* With a binding, Openbox would keep that key from the program, or hold each click back for a while. */
static const char openbox_settings[] =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
    "<theme><animateIconify>no</animateIconify></theme><desktops><number>1</number></desktops>"
    "<keyboard/><mouse/>"
    "</openbox_config>";

static void end_with_parent(gpointer unused) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* Waits for the first line that the program prints, and returns it. */
static char *start(GSubprocess **process, const char *const *arguments) {
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
  g_autoptr(GError) error = NULL;
  *process = g_subprocess_launcher_spawnv(launcher, arguments, &error);
  g_assert_no_error(error);
  g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(*process));
  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(output), FALSE);
  char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
  g_assert_nonnull(line);
  return line;
}

void test_start_desktop(const char *folder) {
  /* The server picks a free display, so tests can run side by side. Its screen is a pixel larger than the
   * window: Openbox 3.6 takes one that covers the screen for full-screen, and crashes on restacking it. */
  g_autofree char *number =
      start(&server, (const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1281x721x24",
                                           "-nolisten", "tcp", "-noreset", "-r", NULL});
  g_autofree char *display = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", display, TRUE);

  g_autofree char *settings = g_build_filename(folder, "openbox.xml", NULL);
  g_assert_true(
      g_file_set_contents_full(settings, openbox_settings, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_free(start(&window_manager, (const char *const[]){"openbox", "--sm-disable", "--config-file", settings,
                                                      "--startup", "echo ready", NULL}));
  connection = XOpenDisplay(NULL);
  g_assert_nonnull(connection);
}

/* It takes requests in order, and answers this one by setting a property. */
void test_wait_for_window_manager(void) {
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

#include "tests/window/desktop.h"

#include <sys/prctl.h>

const TestDesktop *test_desktop(void) {
  return g_strcmp0(g_getenv("SLACKLINE_TEST_DESKTOP"), "wayland") == 0 ? &test_weston : &test_openbox;
}

static void end_with_parent(gpointer unused) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

char *test_start_program(const char *const *arguments) {
  static GSList *running;
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
  g_autoptr(GError) error = NULL;
  running = g_slist_prepend(running, g_subprocess_launcher_spawnv(launcher, arguments, &error));
  g_assert_no_error(error);
  g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(running->data));
  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(output), FALSE);
  char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
  g_assert_nonnull(line);
  return line;
}

/* The server picks a free display, so tests can run side by side. */
void test_start_x_server(const char *screen) {
  g_autofree char *number = test_start_program((const char *const[]){
      "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset", "-r", NULL});
  g_autofree char *display = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", display, TRUE);
}

char *test_write_settings(const char *folder, const char *text) {
  char *path = g_build_filename(folder, "desktop-settings", NULL);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

void test_xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *command = g_strconcat("xdotool ", words, NULL);
  g_autoptr(GError) error = NULL;
  int status;
  if (g_spawn_command_line_sync(command, NULL, NULL, &status, &error))
    g_spawn_check_wait_status(status, &error);
  g_assert_no_error(error);
}

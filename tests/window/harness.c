#include "tests/window/harness.h"

#include "app/window/document/project-queue.h"
#include "app/window/preferences.h"
#include "tests/support/traces.h"
#include "tests/window/desktop.h"

#include <locale.h>

enum { PATIENCE_S = 60, WAKE_INTERVAL_MS = 20 };

static AdwApplication *application;
static char *home;
static gboolean tolerates_jobs;
static GHashTable *living_selections;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib abandons its first table of quarks on purpose once it is full. It makes that table as it is loaded,
 * where no suppression can name it, so what libraries allocate before this program starts is not checked. */
__attribute__((section(".preinit_array"), used)) static void (*const before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void after_libraries(void) {
  __lsan_enable();
}
#endif

static void isolate(void) {
  static const char *const settings[][2] = {
      {"GDK_DEBUG", "gl-disable"},
      {"GDK_SCALE", "1"},
      {"GSK_RENDERER", "cairo"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GTK_A11Y", "test"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"GTK_IM_MODULE", "simple"},
      {"ADW_DISABLE_PORTAL", "1"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"LC_ALL", "C.UTF-8"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
    g_setenv(settings[i][0], settings[i][1], TRUE);
  home = g_dir_make_tmp("slackline-window-XXXXXX", NULL);
  g_assert_nonnull(home);
  g_setenv("XDG_DATA_HOME", home, TRUE);
  g_setenv("XDG_CONFIG_HOME", home, TRUE);
  g_setenv("XDG_CACHE_HOME", home, TRUE);
}

static gboolean keep_waking(gpointer unused) {
  return G_SOURCE_CONTINUE;
}

static void forget_selection(gpointer unused, GObject *selection) {
  g_hash_table_remove(living_selections, selection);
}

static gboolean note_selection(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                               gpointer unused) {
  if (g_hash_table_add(living_selections, g_value_get_object(values)))
    g_object_weak_ref(g_value_get_object(values), forget_selection, NULL);
  return TRUE;
}

static gboolean has_trace(gpointer selection, gpointer same, gpointer unused) {
  return sl_selection_trace(selection) != NULL;
}

static void watch_selections(void) {
  living_selections = g_hash_table_new(NULL, NULL);
  g_type_class_ref(SL_TYPE_SELECTION);
  g_signal_add_emission_hook(g_signal_lookup("changed", SL_TYPE_SELECTION), 0, note_selection, NULL, NULL);
}

static void reset_preferences(void) {
  static const char *const preferences[] = {"style", "window-maximised", "recent"};
  for (guint i = 0; i < G_N_ELEMENTS(preferences); i++)
    g_settings_reset(sl_preferences(), preferences[i]);
  g_settings_set(sl_preferences(), "window-size", "(ii)", 1280, 720);
}

void test_window_init(int *argc, char ***argv) {
  isolate();
  setlocale(LC_ALL, "");
  g_test_init(argc, argv, NULL);
  g_timeout_add(WAKE_INTERVAL_MS, keep_waking, NULL);
  test_desktop()->start(home);
  application = sl_application_new();
  g_application_set_default(G_APPLICATION(application));
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
               "gtk-recent-files-enabled", FALSE, NULL);
  reset_preferences();
  watch_selections();
}

static void remove_below_home(const char *name) {
  g_autofree char *path = g_build_filename(home, name, NULL);
  g_assert_true(g_spawn_sync(NULL, (char *[]){"rm", "-rf", path, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                             NULL, NULL, NULL, NULL));
}

static void close_windows(void) {
  g_autoptr(GList) windows = sl_trace_windows(GTK_APPLICATION(application));
  for (GList *link = windows; link; link = link->next)
    test_window_close(link->data);
}

void test_window_finish(void) {
  close_windows();
  remove_below_home("");
}

int test_window_run(void) {
  int status = g_test_run();
  test_window_finish();
  return status;
}

static void run_and_tidy(gconstpointer test) {
  ((GTestFunc)test)();
  close_windows();
  test_wait_until(!g_hash_table_find(living_selections, has_trace, NULL));
  reset_preferences();
  remove_below_home("slackline");
  remove_below_home("scratch");
}

void test_window_add(const char *path, GTestFunc test) {
  g_test_add_data_func(path, test, run_and_tidy);
}

char *test_scratch_path(const char *name) {
  g_autofree char *folder = g_build_filename(home, "scratch", NULL);
  g_mkdir_with_parents(folder, 0700);
  return g_build_filename(folder, name, NULL);
}

void test_window_step(gint64 since, const char *what) {
  g_main_context_iteration(NULL, TRUE);
  if (g_get_monotonic_time() - since < PATIENCE_S * G_TIME_SPAN_SECOND)
    return;
  g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "window-failure.png", NULL);
  g_spawn_sync(NULL, (char *[]){"import", "-window", "root", path, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
               NULL, NULL, NULL, NULL, NULL);
  g_error("Waited in vain for %s; with ImageMagick installed, the screen is in %s", what, path);
}

void test_tolerate_jobs(gboolean tolerates) {
  tolerates_jobs = tolerates;
}

static gboolean is_busy(void) {
  g_autoptr(GList) windows = sl_trace_windows(GTK_APPLICATION(application));
  for (GList *link = windows; link; link = link->next)
    if (!tolerates_jobs && sl_window_document(link->data) &&
        sl_job_list_oldest(sl_selection_jobs(test_selection(link->data)), NULL))
      return TRUE;
  return !sl_project_queue_is_empty();
}

static gboolean note_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer has_come) {
  *(gboolean *)has_come = TRUE;
  return G_SOURCE_REMOVE;
}

static void wait_for_frames(void) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    if (!gtk_widget_get_mapped(window))
      continue;
    gboolean has_come = FALSE;
    guint callback = gtk_widget_add_tick_callback(window, note_frame, &has_come, NULL);
    test_wait_until(has_come || !gtk_widget_get_mapped(window));
    if (!has_come)
      gtk_widget_remove_tick_callback(window, callback);
  }
}

void test_settle(void) {
  /* A frame may start a job, and a job's end may need a frame. */
  for (guint quiet_rounds = 0; quiet_rounds < 2;) {
    gdk_display_sync(gdk_display_get_default());
    test_desktop()->catch_up();
    gdk_display_sync(gdk_display_get_default());
    wait_for_frames();
    quiet_rounds = is_busy() ? 0 : quiet_rounds + 1;
    test_wait_until(!is_busy());
  }
}

SlSelection *test_selection(SlWindow *window) {
  return sl_document_selection(sl_window_document(window));
}

SlWindow *test_window_new(void) {
  SlWindow *window = sl_window_new(GTK_APPLICATION(application));
  gtk_window_present(GTK_WINDOW(window));
  test_settle();
  return window;
}

SlWindow *test_window_open(const char *name) {
  SlWindow *window = sl_window_new(GTK_APPLICATION(application));
  g_autofree char *path = g_path_is_absolute(name) ? g_strdup(name) : test_trace_path(name);
  sl_open_in_window(window, (const char *const[]){path, NULL}, NULL);
  test_settle();
  return window;
}

void test_window_close(SlWindow *window) {
  gtk_window_close(GTK_WINDOW(window));
  test_settle();
}

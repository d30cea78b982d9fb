/* The harness's eyes and hands. */
#include "tests/window/harness.h"

#include "tests/window/desktop.h"
#include "views/widgets/table/cell-view.h"

typedef gboolean (*Matcher)(GtkWidget *widget, gconstpointer wanted);

static GtkWindow *chosen_window, *newest_when_chosen;

static GtkWindow *newest_window(void) {
  GListModel *windows = gtk_window_get_toplevels();
  for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    if (gtk_widget_get_mapped(window))
      return GTK_WINDOW(window);
  }
  return NULL;
}

static GtkWindow *topmost_window(void) {
  GtkWindow *newest = newest_window();
  gboolean is_chosen =
      chosen_window && gtk_widget_get_mapped(GTK_WIDGET(chosen_window)) && newest == newest_when_chosen;
  return is_chosen ? chosen_window : newest;
}

/* A popover lies over what comes before it, so the matches in one come first. */
static GtkWidget *search(GtkWidget *widget, Matcher matches, gconstpointer wanted, gboolean needs_popover) {
  if (!widget || !gtk_widget_get_mapped(widget))
    return NULL;
  needs_popover = needs_popover && !GTK_IS_POPOVER(widget);
  GtkWidget *found =
      !needs_popover && gtk_widget_get_width(widget) > 0 && matches(widget, wanted) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, matches, wanted, needs_popover);
  return found;
}

static GtkWidget *look_for(Matcher matches, gconstpointer wanted) {
  GtkWidget *in_popover = search(GTK_WIDGET(topmost_window()), matches, wanted, TRUE);
  return in_popover ? in_popover : search(GTK_WIDGET(topmost_window()), matches, wanted, FALSE);
}

static gboolean text_matches(const char *text, const char *wanted) {
  if (!text || !g_str_has_suffix(wanted, "*"))
    return g_strcmp0(text, wanted) == 0;
  g_autofree char *part = g_strndup(wanted, strlen(wanted) - 1);
  return *part == '*' ? strstr(text, part + 1) != NULL : g_str_has_prefix(text, part);
}

static gboolean has_text(GtkWidget *widget, gconstpointer wanted) {
  g_autofree char *cell = SL_IS_CELL_VIEW(widget) ? sl_cell_view_text(SL_CELL_VIEW(widget)) : NULL;
  return text_matches(cell, wanted) || g_str_equal(gtk_widget_get_name(widget), wanted) ||
         text_matches(gtk_widget_get_tooltip_text(widget), wanted) ||
         (GTK_IS_LABEL(widget) && text_matches(gtk_label_get_text(GTK_LABEL(widget)), wanted));
}

static gboolean has_type(GtkWidget *widget, gconstpointer type) {
  return g_type_is_a(G_OBJECT_TYPE(widget), *(const GType *)type);
}

GtkWidget *test_look_for(const char *text) {
  return look_for(has_text, text);
}

static GtkWidget *find(Matcher matches, gconstpointer wanted, const char *what) {
  GtkWidget *found;
  for (gint64 since = g_get_monotonic_time(); !(found = look_for(matches, wanted));)
    test_window_step(since, what);
  return found;
}

GtkWidget *test_find(const char *text) {
  return find(has_text, text, text);
}

gpointer test_find_type(GType type) {
  return find(has_type, &type, g_type_name(type));
}

static void activate_topmost(void) {
  GtkWindow *window = topmost_window();
  if (gtk_window_is_active(window))
    return;
  test_desktop()->activate(window);
  test_settle();
}

static void focus_topmost(void) {
  test_settle();
  activate_topmost();
}

void test_work_in(gpointer window) {
  g_set_weak_pointer(&chosen_window, window);
  g_set_weak_pointer(&newest_when_chosen, newest_window());
  focus_topmost();
}

static void move_to(GtkWidget *widget, double x, double y, int pixels_short) {
  GtkNative *native = gtk_widget_get_native(widget);
  double left, top;
  gtk_native_get_surface_transform(native, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x * gtk_widget_get_width(widget),
                                                 y * gtk_widget_get_height(widget), &x, &y));
  test_desktop()->move_pointer(gtk_native_get_surface(native), left + x - pixels_short, top + y);
  test_settle();
}

static gboolean is_pointer_on_tooltip(void) {
  GdkDevice *pointer = gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default()));
  GdkSurface *surface = gdk_device_get_surface_at_position(pointer, NULL, NULL);
  GtkNative *native = surface ? gtk_native_get_for_surface(surface) : NULL;
  return native && g_str_equal(gtk_widget_get_css_name(GTK_WIDGET(native)), "tooltip");
}

/* It arrives in two moves, as a real pointer does in many. GTK 4.8 hands the first to a popover that has just
 * closed there, and the click would follow it. And where the pointer has rested, as it does on a loaded
 * machine, a tooltip lies over the controls near by until GTK has seen the pointer leave. */
static void point_at(GtkWidget *widget, double x, double y) {
  move_to(widget, x, y, 1);
  test_wait_until(!is_pointer_on_tooltip());
  move_to(widget, x, y, 0);
}

static guint next_source_id(void) {
  g_autoptr(GSource) source = g_idle_source_new();
  guint id = g_source_attach(source, NULL);
  g_source_destroy(source);
  return id;
}

/* GTK drops a click that outlasts its double-click timer, and joins two that fall within it. So that neither
 * depends on the machine's speed, the timer is set to an hour, and is made to run out once the click is over.
 */
static void point_and(GtkWidget *widget, double x, double y, const char *gesture) {
  enum { HOUR_MS = 3600000 };
  point_at(widget, x, y);
  if (!*gesture)
    return;
  guint first = next_source_id();
  g_object_set(gtk_settings_get_default(), "gtk-double-click-time", HOUR_MS, NULL);
  test_xdotool("%s", gesture);
  test_settle();
  for (guint id = next_source_id(); id > first; id--) {
    GSource *timer = g_main_context_find_source_by_id(NULL, id);
    if (!timer || g_source_get_ready_time(timer) < g_get_monotonic_time() + G_TIME_SPAN_HOUR / 2)
      continue;
    g_source_set_ready_time(timer, 0);
    test_wait_until(!g_main_context_find_source_by_id(NULL, id));
  }
}

void test_point_and(GtkWidget *widget, double x, double y, const char *gesture) {
  focus_topmost();
  point_and(widget, x, y, gesture);
}

static void click(GtkWidget *widget, double x, double y, gboolean is_double) {
  point_and(widget, x, y, is_double ? "click --repeat 2 --delay 1 1" : "mousedown 1 mouseup 1");
}

void test_click_at(GtkWidget *widget, double x, double y) {
  focus_topmost();
  click(widget, x, y, FALSE);
}

void test_double_click_at(GtkWidget *widget, double x, double y) {
  focus_topmost();
  click(widget, x, y, TRUE);
}

static GtkWidget *find_settled(const char *text) {
  test_find(text);
  focus_topmost();
  return test_find(text);
}

void test_click(const char *text) {
  click(find_settled(text), 0.5, 0.5, FALSE);
}

void test_double_click(const char *text) {
  click(find_settled(text), 0.5, 0.5, TRUE);
}

void test_drag(GtkWidget *widget, double from_x, double from_y, double to_x, double to_y) {
  test_point_and(widget, from_x, from_y, "mousedown 1");
  point_and(widget, (from_x + to_x) / 2, (from_y + to_y) / 2, "");
  test_drop_at(widget, to_x, to_y);
}

void test_drop_at(GtkWidget *widget, double x, double y) {
  point_at(widget, x, y);
  test_xdotool("mouseup 1");
  test_settle();
}

/* One at a time, since a key may open the window or fill the table that the next is meant for. */
void test_press(const char *keys) {
  g_auto(GStrv) names = g_strsplit(keys, " ", -1);
  test_settle();
  for (GStrv name = names; *name; name++) {
    activate_topmost();
    test_xdotool("key --delay 0 %s", *name);
    test_settle();
  }
}

void test_type(const char *text) {
  focus_topmost();
  g_autofree char *quoted = g_shell_quote(text);
  test_xdotool("type --delay 1 -- %s", quoted);
  test_settle();
}

void test_choose(const char *text, const char *item) {
  GtkWidget *choices = find_settled(text);
  if (GTK_IS_BOX(choices)) {
    click(search(choices, has_text, item, FALSE), 0.5, 0.5, FALSE);
    return;
  }
  test_click(text);
  test_find_type(GTK_TYPE_POPOVER);
  test_click(item);
}

G_GNUC_UNUSED static gboolean has_shown_chooser;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GTK's file chooser leaks, in several threads, and the stacks of those leaks end in g_malloc() as ours do.
 */
int __lsan_is_turned_off(void) {
  return has_shown_chooser;
}
#endif

static gboolean has_chosen(GtkFileChooser *chooser, GFile *wanted) {
  g_autoptr(GFile) file = gtk_file_chooser_get_file(chooser);
  return file && g_file_equal(file, wanted);
}

/* The chooser is GTK's own, and completes typed paths at its own pace, so it is told the file directly. */
void test_choose_file(const char *path) {
  has_shown_chooser = TRUE;
  test_wait_until(GTK_IS_FILE_CHOOSER(topmost_window()));
  g_autoptr(GObject) dialog = g_object_ref(G_OBJECT(topmost_window()));
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  g_autofree char *name = g_file_get_basename(file);
  test_settle();
  if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE) {
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
  } else {
    gtk_file_chooser_set_file(chooser, file, NULL);
  }
  test_wait_until(has_chosen(chooser, file));
  test_click_at(gtk_dialog_get_widget_for_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT), 0.5, 0.5);
  test_wait_until(topmost_window() != GTK_WINDOW(dialog));
  test_settle();
}

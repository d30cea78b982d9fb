#include "app/window/application.h"

#include "app/project/project-file.h"
#include "app/window/examples.h"
#include "app/window/focus-return.h"
#include "app/window/manual/manual-window.h"
#include "app/window/preferences.h"
#include "core/i18n.h"
#include "importers/index-files.h"
#include "importers/otf2/otf2-importer.h"
#include "importers/registry.h"

static const struct {
  const char *action, *keys[3];
} shortcuts[] = {
    {"app.quit", {"<Control>q"}},
    {"app.help", {"F1"}},
    {"app.new-window", {"<Control>n"}},
    {"win.open", {"<Control>o"}},
    {"win.open-folder", {"<Control><Shift>o"}},
    {"win.open-part", {"<Control><Shift>p"}},
    {"win.reload", {"<Control>r", "F5"}},
    {"win.save-project", {"<Control>s"}},
    {"win.close", {"<Control>w"}},
    {"win.export", {"<Control>e"}},
    {"win.copy-table", {"<Control><Shift>c"}},
    {"win.save-table", {"<Control><Shift>s"}},
    {"win.add-mark", {"<Control>d"}},
    {"win.cancel", {"<Control>period"}},
    {"view.back", {"<Alt>Left", "Back"}},
    {"view.forward", {"<Alt>Right", "Forward"}},
    {"view.zoom-to-whole", {"<Control>0"}},
    {"view.zoom-to-range", {"<Control>1"}},
    {"view.select-visible", {"<Control>2"}},
    {"view.lift-limits", {"<Control><Shift>a"}},
    {"view.loop-only", {"<Control>l"}},
    {"view.hide-picked", {"<Control>h"}},
    {"view.search", {"<Control>f"}},
    {"view.timeline", {"<Control>t"}},
    {"view.turn-page(1)", {"<Control>Page_Down"}},
    {"view.turn-page(-1)", {"<Control>Page_Up"}},
    {"view.beside", {"<Control>b"}},
    {"view.close-beside", {"<Control><Shift>b"}},
    {"view.go-beside", {"<Alt>0"}},
    {"view.apart", {"<Control><Shift>n"}},
    {"view.divide-width(-10)", {"<Alt><Shift>Left"}},
    {"view.divide-width(10)", {"<Alt><Shift>Right"}},
    {"view.divide-height(-10)", {"<Alt><Shift>Up"}},
    {"view.divide-height(10)", {"<Alt><Shift>Down"}},
    {"view.step-finding(1)", {"F4"}},
    {"view.step-finding(-1)", {"<Shift>F4"}},
    {"view.inspector", {"F9"}},
    {"view.pages-only", {"F7"}},
};

enum { N_PAGE_SHORTCUTS = 9 };

GList *sl_trace_windows(GtkApplication *application) {
  GList *windows = NULL;
  for (GList *link = gtk_application_get_windows(application); link; link = link->next)
    if (SL_IS_WINDOW(link->data))
      windows = g_list_append(windows, link->data);
  return windows;
}

static SlWindow *find_window(GtkApplication *application, const char *const *paths) {
  for (GList *link = gtk_application_get_windows(application); link; link = link->next) {
    SlKeeper *keeper = SL_IS_WINDOW(link->data) ? sl_window_keeper(link->data) : NULL;
    if (keeper && g_strv_equal(sl_keeper_paths(keeper), paths))
      return link->data;
  }
  return NULL;
}

static gboolean is_free(SlWindow *window) {
  return !sl_window_document(window) || sl_document_error(sl_window_document(window));
}

static void open_run(SlWindow *window, const char *const *paths, const SlOptions *open_options) {
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));
  SlWindow *target = find_window(application, paths);
  if (!target)
    target = is_free(window) ? window : sl_window_new(application);
  if (is_free(target))
    sl_window_open(target, paths, open_options);
  else if (open_options)
    sl_selection_set_options(sl_document_selection(sl_window_document(target)), SL_SCOPE_OPEN, open_options);
  gtk_window_present(GTK_WINDOW(target));
}

static gboolean is_whole_run(const char *path) {
  return g_str_has_suffix(path, SL_PROJECT_SUFFIX) || sl_is_index(path) ||
         sl_importer_for((const char *const[]){path, NULL}, NULL) == &sl_otf2_importer;
}

void sl_open_in_window(SlWindow *window, const char *const *paths, const SlOptions *open_options) {
  gboolean are_several_runs = paths[1] != NULL;
  for (const char *const *path = paths; are_several_runs && *path; path++)
    are_several_runs = is_whole_run(*path);
  if (!are_several_runs)
    open_run(window, paths, open_options);
  for (const char *const *path = paths; are_several_runs && *path; path++)
    open_run(window, (const char *const[]){*path, NULL}, open_options);
}

static void new_window(GSimpleAction *action, GVariant *none, gpointer application) {
  gtk_window_present(GTK_WINDOW(sl_window_new(application)));
}

/* Closing each window lets it save its project. */
static void quit(GSimpleAction *action, GVariant *none, gpointer application) {
  GList *windows = sl_trace_windows(application);
  for (GList *link = windows; link; link = link->next)
    gtk_window_close(link->data);
  g_list_free(windows);
}

static void show_help(GSimpleAction *action, GVariant *none, gpointer application) {
  sl_manual_window_present();
}

static void show_about(GSimpleAction *action, GVariant *none, gpointer application) {
  adw_show_about_window(gtk_application_get_active_window(application), "application-name", "Slackline",
                        "application-icon", SL_APPLICATION_ID, "version", SL_VERSION, "comments",
                        _("Find out why a parallel program is slow."), NULL);
}

static void apply_style(GSettings *preferences) {
  g_autofree char *name = g_settings_get_string(preferences, "style");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_str_equal(name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                     : g_str_equal(name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                  : ADW_COLOR_SCHEME_DEFAULT);
}

/* Without a compositor, as often over ssh -X or VNC, whatever is transparent around a menu is black. */
static void do_without_transparency(GdkDisplay *display) {
  g_autoptr(GtkCssProvider) opaque = gtk_css_provider_new();
  gtk_css_provider_load_from_resource(opaque, "/org/slackline/Slackline/opaque.css");
  gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(opaque),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void on_startup(GtkApplication *application) {
  static const GActionEntry entries[] = {
      {"new-window", new_window},
      {"quit", quit},
      {"help", show_help},
      {"about", show_about},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries), application);
  g_autoptr(GAction) style = g_settings_create_action(sl_preferences(), "style");
  g_action_map_add_action(G_ACTION_MAP(application), style);
  g_signal_connect(sl_preferences(), "changed::style", G_CALLBACK(apply_style), NULL);
  apply_style(sl_preferences());
  if (!gdk_display_is_composited(gdk_display_get_default()))
    do_without_transparency(gdk_display_get_default());
  sl_return_focus_after_popovers();
  gtk_window_set_default_icon_name(SL_APPLICATION_ID);

  for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(application, shortcuts[i].action, shortcuts[i].keys);
  for (guint page = 0; page < N_PAGE_SHORTCUTS; page++) {
    g_autofree char *action = g_strdup_printf("view.page(%u)", page);
    g_autofree char *key = g_strdup_printf("<Alt>%u", page + 1);
    gtk_application_set_accels_for_action(application, action, (const char *const[]){key, NULL});
  }
}

static int on_local_options(GApplication *application, GVariantDict *options) {
  if (g_variant_dict_contains(options, "version")) {
    g_print("slackline %s\n", SL_VERSION);
    return EXIT_SUCCESS;
  }
  const char *example = NULL;
  if (g_variant_dict_lookup(options, "example", "&s", &example) && !sl_example_find(example)) {
    g_autofree char *names = sl_example_names();
    g_printerr(_("There is no example “%s”. There are: %s.\n"), example, names);
    return 2;
  }
  return -1;
}

static int on_command_line(GtkApplication *application, GApplicationCommandLine *command_line) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  GVariantDict *options = g_application_command_line_get_options_dict(command_line);
  g_autofree const char **operands = NULL;
  g_variant_dict_lookup(options, G_OPTION_REMAINING, "^a&ay", &operands);
  for (const char **operand = operands; operand && *operand; operand++) {
    g_autoptr(GFile) file = g_application_command_line_create_file_for_arg(command_line, *operand);
    g_strv_builder_add(builder, g_file_peek_path(file) ? g_file_peek_path(file) : *operand);
  }
  g_auto(GStrv) paths = g_strv_builder_end(builder);

  SlWindow *window = sl_window_new(application);
  const char *example = NULL;
  if (paths[0])
    sl_open_in_window(window, (const char *const *)paths, NULL);
  if (g_variant_dict_lookup(options, "example", "&s", &example)) {
    g_auto(GStrv) example_paths = sl_example_paths(sl_example_find(example));
    sl_open_in_window(window, (const char *const *)example_paths, NULL);
  }
  gtk_window_present(GTK_WINDOW(window));
  return EXIT_SUCCESS;
}

AdwApplication *sl_application_new(void) {
  static const GOptionEntry entries[] = {
      {"example", 0, 0, G_OPTION_ARG_STRING, NULL, N_("Open a bundled example, such as hybrid"), N_("NAME")},
      {"version", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Print the version")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_("[TRACE… | PROJECT]")},
      {NULL},
  };
  /* Each start is a process of its own: one that is short of memory must not take other windows with it. */
  AdwApplication *application =
      adw_application_new(SL_APPLICATION_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_COMMAND_LINE);
  g_application_add_main_option_entries(G_APPLICATION(application), entries);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_local_options), NULL);
  g_signal_connect_after(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "command-line", G_CALLBACK(on_command_line), NULL);
  return application;
}

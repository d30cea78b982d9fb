#include "app/window/importing/part-dialog.h"

#include "app/opening/opening.h"
#include "app/window/application.h"
#include "app/window/rows.h"
#include "core/i18n.h"
#include "views/widgets/controls/file-choice.h"

/* The ids of the entries are the names of the options. */
static const char *const names[] = {"load-from", "load-to", "load-processes"};

static SlOptions *typed_options(GtkWidget *dialog, const SlOptions *others) {
  SlOptions *options = sl_options_copy(others);
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(sl_widget_part(dialog, names[i]))));
    sl_options_set(options, names[i], *text ? text : NULL);
  }
  return options;
}

static void check(GtkWidget *dialog) {
  g_autoptr(SlOptions) options = typed_options(dialog, NULL);
  g_autoptr(GError) error = NULL;
  g_auto(SlOpening) opening = {0};
  gboolean is_valid = sl_opening_read(&opening, options, &error);
  gtk_label_set_text(sl_widget_part(dialog, "complaint"), is_valid ? "" : error->message);
  static const char *const responses[] = {"files", "folder", "this"};
  for (guint i = 0; i < G_N_ELEMENTS(responses); i++)
    if (adw_message_dialog_has_response(ADW_MESSAGE_DIALOG(dialog), responses[i]))
      adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(dialog), responses[i], is_valid);
}

static void open_chosen(GtkWidget *window, const char *const *paths) {
  sl_open_in_window(SL_WINDOW(window), paths, g_object_get_data(G_OBJECT(window), "part"));
}

static void on_response(GtkWidget *dialog, const char *response, SlWindow *window) {
  if (g_str_equal(response, "this")) {
    SlSelection *selection = sl_document_selection(sl_window_document(window));
    g_autoptr(SlOptions) options = typed_options(dialog, sl_selection_options(selection, SL_SCOPE_OPEN));
    sl_selection_set_options(selection, SL_SCOPE_OPEN, options);
  } else if (!g_str_equal(response, "close")) {
    g_object_set_data_full(G_OBJECT(window), "part", typed_options(dialog, NULL),
                           (GDestroyNotify)sl_options_free);
    sl_choose_files(GTK_WIDGET(window), g_str_equal(response, "folder") ? SL_CHOOSE_FOLDER : SL_CHOOSE_FILES,
                    _("Open a Part of a Trace"), NULL, open_chosen);
  }
}

static void offer_this_trace(GtkWidget *dialog, SlSelection *selection) {
  const SlOptions *options = sl_selection_options(selection, SL_SCOPE_OPEN);
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (sl_options_get(options, names[i]))
      gtk_editable_set_text(sl_widget_part(dialog, names[i]), sl_options_get(options, names[i]));
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "this", _("_This Trace"));
  adw_message_dialog_set_response_appearance(ADW_MESSAGE_DIALOG(dialog), "this", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "this");
}

void sl_part_dialog_show(SlWindow *window) {
  GtkWidget *dialog = sl_load_widget("part-dialog");
  gtk_window_set_transient_for(GTK_WINDOW(dialog), GTK_WINDOW(window));
  SlDocument *document = sl_window_document(window);
  if (document && sl_document_paths(document))
    offer_this_trace(dialog, sl_document_selection(document));
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    g_signal_connect_swapped(sl_widget_part(dialog, names[i]), "changed", G_CALLBACK(check), dialog);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), window);
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(sl_widget_part(dialog, names[0]));
}

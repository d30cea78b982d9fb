#include "views/widgets/controls/file-choice.h"

typedef struct {
  GtkWidget *asker; /* Weak. */
  SlFilesChosen chosen;
} Question;

/* Where the next chooser starts: at first the folder that the program was started in. */
static GFile *last_folder;

GStrv sl_local_paths(GListModel *files) {
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);
    if (g_file_peek_path(file))
      g_strv_builder_add(paths, g_file_peek_path(file));
  }
  return g_strv_builder_end(paths);
}

static void on_response(GtkFileChooser *chooser, int response, Question *question) {
  if (response == GTK_RESPONSE_ACCEPT && question->asker && gtk_widget_get_root(question->asker)) {
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_auto(GStrv) paths = sl_local_paths(files);
    if (paths[0]) {
      g_autofree char *folder = g_path_get_dirname(paths[0]);
      g_clear_object(&last_folder);
      last_folder = g_file_new_for_path(folder);
      question->chosen(question->asker, (const char *const *)paths);
    }
  }
  g_clear_weak_pointer(&question->asker);
  g_free(question);
  g_object_unref(chooser);
}

void sl_choose_files(GtkWidget *asker, SlFileChoice choice, const char *title, const char *suggestion,
                     SlFilesChosen chosen) {
  static const GtkFileChooserAction actions[] = {
      [SL_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
      [SL_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
      [SL_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
      [SL_CHOOSE_NEW_FILE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(asker)), actions[choice], NULL, NULL);
  gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), choice == SL_CHOOSE_FILES);
  if (!last_folder)
    last_folder = g_file_new_for_path(".");
  if (g_file_query_exists(last_folder, NULL))
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), last_folder, NULL);
  if (suggestion) {
    g_autofree char *name = g_strdelimit(g_strdup(suggestion), "/", '-');
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
  }
  Question *question = g_new0(Question, 1);
  g_set_weak_pointer(&question->asker, asker);
  question->chosen = chosen;
  g_signal_connect(chooser, "response", G_CALLBACK(on_response), question);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

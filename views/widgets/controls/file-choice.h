/* Asks for files through the desktop's own chooser. */
#pragma once

#include <gtk/gtk.h>

typedef enum { SL_CHOOSE_FILE, SL_CHOOSE_FILES, SL_CHOOSE_FOLDER, SL_CHOOSE_NEW_FILE } SlFileChoice;

/* `paths` is NULL-terminated and not empty. */
typedef void (*SlFilesChosen)(GtkWidget *asker, const char *const *paths);

/* `chosen` is called only if the user chooses and `asker` is still in a window. `suggestion` is the name of
 * a new file, or NULL. */
void sl_choose_files(GtkWidget *asker, SlFileChoice choice, const char *title, const char *suggestion,
                     SlFilesChosen chosen);
/* The local paths among `files`, a list of GFile. */
GStrv sl_local_paths(GListModel *files);

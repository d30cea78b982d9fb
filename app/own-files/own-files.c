#include "app/own-files/own-files.h"

#include "app/own-files/folders.h"
#include "core/i18n.h"

#include <gio/gio.h>

static gboolean lies_in(GFile *file, const char *path) {
  g_autoptr(GFile) folder = g_file_new_for_path(path);
  return g_file_has_prefix(file, folder);
}

const SlOwnFolders *sl_own_folders(void) {
  static const SlOwnFolders of_tree = {SL_SOURCE_DIR "/data/examples", SL_BUILD_DIR "/app/window",
                                       SL_BUILD_DIR "/po", SL_SOURCE_DIR};
  static const SlOwnFolders installed = {SL_DATA_DIR "/" GETTEXT_PACKAGE "/examples",
                                         SL_DATA_DIR "/glib-2.0/schemas", SL_LOCALE_DIR,
                                         SL_DATA_DIR "/doc/" GETTEXT_PACKAGE};
  g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
  g_autoptr(GFile) program = path ? g_file_new_for_path(path) : NULL;
  /* The prefix may itself lie in the build folder. */
  return program && lies_in(program, SL_BUILD_DIR) && !lies_in(program, SL_BIN_DIR) ? &of_tree : &installed;
}

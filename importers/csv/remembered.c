#include "importers/csv/remembered.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "importers/csv/mapping.h"

enum { FORMAT_VERSION = 1, PRIVATE_FOLDER = 0700, DIGEST_LENGTH = 16 };

static const char own_group[] = "Slackline column mappings";

static char *file_path(void) {
  return g_build_filename(g_get_user_config_dir(), "slackline", "column-mappings.ini", NULL);
}

/* A header may hold characters that the name of a group may not. */
static char *group_of(const char *const *titles) {
  g_autofree char *header = g_strjoinv("\n", (char **)titles);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, header, -1);
  return g_strndup(digest, DIGEST_LENGTH);
}

static GKeyFile *load(const char *path, GError **error) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    g_key_file_set_integer(file, own_group, "version", FORMAT_VERSION);
  else
    g_key_file_load_from_file(file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  if (g_key_file_get_integer(file, own_group, "version", NULL) == FORMAT_VERSION)
    return g_steal_pointer(&file);
  g_autofree char *name = g_filename_display_name(path);
  sl_fail(error, SL_ERROR_UNREADABLE,
          _("The choice is not remembered: %s is damaged, or from a newer Slackline."), name);
  return NULL;
}

SlOptions *sl_mapping_recall(const char *const *titles) {
  g_autofree char *path = file_path(), *group = group_of(titles);
  g_autoptr(GKeyFile) file = load(path, NULL);
  if (!file || !g_key_file_has_group(file, group))
    return NULL;
  g_autoptr(SlOptions) options = sl_options_new();
  for (const SlOptionSpec *spec = sl_mapping_options; spec->name; spec++) {
    g_autofree char *value = g_key_file_get_string(file, group, spec->name, NULL);
    sl_options_set(options, spec->name, value);
  }
  return sl_options_validate(options, sl_mapping_options, NULL) ? g_steal_pointer(&options) : NULL;
}

gboolean sl_mapping_remember(const char *const *titles, const SlOptions *options, GError **error) {
  g_autofree char *path = file_path(), *folder = g_path_get_dirname(path), *group = group_of(titles);
  g_autoptr(GKeyFile) file = load(path, error);
  if (!file)
    return FALSE;
  g_key_file_remove_group(file, group, NULL);
  if (sl_options_choose_mapping(options))
    g_key_file_set_string_list(file, group, "header", titles, g_strv_length((char **)titles));
  for (const SlOptionSpec *spec = sl_mapping_options; spec->name; spec++)
    if (sl_options_get(options, spec->name))
      g_key_file_set_string(file, group, spec->name, sl_options_get(options, spec->name));
  g_mkdir_with_parents(folder, PRIVATE_FOLDER);
  g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
  return sl_save_file(path, text, strlen(text), error);
}

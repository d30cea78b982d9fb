#include "analysis/findings/query-file.h"

#include "core/error.h"
#include "core/i18n.h"

#include <locale.h>

gboolean sl_query_file_parse(SlQueryFile *file, const char *text, GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple("^\\[Query\\]\\s*$", text, G_REGEX_MULTILINE, 0);
  if (g_strv_length(parts) != 2)
    return sl_fail(error, SL_ERROR_USAGE,
                   _("A rule is a line “[Rule]” with its keys, then a line “[Query]” with its SQL."));
  file->keys = g_key_file_new();
  file->query = g_strdup(parts[1]);
  g_autoptr(GError) cause = NULL;
  return g_key_file_load_from_data(file->keys, parts[0], (gsize)-1, G_KEY_FILE_KEEP_TRANSLATIONS, &cause) ||
         sl_fail(error, SL_ERROR_USAGE, "%s.", cause->message);
}

void sl_query_file_clear(SlQueryFile *file) {
  g_clear_pointer(&file->keys, g_key_file_unref);
  g_clear_pointer(&file->query, g_free);
}

char *sl_query_file_words(const SlQueryFile *file, const char *key) {
  g_autofree char *words =
      g_key_file_get_locale_string(file->keys, file->section, key, setlocale(LC_MESSAGES, NULL), NULL);
  return words && *words && file->is_built_in ? g_strdup(_(words)) : g_steal_pointer(&words);
}

GStrv sl_query_file_names(const SlQueryFile *file, const char *key) {
  g_autofree char *list = g_key_file_get_value(file->keys, file->section, key, NULL);
  g_auto(GStrv) pieces = g_strsplit_set(list ? list : "", ";, ", -1);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **piece = pieces; *piece; piece++)
    if (**piece)
      g_strv_builder_add(names, *piece);
  return g_strv_builder_end(names);
}

GStrv sl_query_file_keys_after(const SlQueryFile *file, const char *prefix) {
  g_auto(GStrv) keys = g_key_file_get_keys(file->keys, file->section, NULL, NULL);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **key = keys; *key; key++)
    if (g_str_has_prefix(*key, prefix) && !strchr(*key, '['))
      g_strv_builder_add(names, *key + strlen(prefix));
  return g_strv_builder_end(names);
}

GHashTable *sl_query_file_phrases(const SlQueryFile *file) {
  GHashTable *phrases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_auto(GStrv) names = sl_query_file_keys_after(file, "Phrase.");
  for (char **name = names; *name; name++) {
    g_autofree char *key = g_strconcat("Phrase.", *name, NULL);
    g_hash_table_insert(phrases, g_strdup(*name), sl_query_file_words(file, key));
  }
  return phrases;
}

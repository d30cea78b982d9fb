/* The form that rules and their evidence share: a section of keys, then a section [Query] of SQL. */
#pragma once

#include <glib.h>

typedef struct {
  const char *section;
  gboolean is_built_in; /* The catalogue translates its words; any other file brings its own translations. */
  GKeyFile *keys;
  char *query;
} SlQueryFile;

/* `section` and `is_built_in` are set beforehand. Fails with SL_ERROR_USAGE. */
gboolean sl_query_file_parse(SlQueryFile *file, const char *text, GError **error);
void sl_query_file_clear(SlQueryFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlQueryFile, sl_query_file_clear)

/* Translated. NULL where there is no such key. */
char *sl_query_file_words(const SlQueryFile *file, const char *key);
/* The items of a list. Never NULL. */
GStrv sl_query_file_names(const SlQueryFile *file, const char *key);
/* What follows `prefix` in the keys that begin with it, in the order of the file. */
GStrv sl_query_file_keys_after(const SlQueryFile *file, const char *prefix);
/* From the NAME of each key Phrase.NAME to its words. */
GHashTable *sl_query_file_phrases(const SlQueryFile *file);

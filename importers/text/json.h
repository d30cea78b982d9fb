/* Streams a plain or gzip JSON file as programs really write it. NaN, a bare backslash, quote or control byte
 * and a stray or missing bracket are repaired and counted. A file that breaks off is read up to there. */
#pragma once

#include "importers/text/input.h"

enum { SL_JSON_DEEPEST = 128 };

typedef enum {
  SL_JSON_END, /* Of an object, an array or the file. */
  SL_JSON_OBJECT,
  SL_JSON_ARRAY,
  SL_JSON_STRING,
  SL_JSON_WORD, /* A number as it is written, "true" or "false". Nulls are left out. */
} SlJsonKind;

/* Texts end in a NUL, are not always valid UTF-8, and last until the next token. */
typedef struct {
  SlJsonKind kind;
  gboolean is_broken;     /* Of an end: it was never written, so members may be missing. */
  const char *key, *text; /* "" where there is none. */
  gsize key_length, length;
} SlJsonToken;

typedef struct SlJson SlJson;

/* `import` gets the progress, and `problems` the repairs, so that several files can be read at once. */
SlJson *sl_json_open(const char *path, SlImport *import, SlProblems *problems, GError **error);
/* Frees `json`. Fails if reading did, or met a limit; all tokens from there on were ends. */
gboolean sl_json_close(SlJson *json, GError **error);

/* Reads the next member into `token`. FALSE at the end of its object or array. */
gboolean sl_json_next(SlJson *json, SlJsonToken *token);
/* While set, the texts of earlier tokens stay valid. For one record at a time. */
void sl_json_keep_texts(SlJson *json, gboolean keeps);
/* These two read on to the end of the value that `token` begins. The text is as in `[8, "a", {"b": 1}]`. */
void sl_json_skip(SlJson *json, const SlJsonToken *token);
void sl_json_append_value(SlJson *json, const SlJsonToken *token, GString *text);
/* A short cut for the array that has just begun, where it is written in just that way. Reads on to its end
 * and returns the text after its opening bracket, without a NUL. Otherwise NULL, and nothing is read. */
const char *sl_json_take_plain_array(SlJson *json, gsize *length);

/* Where a value lies. In {"a": [{"b": 1}]} the 1 has depth 3 and the keys "a", "" and "b". */
typedef struct {
  guint depth;
  const char *keys[SL_JSON_DEEPEST];
} SlJsonPath;

typedef struct {
  /* An object or an array. Either may be NULL. One that is broken has no end. */
  void (*begin)(const SlJsonPath *path, gpointer data);
  void (*end)(const SlJsonPath *path, gpointer data);
  void (*value)(const SlJsonPath *path, const char *text, gpointer data);
} SlJsonHandler;

/* Visits all of a file. */
gboolean sl_json_read(const char *path, const SlJsonHandler *handler, gpointer data, SlImport *import,
                      GError **error);

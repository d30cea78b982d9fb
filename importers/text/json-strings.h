/* The strings of JSON, also where their writer did not escape them. */
#pragma once

#include <glib.h>

typedef enum { SL_JSON_KEY, SL_JSON_MEMBER, SL_JSON_ELEMENT, SL_JSON_BETWEEN_RECORDS } SlJsonPlace;

typedef struct {
  char *end; /* Its closing quote, or the line break where it was cut. NULL if the text ends first. */
  gboolean has_escapes, is_repaired;
  gboolean has_bare_backslashes; /* Then none of them is an escape, as in a Windows path. */
} SlJsonString;

/* `first` follows the opening quote, and `limit` points at a NUL. Unless `is_last`, more text follows it. */
SlJsonString sl_json_find_string(char *first, const char *limit, gboolean is_last, SlJsonPlace place);
/* Decodes in place, ends the text with a NUL, and returns its length. */
gsize sl_json_decode_string(char *first, const SlJsonString *string);

static inline gboolean sl_json_is_blank(char c) {
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline char *sl_json_skip_blanks(const char *text) {
  while (sl_json_is_blank(*text))
    text++;
  return (char *)text;
}

/* The first quote, backslash or control byte. Reads up to 7 bytes past it. */
static inline char *sl_json_find_special(const char *text) {
  const guint64 ones = G_MAXUINT64 / 255;
  for (;; text += sizeof ones) {
    guint64 bytes;
    memcpy(&bytes, text, sizeof bytes);
    bytes = GUINT64_FROM_LE(bytes);
    guint64 found = (((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones) | (bytes - ones * ' ')) &
                    ~bytes & ones << 7;
    if (found)
      return (char *)text + __builtin_ctzll(found) / 8;
  }
}

/* The fields of the present row. */
#include "importers/csv/event-table.h"

#include "importers/csv/escapes.h"
#include "importers/text/numbers.h"

gboolean sl_cell_is_blank(const char *text) {
  return !*text || (!g_ascii_isdigit(*text) && sl_csv_key_is(text, "None|NaN|nan|NA|N/A|NULL|null|-"));
}

gboolean sl_row_has(const SlEventTable *table, SlField field) {
  return table->mapping.columns[field] != SL_NONE && !sl_cell_is_blank(sl_row_text(table, field));
}

const char *sl_row_name(SlEventTable *table) {
  const char *name = sl_row_text(table, SL_FIELD_NAME);
  guint quirks = table->mapping.dialect->quirks;
  if (table->has_escapes)
    return sl_unescape_text(table->name, name);
  if (((quirks & SL_QUIRK_LEADING_COLON) && name[0] == ':' && name[1] != ':') ||
      ((quirks & SL_QUIRK_GUARDED_TEXT) && name[0] == '\'' && name[1] && strchr("=+-@ ", name[1])))
    return name + 1;
  const char *bracket = quirks & SL_QUIRK_ID_IN_NAME ? g_strrstr(name, " [") : NULL;
  if (!bracket || strcmp(bracket + 2 + strspn(bracket + 2, "0123456789"), "]") != 0)
    return name;
  return g_string_append_len(g_string_truncate(table->name, 0), name, bracket - name)->str;
}

gboolean sl_row_number(const SlEventTable *table, SlField field, guint32 *value) {
  gint64 number;
  if (!sl_row_has(table, field))
    return TRUE;
  if (!sl_csv_integer(table->csv, table->mapping.columns[field], &number))
    return FALSE;
  if (number > G_MAXUINT32)
    return sl_row_reject_field(table, field);
  *value = number < 0 ? SL_NONE : (guint32)number;
  return TRUE;
}

gboolean sl_row_bytes(const SlEventTable *table, SlField field, guint64 *value) {
  gint64 bytes;
  if (!sl_row_has(table, field))
    return TRUE;
  if (!sl_csv_scaled(table->csv, table->mapping.columns[field], table->scales[field], &bytes))
    return FALSE;
  *value = (guint64)bytes;
  return bytes >= 0 || sl_row_reject_field(table, field);
}

guint64 sl_row_key(const SlEventTable *table, SlField field, guint64 otherwise) {
  if (!sl_row_has(table, field))
    return otherwise;
  const char *text = sl_row_text(table, field);
  char *end;
  guint64 key = g_ascii_strtoull(text, &end, g_str_has_prefix(text, "0x") ? 16 : 10);
  /* pandas writes the integers of a column with gaps as "7.0". */
  if (!*end || strcmp(end, ".0") == 0)
    return key;
  key = G_GUINT64_CONSTANT(0xcbf29ce484222325); /* FNV-1a: g_str_hash() collides on "ab" and "bA". */
  for (; *text; text++)
    key = (key ^ (guchar)*text) * G_GUINT64_CONSTANT(0x100000001b3);
  return key;
}

/* Reads a quoted or a bare word, and moves past what separates it from the next. */
static char *take_word(const char **text, gboolean has_escapes) {
  const char *at = *text + strspn(*text, " {");
  GString *word = g_string_new(NULL);
  if (*at == '\'' || *at == '"') {
    char quote = *at++;
    for (; *at && *at != quote; at++)
      if (!has_escapes || !sl_take_escape(word, &at))
        g_string_append_c(word, *at == '\\' && at[1] ? *++at : *at);
    at += *at != '\0';
  } else {
    g_string_append_len(word, at, (gssize)strcspn(at, ":,}"));
    at += word->len;
  }
  *text = at + strspn(at, ":,} ");
  return g_string_free(word, FALSE);
}

char *sl_row_attribute(const SlEventTable *table, const char *key) {
  for (const char *at = sl_row_text(table, SL_FIELD_ATTRIBUTES); *at;) {
    g_autofree char *word = take_word(&at, table->has_escapes);
    if (strcmp(word, key) == 0 && memchr(at - MIN(2, strlen(key)), ':', MIN(2, strlen(key))))
      return take_word(&at, table->has_escapes);
  }
  return NULL;
}

guint64 sl_row_attribute_number(const SlEventTable *table, const char *key, guint64 otherwise) {
  g_autofree char *text = sl_row_attribute(table, key);
  guint64 number;
  return text && g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT64, &number, NULL) ? number
                                                                                                 : otherwise;
}

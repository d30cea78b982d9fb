#include "importers/csv/escapes.h"

enum { ESCAPE_LENGTH = 4 };

static gboolean starts_formula(const char *text) {
  return *text && strchr("=+-@", *text);
}

static gboolean is_guard(const char *text) {
  return text[0] == '\'' && starts_formula(text + 1);
}

static void append_escape(GString *out, char byte) {
  g_string_append_printf(out, "\\x%02x", (guchar)byte);
}

static gboolean is_invisible(const char *character) {
  if ((guchar)*character < 0x80)
    return g_ascii_iscntrl(*character);
  return !g_unichar_isprint(g_utf8_get_char_validated(character, -1));
}

/* A spreadsheet may be set to split at semicolons, and then sees a cell begin after each. */
static void append_escaped(GString *out, const char *text, char quote) {
  gboolean follows_semicolon = FALSE;
  for (const char *at = text; *at;) {
    gboolean is_outer_blank = *at == ' ' && (at == text || !at[1]);
    gboolean needs_escape = is_invisible(at) || is_outer_blank || *at == '\\' || *at == quote ||
                            (follows_semicolon && starts_formula(at));
    follows_semicolon = *at == ';' || (follows_semicolon && (*at == ' ' || *at == '"'));
    for (const char *end = g_utf8_find_next_char(at, NULL); at < end; at++)
      if (needs_escape)
        append_escape(out, *at);
      else
        g_string_append_c(out, *at);
  }
}

void sl_escape_cell(GString *out, const char *text) {
  if (!*text || is_guard(text)) {
    append_escape(out, *text);
    text += *text != '\0';
  } else if (starts_formula(text)) {
    g_string_append_c(out, '\'');
  }
  append_escaped(out, text, '\0');
}

void sl_escape_attribute(GString *out, const char *text) {
  g_string_append_c(out, '\'');
  append_escaped(out, text, '\'');
  g_string_append_c(out, '\'');
}

gboolean sl_take_escape(GString *out, const char **at) {
  const char *text = *at;
  if (text[0] != '\\' || text[1] != 'x' || !g_ascii_isxdigit(text[2]) || !g_ascii_isxdigit(text[3]))
    return FALSE;
  g_string_append_c(out, (char)(g_ascii_xdigit_value(text[2]) * 16 + g_ascii_xdigit_value(text[3])));
  *at += ESCAPE_LENGTH - 1;
  return TRUE;
}

const char *sl_unescape_text(GString *scratch, const char *cell) {
  cell += is_guard(cell);
  if (!strchr(cell, '\\'))
    return cell;
  g_string_truncate(scratch, 0);
  for (; *cell; cell++)
    if (!sl_take_escape(scratch, &cell))
      g_string_append_c(scratch, *cell);
  return scratch->str;
}

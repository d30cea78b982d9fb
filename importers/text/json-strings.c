#include "importers/text/json-strings.h"

enum { UNICODE_ESCAPE_LENGTH = 6, REPLACEMENT_CHARACTER = 0xfffd, DEEPEST_EMBEDDED = 16 };

/* Where the look ahead stopped tells whether it saw enough. */
typedef struct {
  gboolean is_so;
  const char *stop;
} Verdict;

static Verdict begins_key(const char *text) {
  if (*text != '"')
    return (Verdict){FALSE, text};
  for (text = sl_json_find_special(text + 1); *text == '\\' && text[1];)
    text = sl_json_find_special(text + 2);
  if (*text != '"')
    return (Verdict){FALSE, text + (*text == '\\')};
  text = sl_json_skip_blanks(text + 1);
  return (Verdict){*text == ':', text};
}

/* A quote ends its string only if JSON goes on after it. */
static inline Verdict ends_string(const char *quote, SlJsonPlace place) {
  const char *next = sl_json_skip_blanks(quote + 1);
  if (place == SL_JSON_KEY)
    return (Verdict){TRUE, next};
  if (place != SL_JSON_MEMBER)
    return (Verdict){*next == ',' || *next == ']', next};
  if (*next == '}') {
    const char *after = sl_json_skip_blanks(next + 1);
    return (Verdict){*after == ',' || *after == '}' || *after == ']' || *after == '{' || after > next + 1,
                     after};
  }
  while (*next == ',')
    next = sl_json_skip_blanks(next + 1);
  return *next == '}' ? (Verdict){TRUE, next} : begins_key(next);
}

/* As in "C:\dir\", "pid": 1. Valid JSON never has a letter right after the end of a string. */
static Verdict is_path_end(const char *quote) {
  const char *next = quote[1] == ',' ? sl_json_skip_blanks(quote + 2) : quote + 1;
  if (quote[1] != ',' || *next != '"')
    return (Verdict){FALSE, next};
  return g_ascii_isalpha(next[1]) ? begins_key(next) : (Verdict){FALSE, next + 1};
}

static gint32 read_code(const char *escape) {
  if (escape[0] != '\\' || escape[1] != 'u')
    return -1;
  gint32 code = 0;
  for (guint i = 2; i < UNICODE_ESCAPE_LENGTH; i++) {
    if (!g_ascii_isxdigit(escape[i]))
      return -1;
    code = code << 4 | g_ascii_xdigit_value(escape[i]);
  }
  return code;
}

/* A record whose line was cut, and after which the writer went on with the next. */
static Verdict begins_record(const char *line_break) {
  const char *next = line_break + 1 + strspn(line_break + 1, " \t");
  return *next == '{' ? begins_key(sl_json_skip_blanks(next + 1)) : (Verdict){FALSE, next};
}

/* Within a string, an object whose quotes are bare, as in "{"a": "b", "c": 1}". Its quotes end nothing if it
 * closes on its line, and the string ends with the quote after that, at `stop`. */
static Verdict holds_object(const char *quote, SlJsonPlace place) {
  Verdict key = begins_key(quote);
  if (!key.is_so)
    return key;
  const char *at = quote;
  for (guint depth = 1; depth > 0; at++) {
    depth += (*at == '{') - (*at == '}');
    if (!*at || *at == '\n' || depth > DEEPEST_EMBEDDED)
      return (Verdict){FALSE, at};
  }
  at = sl_json_find_special(at);
  Verdict end = *at == '"' ? ends_string(at, place) : (Verdict){FALSE, at};
  return end.is_so ? (Verdict){TRUE, at} : end;
}

SlJsonString sl_json_find_string(char *first, const char *limit, gboolean is_last, SlJsonPlace place) {
  SlJsonString string = {0};
  char *doubtful = NULL; /* The latest quote that was taken for text. */
  for (char *at = sl_json_find_special(first); at < limit; at = sl_json_find_special(at + 1)) {
    Verdict end = {FALSE, at};
    if (*at == '"') {
      end = ends_string(at, place);
      end.is_so |= end.stop >= limit;
      string.is_repaired |= !end.is_so;
      /* Between records, such a string is damage that would run on through those that follow. */
      end.is_so |= place == SL_JSON_BETWEEN_RECORDS;
      if (!end.is_so && !doubtful && at > first && at[-1] == '{') {
        Verdict object = holds_object(at, place);
        end.stop = object.stop;
        at += object.is_so ? object.stop - 1 - at : 0;
      }
      doubtful = at;
    } else if (*at == '\\') {
      if (at[1] == '"' && place == SL_JSON_MEMBER)
        end = is_path_end(at + 1);
      gboolean is_escape = !end.is_so && at[1] && (strchr("\"\\/bfnrt", at[1]) || read_code(at) >= 0);
      string.has_escapes = TRUE;
      string.has_bare_backslashes |= !is_escape;
      string.is_repaired |= !is_escape;
      at += is_escape || end.is_so;
      doubtful = *at == '"' ? at : doubtful;
    } else {
      string.is_repaired = TRUE;
      string.has_escapes |= *at == '\0';
      if (*at == '\n')
        end = begins_record(at);
      if (end.is_so && doubtful)
        at = doubtful;
    }
    if (end.stop >= limit && !is_last)
      break;
    if (end.is_so) {
      string.end = at;
      break;
    }
  }
  return string;
}

static const char *decode_unicode(const char *in, char **out) {
  gint32 code = read_code(in);
  in += UNICODE_ESCAPE_LENGTH;
  if ((code & 0xfc00) == 0xd800 && (read_code(in) & ~0x3ff) == 0xdc00) {
    code = 0x10000 + ((code & 0x3ff) << 10 | (read_code(in) & 0x3ff));
    in += UNICODE_ESCAPE_LENGTH;
  }
  *out += g_unichar_to_utf8(
      code && g_unichar_validate((gunichar)code) ? (gunichar)code : REPLACEMENT_CHARACTER, *out);
  return in;
}

gsize sl_json_decode_string(char *first, const SlJsonString *string) {
  static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
  char *out = string->has_escapes ? first : string->end;
  for (const char *in = out; in < string->end;) {
    if (*in != '\\' || string->has_bare_backslashes || in + 1 == string->end) {
      *out++ = (char)(*in ? *in : ' ');
      in++;
    } else if (in[1] == 'u') {
      in = decode_unicode(in, &out);
    } else {
      const char *letter = strchr(letters, in[1]);
      *out++ = (char)(letter ? controls[letter - letters] : in[1]);
      in += 2;
    }
  }
  *out = '\0';
  return (gsize)(out - first);
}

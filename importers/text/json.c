#include "importers/text/json.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/json-strings.h"

enum { CHUNK_SIZE = 128 << 10, PADDING = 8 };

static const SlProblemKind json_repaired = {
    "json_repaired",
    N_("The JSON is not valid here, as with NaN or a bare backslash, quote or control character. "
       "It was read as it was evidently meant.")};

struct SlJson {
  char *at, *limit; /* In `chunk`, which has a spare byte before its text and NULs after it. */
  char *chunk;
  GPtrArray *old_chunks; /* Those that tokens may still point into. */
  gsize n_old_bytes;
  guint64 n_read;
  SlInput *input;
  SlProblems *problems;
  GError *error;
  gboolean keeps_texts, is_last_chunk, has_stopped, has_value;
  guint depth;
  guint n_unwinding;   /* Levels that end without a bracket before reading goes on. */
  gboolean was_nested; /* The latest value was an object or an array. */
  guint8 is_object[SL_JSON_DEEPEST + 1];
  guint8 has_records[SL_JSON_DEEPEST + 1]; /* An object has begun at this level. */
};

static guint64 offset_of(const SlJson *json) {
  return json->n_read - (guint64)(json->limit - json->at);
}

static void count_repair(SlJson *json) {
  sl_problems_add_detailed(json->problems, &json_repaired, 1, _("%s, byte %llu"), sl_input_name(json->input),
                           (unsigned long long)offset_of(json));
}

static void break_off(SlJson *json) {
  if (json->has_stopped)
    return;
  json->has_stopped = TRUE;
  g_autofree char *cause =
      g_strdup_printf(_("the JSON breaks off at byte %llu"), (unsigned long long)offset_of(json));
  if (json->has_value)
    sl_input_cut_short(json->input, cause);
  else
    sl_fail(&json->error, SL_ERROR_UNREADABLE, "%s: %s.", sl_input_name(json->input), cause);
}

/* Goes on in a new chunk, which begins with what has not been taken of the old. FALSE at the end. */
static gboolean refill(SlJson *json) {
  if (json->is_last_chunk || json->has_stopped)
    return FALSE;
  gsize rest = (gsize)(json->limit - json->at), wanted = MAX(CHUNK_SIZE, rest / 4);
  if (json->n_old_bytes + rest > SL_LONGEST_LINE) {
    json->has_stopped = TRUE;
    return sl_fail(&json->error, SL_ERROR_UNREADABLE, _("%s holds a value longer than the limit of %d MiB."),
                   sl_input_name(json->input), SL_LONGEST_LINE >> 20);
  }
  wanted = MIN(wanted, SL_LONGEST_LINE + CHUNK_SIZE - rest);
  char *chunk = g_malloc(1 + rest + wanted + PADDING);
  memcpy(chunk + 1, json->at, rest);
  gsize taken = (gsize)(json->at - json->chunk);
  if (taken > 1) {
    g_ptr_array_add(json->old_chunks, json->chunk);
    json->n_old_bytes += taken;
  } else {
    g_free(json->chunk);
  }
  gssize count = sl_input_read(json->input, chunk + 1 + rest, wanted, &json->error);
  json->has_stopped = count < 0;
  json->is_last_chunk = count < (gssize)wanted;
  json->n_read += (guint64)MAX(count, 0);
  json->chunk = chunk;
  json->at = chunk + 1;
  json->limit = json->at + rest + MAX(count, 0);
  memset(json->limit, 0, PADDING);
  return !json->has_stopped;
}

/* The next character that is no blank and not `separator`; NUL at the end. */
static inline char peek(SlJson *json, char separator) {
  for (;;) {
    char *at = json->at;
    while (*at == separator || sl_json_is_blank(*at))
      at++;
    json->at = at;
    if (G_LIKELY(at < json->limit) || !refill(json))
      return *json->at;
  }
}

/* The innermost list that is open, or 0. */
static guint list_level(const SlJson *json) {
  guint level = json->depth;
  while (level > 0 && json->is_object[level])
    level--;
  return level;
}

/* Stops at the brace that follows a comma or a line break. */
static void skip_to_record(SlJson *json) {
  gboolean may_begin = FALSE;
  while (json->at < json->limit || (refill(json) && json->at < json->limit)) {
    char c = *json->at;
    if (c == '{' && may_begin)
      return;
    may_begin = c == ',' || c == '\n' || (may_begin && sl_json_is_blank(c));
    json->at++;
  }
}

/* A bare quote can end a string early and turn those after it inside out. That shows as a key without a
 * colon, or as a damaged string between records. */
static gboolean is_inside_out(const SlJson *json, const SlJsonString *string, SlJsonPlace place) {
  if (place != SL_JSON_KEY)
    return place == SL_JSON_BETWEEN_RECORDS && string->is_repaired;
  const char *next = sl_json_skip_blanks(string->end + 1);
  return *next != ':' && next < json->limit && list_level(json) > 0;
}

static gboolean read_string(SlJson *json, SlJsonPlace place, const char **text, gsize *length) {
  SlJsonString string;
  while (!(string = sl_json_find_string(json->at + 1, json->limit, json->is_last_chunk, place)).end)
    if (!refill(json)) {
      break_off(json);
      return FALSE;
    }
  if (string.is_repaired)
    count_repair(json);
  if (G_UNLIKELY(is_inside_out(json, &string, place))) {
    skip_to_record(json);
    return FALSE;
  }
  *text = json->at + 1;
  *length = sl_json_decode_string(json->at + 1, &string);
  json->at = string.end + 1;
  return TRUE;
}

/* Most keys are plain. */
static inline gboolean read_key(SlJson *json, SlJsonToken *token) {
  char *end = sl_json_find_special(json->at + 1);
  if (G_UNLIKELY(*end != '"' || end[1] != ':'))
    return read_string(json, SL_JSON_KEY, &token->key, &token->key_length);
  *end = '\0';
  token->key = json->at + 1;
  token->key_length = (gsize)(end - token->key);
  json->at = end + 1;
  return TRUE;
}

static inline gboolean ends_word(char c) {
  static const guint8 ends[256] = {[0] = 1,   [' '] = 1, ['\n'] = 1, ['\t'] = 1, ['\r'] = 1, [','] = 1,
                                   [']'] = 1, ['}'] = 1, ['"'] = 1,  ['{'] = 1,  ['['] = 1};
  return ends[(guint8)c];
}

/* A word moves back by a byte, which makes room for its NUL. */
static inline void read_word(SlJson *json, SlJsonToken *token) {
  char *end;
  do {
    for (end = json->at + 1; !ends_word(*end);)
      end++;
  } while (G_UNLIKELY(end >= json->limit) && refill(json));
  token->length = json->has_stopped ? 0 : (gsize)(end - json->at);
  char *text = memmove(json->at - 1, json->at, token->length);
  text[token->length] = '\0';
  token->text = text;
  json->at += token->length;
}

static gboolean end_level(SlJson *json, SlJsonToken *token, gboolean is_broken) {
  *token = (SlJsonToken){SL_JSON_END, is_broken, "", ""};
  json->depth -= json->depth > 0;
  json->was_nested = TRUE;
  return FALSE;
}

static gboolean begin_level(SlJson *json, SlJsonToken *token, gboolean is_object) {
  if (json->depth == SL_JSON_DEEPEST) {
    json->has_stopped = TRUE;
    return sl_fail(&json->error, SL_ERROR_UNREADABLE, _("%s nests deeper than the limit of %d levels."),
                   sl_input_name(json->input), SL_JSON_DEEPEST);
  }
  json->at++;
  json->has_records[json->depth] |= (guint8)is_object;
  json->is_object[++json->depth] = (guint8)is_object;
  json->has_records[json->depth] = FALSE;
  json->was_nested = FALSE;
  token->kind = is_object ? SL_JSON_OBJECT : SL_JSON_ARRAY;
  return TRUE;
}

/* FALSE for a null, and for a value that is missing. */
static inline gboolean read_value(SlJson *json, SlJsonToken *token, char first, SlJsonPlace place) {
  if (first == '{' || first == '[')
    return begin_level(json, token, first == '{');
  json->was_nested = FALSE;
  if (first == '"') {
    token->kind = SL_JSON_STRING;
    return read_string(json, place, &token->text, &token->length) && (json->has_value = TRUE);
  }
  if (json->at >= json->limit)
    return FALSE;
  if (first == ',' || first == '}' || first == ']') {
    count_repair(json);
    return FALSE;
  }
  read_word(json, token);
  token->kind = SL_JSON_WORD;
  const char *word = token->text;
  if (G_UNLIKELY(!g_ascii_isdigit(word[*word == '-']))) {
    if (g_str_equal(word, "null") || json->has_stopped)
      return FALSE;
    if (!g_str_equal(word, "true") && !g_str_equal(word, "false"))
      count_repair(json);
  }
  return json->has_value = TRUE;
}

/* An object where a key should be is the next record of a list: the one before was cut short. */
static void pass_damage(SlJson *json, char next) {
  count_repair(json);
  SlJsonToken word;
  if (next != '{') {
    read_word(json, &word);
    return;
  }
  guint level = list_level(json);
  json->n_unwinding = json->depth - level;
  if (level == 0)
    break_off(json);
}

gboolean sl_json_next(SlJson *json, SlJsonToken *token) {
  while (G_LIKELY(!json->has_stopped && json->n_unwinding == 0)) {
    if (G_UNLIKELY(json->old_chunks->len > 0) && !json->keeps_texts) {
      g_ptr_array_set_size(json->old_chunks, 0);
      json->n_old_bytes = 0;
    }
    char next = peek(json, ',');
    gboolean is_object = json->is_object[json->depth];
    *token = (SlJsonToken){.key = "", .text = ""};
    if (G_UNLIKELY(json->at >= json->limit)) {
      /* Tracers that append as they go leave the outermost array open. */
      if (json->depth == 0 || (json->depth == 1 && !is_object))
        return end_level(json, token, FALSE);
      break_off(json);
    } else if (json->depth > 0 && next == (is_object ? '}' : ']')) {
      json->at++;
      return end_level(json, token, FALSE);
    } else if (is_object && next == '"') {
      if (read_key(json, token) && read_value(json, token, peek(json, ':'), SL_JSON_MEMBER))
        return TRUE;
    } else if (json->depth == 0 && next != '{' && next != '[') {
      break_off(json);
    } else if (!is_object && next == '}' && !json->was_nested && !json->has_records[json->depth]) {
      count_repair(json);
      return end_level(json, token, FALSE);
    } else if (is_object || next == '}') {
      pass_damage(json, next);
    } else if (read_value(json, token, next,
                          json->has_records[json->depth] ? SL_JSON_BETWEEN_RECORDS : SL_JSON_ELEMENT)) {
      return TRUE;
    }
  }
  json->n_unwinding -= json->n_unwinding > 0;
  return end_level(json, token, TRUE);
}

const char *sl_json_take_plain_array(SlJson *json, gsize *length) {
  char *at = json->at;
  for (guint depth = 1; depth > 0; at++) {
    if (*at == '"') {
      at = sl_json_find_special(at + 1);
      if (*at != '"' || (at[1] != ',' && at[1] != ']'))
        return NULL;
    } else if (*at == ',' && at[1] == ' ' && at[2] != ']' && at[2] != ',') {
      at++;
    } else if (*at == '[' && json->depth + depth <= SL_JSON_DEEPEST) {
      depth++;
    } else if (*at == ']') {
      depth--;
    } else if (!g_ascii_isdigit(*at)) {
      return NULL;
    }
  }
  const char *text = json->at;
  *length = (gsize)(at - text);
  json->at = at;
  json->depth--;
  json->was_nested = TRUE;
  return text;
}

void sl_json_keep_texts(SlJson *json, gboolean keeps) {
  json->keeps_texts = keeps;
}

SlJson *sl_json_open(const char *path, SlImport *import, SlProblems *problems, GError **error) {
  SlInput *input = sl_input_open(path, import, error);
  if (!input)
    return NULL;
  sl_input_set_problems(input, problems);
  SlJson *json = g_new(SlJson, 1);
  char *chunk = g_malloc0(1 + PADDING);
  *json = (SlJson){chunk + 1,      chunk + 1,           chunk, g_ptr_array_new_with_free_func(g_free),
                   .input = input, .problems = problems};
  return json;
}

gboolean sl_json_close(SlJson *json, GError **error) {
  gboolean is_read = !json->error;
  if (json->error)
    g_propagate_error(error, json->error);
  sl_input_free(json->input);
  g_ptr_array_unref(json->old_chunks);
  g_free(json->chunk);
  g_free(json);
  return is_read;
}

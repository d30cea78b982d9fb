/* Whole values and whole files of JSON, on top of its tokens. */
#include "importers/text/json.h"

static gboolean is_nested(const SlJsonToken *token) {
  return token->kind == SL_JSON_OBJECT || token->kind == SL_JSON_ARRAY;
}

void sl_json_skip(SlJson *json, const SlJsonToken *token) {
  SlJsonToken inner;
  for (guint depth = is_nested(token); depth > 0;)
    depth = sl_json_next(json, &inner) ? depth + is_nested(&inner) : depth - 1;
}

static void append_quoted(GString *text, const char *string, gsize length) {
  g_string_append_c(text, '"');
  g_string_append_len(text, string, (gssize)length);
  g_string_append_c(text, '"');
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_JSON_DEEPEST. */
void sl_json_append_value(SlJson *json, const SlJsonToken *token, GString *text) {
  if (token->kind == SL_JSON_STRING) {
    append_quoted(text, token->text, token->length);
    return;
  }
  if (token->kind == SL_JSON_WORD) {
    for (gsize i = 0; i < token->length; i++)
      g_string_append_c(text, token->text[i]);
    return;
  }
  gboolean is_object = token->kind == SL_JSON_OBJECT;
  g_string_append_c(text, is_object ? '{' : '[');
  gsize length;
  const char *plain = is_object ? NULL : sl_json_take_plain_array(json, &length);
  if (plain) {
    g_string_append_len(text, plain, (gssize)length);
    return;
  }
  SlJsonToken inner;
  for (gboolean is_first = TRUE; sl_json_next(json, &inner); is_first = FALSE) {
    if (!is_first) {
      g_string_append_c(text, ',');
      g_string_append_c(text, ' ');
    }
    if (is_object) {
      append_quoted(text, inner.key, inner.key_length);
      g_string_append(text, ": ");
    }
    sl_json_append_value(json, &inner, text);
  }
  g_string_append_c(text, is_object ? '}' : ']');
}

gboolean sl_json_read(const char *path, const SlJsonHandler *handler, gpointer data, SlImport *import,
                      GError **error) {
  SlJson *json = sl_json_open(path, import, sl_import_problems(import), error);
  if (!json)
    return FALSE;
  SlJsonPath place = {0};
  char *keys[SL_JSON_DEEPEST] = {NULL}; /* Of the open objects and arrays. */
  for (SlJsonToken token; sl_json_next(json, &token) || place.depth > 0;) {
    if (token.kind == SL_JSON_END) {
      place.depth--;
      if (handler->end && !token.is_broken)
        handler->end(&place, data);
      continue;
    }
    guint level = place.depth - 1;
    if (place.depth > 0 && is_nested(&token)) {
      g_free(keys[level]);
      token.key = keys[level] = g_strdup(token.key);
    }
    if (place.depth > 0)
      place.keys[level] = token.key;
    if (!is_nested(&token))
      handler->value(&place, token.text, data);
    else if (handler->begin)
      handler->begin(&place, data);
    place.depth += is_nested(&token);
  }
  for (guint level = 0; level < SL_JSON_DEEPEST; level++)
    g_free(keys[level]);
  return sl_json_close(json, error);
}

#include "importers/chrome/record.h"

#include <math.h>

void sl_chrome_record_init(SlChromeRecord *record) {
  *record =
      (SlChromeRecord){.scratch = g_string_new(NULL), .kept = g_array_new(FALSE, FALSE, sizeof(SlArgument))};
}

void sl_chrome_record_clear(SlChromeRecord *record) {
  g_free(record->arguments);
  g_string_free(record->scratch, TRUE);
  g_array_unref(record->kept);
}

static inline SlChromeValue read_value(SlChromeRecord *record, SlChromeFile *file, SlJson *json,
                                       const SlJsonToken *token, guint32 key) {
  if (token->kind == SL_JSON_STRING || token->kind == SL_JSON_WORD)
    return (SlChromeValue){token->text, (guint32)token->length, key, token->kind == SL_JSON_WORD};
  GString *text = g_string_truncate(record->scratch, 0);
  sl_json_append_value(json, token, text);
  return (SlChromeValue){sl_chrome_text(file, sl_texts_add(file->texts, text->str, text->len)),
                         (guint32)text->len, key};
}

static void read_arguments(SlChromeRecord *record, SlChromeFile *file, SlJson *json) {
  for (SlJsonToken token; sl_json_next(json, &token);) {
    guint32 key = sl_texts_add(file->texts, token.key, token.key_length);
    if (record->n_arguments == record->capacity) {
      record->capacity = 2 * record->capacity + 1;
      record->arguments = g_renew(SlChromeValue, record->arguments, record->capacity);
    }
    SlChromeValue value = record->arguments[record->n_arguments++] =
        read_value(record, file, json, &token, key);
    if (key < G_N_ELEMENTS(record->given))
      record->given[key] = value;
  }
}

/* The keys that every event has are worth a short cut past the table of texts. */
static inline guint32 find_own_key(const SlJsonToken *token) {
#define TEXT_OF_WORD(name, text) {text, sizeof(text) - 1},
  static const struct {
    const char *text;
    gsize length;
  } words[] = {SL_CHROME_WORDS(TEXT_OF_WORD)};
#pragma GCC unroll 16
  for (guint32 key = SL_WORD_PHASE; key <= SL_WORD_TID; key++)
    if (token->key_length == words[key].length && memcmp(token->key, words[key].text, words[key].length) == 0)
      return key;
  return SL_NONE;
}

gboolean sl_chrome_read_record(SlChromeRecord *record, SlChromeFile *file, SlJson *json) {
  memset(record->own, 0, sizeof record->own);
  for (guint i = 0; i < record->n_arguments; i++)
    if (record->arguments[i].key < G_N_ELEMENTS(record->given))
      record->given[record->arguments[i].key] = (SlChromeValue){0};
  record->n_arguments = 0;
  SlJsonToken token;
  while (sl_json_next(json, &token)) {
    guint32 key = find_own_key(&token);
    if (key == SL_WORD_ARGS && token.kind == SL_JSON_OBJECT)
      read_arguments(record, file, json);
    else if (key < G_N_ELEMENTS(record->own))
      record->own[key] = read_value(record, file, json, &token, key);
    else
      sl_json_skip(json, &token);
  }
  return !token.is_broken;
}

static SlArgument to_argument(SlChromeFile *file, const SlChromeValue *value) {
  SlArgument argument = {.name = value->key, .type = SL_ARGUMENT_INTEGER};
  if (value->is_word) {
    enum { SAFE_DIGITS = 18 };
    const char *digit = value->text + (*value->text == '-'), *first = digit;
    for (; g_ascii_isdigit(*digit) && digit < first + SAFE_DIGITS; digit++)
      argument.value.integer = argument.value.integer * 10 + (*digit - '0');
    argument.value.integer *= first > value->text ? -1 : 1;
    if (!*digit && digit > first)
      return argument;
    argument.type = SL_ARGUMENT_UNSIGNED;
    if (g_ascii_isdigit(*digit) &&
        g_ascii_string_to_unsigned(value->text, 10, 0, G_MAXUINT64, &argument.value.unsigned_integer, NULL))
      return argument;
    char *end;
    argument = (SlArgument){{.real = g_ascii_strtod(value->text, &end)}, value->key, SL_ARGUMENT_REAL};
    if (!*end && isfinite(argument.value.real))
      return argument;
  }
  argument = (SlArgument){.name = value->key, .type = SL_ARGUMENT_TEXT};
  argument.value.text = sl_chrome_text_id(file, value);
  return argument;
}

static void add_list(SlChromeFile *file, SlChromeEvent *event, const SlArgument *arguments, guint count) {
  sl_argument_log_add(file->arguments, (SlCallKey){0}, arguments, count);
  event->n_lists += count > 0;
}

void sl_chrome_keep_arguments(SlChromeRecord *record, SlChromeFile *file, SlChromeEvent *event) {
  event->first_list = sl_argument_log_lists(file->arguments)->len;
  if (record->kept->len < record->n_arguments)
    g_array_set_size(record->kept, record->n_arguments);
  SlArgument *kept = (SlArgument *)record->kept->data, sequence = {0};
  guint n_kept = 0;
  for (guint i = 0; i < record->n_arguments; i++) {
    const SlChromeValue *value = &record->arguments[i];
    if (!sequence.name && (value->key == SL_WORD_SEQUENCE || value->key == SL_WORD_SEQ))
      sequence = to_argument(file, value);
    else if (value->key < SL_WORD_CORRELATION || value->key >= SL_WORD_SEQUENCE)
      kept[n_kept++] = to_argument(file, value);
  }
  add_list(file, event, kept, n_kept);
  add_list(file, event, &sequence, sequence.name != SL_WORD_EMPTY);
}

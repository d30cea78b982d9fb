/* Reads what surrounds the events of a file. */
#include "importers/chrome/file.h"

#include "importers/text/numbers.h"

static guint64 number_of(const SlJsonToken *token, guint64 most, guint64 otherwise) {
  guint64 number;
  return g_ascii_string_to_unsigned(token->text, 10, 0, most, &number, NULL) ? number : otherwise;
}

static guint32 read_text(SlChromeFile *file, SlJson *json, const SlJsonToken *token) {
  if (token->kind == SL_JSON_STRING)
    return sl_texts_add(file->texts, token->text, token->length);
  g_autoptr(GString) text = g_string_new(NULL);
  sl_json_append_value(json, token, text);
  return sl_texts_add(file->texts, text->str, text->len);
}

static void read_group(SlChromeFile *file, SlJson *json) {
  SlChromeGroup group = {0};
  for (SlJsonToken token; sl_json_next(json, &token);) {
    if (g_str_equal(token.key, "pg_size"))
      group.size = (guint32)number_of(&token, G_MAXINT32, 0);
    if (g_str_equal(token.key, "pg_name") || g_str_equal(token.key, "uid"))
      group.name = read_text(file, json, &token);
    else if (g_str_equal(token.key, "ranks"))
      group.ranks = read_text(file, json, &token);
    else
      sl_json_skip(json, &token);
  }
  g_array_append_val(file->groups, group);
}

static void read_groups(SlChromeFile *file, SlJson *json) {
  for (SlJsonToken token; sl_json_next(json, &token);)
    if (token.kind == SL_JSON_OBJECT)
      read_group(file, json);
    else
      sl_json_skip(json, &token);
}

static void read_distribution(SlChromeFile *file, SlJson *json) {
  for (SlJsonToken token; sl_json_next(json, &token);) {
    if (g_str_equal(token.key, "rank"))
      file->rank = (guint32)number_of(&token, G_MAXINT32, SL_NONE);
    else if (g_str_equal(token.key, "world_size"))
      file->world_size = (guint32)number_of(&token, SL_MOST_LOCATIONS, 0);
    if (g_str_equal(token.key, "pg_config") && token.kind == SL_JSON_ARRAY)
      read_groups(file, json);
    else
      sl_json_skip(json, &token);
  }
}

static void read_object(SlChromeFile *file, SlJson *json) {
  for (SlJsonToken token; sl_json_next(json, &token);) {
    file->is_pytorch |= g_str_equal(token.key, "schemaVersion");
    if (g_str_equal(token.key, "baseTimeNanoseconds"))
      file->base = (SlTicks)number_of(&token, SL_LATEST_NANOSECOND, 0);
    if (g_str_equal(token.key, "traceEvents") && token.kind == SL_JSON_ARRAY)
      sl_chrome_read_events(file, json);
    else if (g_str_equal(token.key, "distributedInfo") && token.kind == SL_JSON_OBJECT)
      read_distribution(file, json);
    else if (g_str_equal(token.key, "host_name"))
      file->host = read_text(file, json, &token);
    else
      sl_json_skip(json, &token);
  }
}

static SlChromeFile *new_file(const char *path) {
#define TEXT_OF_WORD(name, text) text,
  static const char *const words[] = {SL_CHROME_WORDS(TEXT_OF_WORD)};
  SlChromeFile *file = g_new(SlChromeFile, 1);
  *file = (SlChromeFile){path,
                         sl_problems_new(),
                         sl_texts_new(),
                         sl_texts_new(),
                         g_array_new(FALSE, FALSE, sizeof(SlChromePlace)),
                         g_array_new(FALSE, FALSE, sizeof(SlChromeEvent)),
                         g_array_new(FALSE, FALSE, sizeof(SlChromeGroup)),
                         sl_argument_log_new(),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         SL_NONE};
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    sl_texts_add(file->texts, words[i], strlen(words[i]));
  return file;
}

void sl_chrome_file_free(SlChromeFile *file) {
  sl_problems_free(file->problems);
  sl_texts_free(file->texts);
  sl_texts_free(file->place_keys);
  g_array_unref(file->places);
  g_array_unref(file->events);
  g_array_unref(file->groups);
  sl_argument_log_free(file->arguments);
  g_hash_table_unref(file->names);
  g_free(file);
}

const char *sl_chrome_given_name(const SlChromeFile *file, const SlChromePlace *place, gboolean of_thread) {
  g_autofree char *key = g_strjoin("\n", sl_chrome_text(file, place->pid),
                                   of_thread ? sl_chrome_text(file, place->tid) : NULL, NULL);
  const char *name = g_hash_table_lookup(file->names, key);
  return name ? name : "";
}

/* JAX and TensorFlow tell a GPU only by names. Its rows other than streams are derived from those. */
static void find_xla_streams(SlChromeFile *file) {
  for (guint i = 0; i < file->places->len; i++) {
    SlChromePlace *place = &g_array_index(file->places, SlChromePlace, i);
    const char *device = strstr(sl_chrome_given_name(file, place, FALSE), "/device:GPU:");
    if (!device || place->kind != SL_PLACE_THREAD)
      continue;
    device += strlen("/device:GPU:");
    place->device = sl_texts_add(file->texts, device, strspn(device, "0123456789"));
    gboolean is_stream = g_str_has_prefix(sl_chrome_given_name(file, place, TRUE), "Stream #");
    place->kind = is_stream ? SL_PLACE_STREAM : SL_PLACE_STREAM_LABELS;
    file->is_one_process = TRUE;
  }
}

SlChromeFile *sl_chrome_read_file(const char *path, SlImport *import, GError **error) {
  g_autoptr(SlChromeFile) file = new_file(path);
  SlJson *json = sl_json_open(path, import, file->problems, error);
  if (!json)
    return NULL;
  for (SlJsonToken token; sl_json_next(json, &token);)
    (token.kind == SL_JSON_ARRAY ? sl_chrome_read_events : read_object)(file, json);
  if (!sl_json_close(json, error))
    return NULL;
  find_xla_streams(file);
  sl_chrome_follow_flows(file);
  sl_chrome_describe_collectives(file);
  sl_chrome_split_frames(file);
  sl_chrome_pair_asynchronous(file);
  return g_steal_pointer(&file);
}

const SlArgument *sl_chrome_argument(const SlChromeFile *file, const SlChromeEvent *event,
                                     SlChromeWord name) {
  for (guint i = 0; i < event->n_lists; i++) {
    const SlArgumentList *list =
        &g_array_index(sl_argument_log_lists(file->arguments), SlArgumentList, event->first_list + i);
    const SlArgument *arguments =
        &g_array_index(sl_argument_log_values(file->arguments), SlArgument, list->first);
    for (guint32 at = 0; at < list->count; at++)
      if (arguments[at].name == name)
        return &arguments[at];
  }
  return NULL;
}

gint64 sl_chrome_integer(const SlChromeFile *file, const SlChromeEvent *event, SlChromeWord name) {
  const SlArgument *argument = sl_chrome_argument(file, event, name);
  gint64 number = -1;
  if (argument && argument->type == SL_ARGUMENT_TEXT)
    g_ascii_string_to_signed(sl_chrome_text(file, argument->value.text), 10, 0, G_MAXINT64, &number, NULL);
  return argument && argument->type == SL_ARGUMENT_INTEGER ? argument->value.integer : number;
}

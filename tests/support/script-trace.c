#include "tests/support/traces.h"

enum { MOST_WORDS = 8, MESSAGE_BYTES = 8 };

typedef struct {
  SlDefinitions *definitions;
  GPtrArray *statements; /* GStrv */
  GArray *numbers;       /* Of the declared processes. */
  GHashTable *regions, *counters;
} Script;

/* Missing words are NULL. */
static GStrv split_words(const char *statement) {
  g_auto(GStrv) pieces = g_strsplit(statement, " ", -1);
  GStrv words = g_new0(char *, MOST_WORDS + 1);
  for (guint i = 0, count = 0; pieces[i] && count < MOST_WORDS; i++)
    if (*pieces[i])
      words[count++] = g_strdup(pieces[i]);
  /* A name may hold blanks. */
  if (words[1] && words[2] && (g_str_equal(words[1], "enter") || g_str_equal(words[1], "leave"))) {
    char *name = g_strjoinv(" ", words + 2);
    g_free(words[2]);
    words[2] = name;
  }
  return words;
}

static gint64 number(const char *word, gint64 otherwise) {
  return word ? g_ascii_strtoll(word, NULL, 10) : otherwise;
}

static gboolean begins_thread(GStrv words) {
  return g_str_equal(words[0], "thread") || g_str_equal(words[0], "stream");
}

static guint32 id_of(GHashTable *ids, const char *name) {
  return name ? GPOINTER_TO_UINT(g_hash_table_lookup(ids, name)) : SL_NONE;
}

static void define_region(Script *script, const char *name, SlActivity activity) {
  guint32 id =
      sl_definitions_add_region(script->definitions, &(SlRegion){.name = name, .activity = activity});
  g_hash_table_insert(script->regions, g_strdup(name), GUINT_TO_POINTER(id));
}

static void define_names(Script *script, GStrv words, gboolean is_on_stream) {
  if (words[2] && (g_str_equal(words[1], "enter") || g_str_equal(words[1], "leave"))) {
    SlActivity on_host = g_str_equal(words[2], "write") ? SL_ACTIVITY_IO : SL_ACTIVITY_USER;
    define_region(script, words[2], is_on_stream ? SL_ACTIVITY_GPU_KERNEL : on_host);
  } else if (g_str_equal(words[1], "sample")) {
    g_auto(GStrv) names = g_strsplit(words[2], ",", -1);
    for (char **name = names; *name; name++)
      define_region(script, *name, SL_ACTIVITY_USER);
  } else if (g_str_equal(words[1], "counter") && !g_hash_table_contains(script->counters, words[2])) {
    guint32 id = sl_definitions_add_counter(script->definitions, &(SlCounter){.name = words[2], .unit = ""});
    g_hash_table_insert(script->counters, g_strdup(words[2]), GUINT_TO_POINTER(id));
  }
}

static void play_sample(const Script *script, SlBuilder *builder, SlTicks time, GStrv words) {
  g_auto(GStrv) names = g_strsplit(words[2], ",", -1);
  guint32 depth = g_strv_length(names);
  g_autofree guint32 *regions = g_new(guint32, depth);
  for (guint32 i = 0; i < depth; i++)
    regions[i] = id_of(script->regions, names[i]);
  sl_builder_sample(builder, time, &(SlContext){regions, depth, SL_NONE, 0}, number(words[3], 0));
}

static gboolean play_communication(SlBuilder *builder, SlTicks time, GStrv words) {
  static const char *const collectives[] = {"barrier", "nxn", "broadcast", "reduce", "scan", "create"};
  const char *verb = words[1];
  guint64 first = (guint64)number(words[2], SL_NONE);
  SlEvent message = {.peer = (guint32)first,
                     .tag = (guint32)number(words[3], 0),
                     .key = (guint64)number(words[4], -1),
                     .bytes = (guint64)number(words[5], MESSAGE_BYTES)};
  for (guint32 kind = 0; kind < G_N_ELEMENTS(collectives); kind++)
    if (g_str_equal(verb, collectives[kind])) {
      sl_builder_event(builder, time,
                       &(SlEvent){SL_EVENT_END_COLLECTIVE, kind, (guint32)first, .window = SL_NONE,
                                  .key = (guint64)number(words[3], -1), MESSAGE_BYTES, MESSAGE_BYTES});
      return TRUE;
    }
  message.kind = g_str_equal(verb, "send") ? SL_EVENT_SEND : SL_EVENT_RECEIVE;
  if (g_str_equal(verb, "send") || g_str_equal(verb, "receive"))
    sl_builder_event(builder, time, &message);
  else if (g_str_equal(verb, "sent"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_COMPLETE_SEND, .key = first});
  else if (g_str_equal(verb, "cancel"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_CANCEL, .key = first});
  else if (g_str_equal(verb, "post"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_POST, .key = first});
  else
    return FALSE;
  return TRUE;
}

static gboolean play_threading(SlBuilder *builder, SlTicks time, GStrv words) {
  const char *verb = words[1];
  guint64 first = (guint64)number(words[2], 0);
  if (g_str_equal(verb, "fork"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_FORK});
  else if (g_str_equal(verb, "team"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_BEGIN_TEAM, .key = (guint32)first});
  else if (g_str_equal(verb, "disband"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_END_TEAM});
  else if (g_str_equal(verb, "join"))
    sl_builder_event(builder, time, &(SlEvent){SL_EVENT_JOIN});
  else if (g_str_equal(verb, "task"))
    sl_builder_switch_task(builder, time, first);
  else if (g_str_equal(verb, "acquire"))
    sl_builder_event(builder, time,
                     &(SlEvent){SL_EVENT_ACQUIRE, .key = first, .tag = (guint32)number(words[3], 0)});
  else if (g_str_equal(verb, "release"))
    sl_builder_event(builder, time,
                     &(SlEvent){SL_EVENT_RELEASE, .key = first, .tag = (guint32)number(words[3], 0)});
  else
    return FALSE;
  return TRUE;
}

static void play(const Script *script, SlBuilder *builder, GStrv words) {
  SlTicks time = number(words[0], 0);
  const char *verb = words[1];
  sl_builder_count_events(builder, 1);
  if (g_str_equal(verb, "enter"))
    sl_builder_enter(builder, time, id_of(script->regions, words[2]));
  else if (g_str_equal(verb, "leave"))
    sl_builder_leave(builder, time, id_of(script->regions, words[2]));
  else if (g_str_equal(verb, "allocate"))
    sl_builder_allocate(builder, time, (guint64)number(words[2], 0), (guint64)number(words[3], 0));
  else if (g_str_equal(verb, "free"))
    sl_builder_deallocate(builder, time, (guint64)number(words[2], 0));
  else if (g_str_equal(verb, "write"))
    sl_builder_begin_io(builder, time, SL_IO_WRITE, SL_NONE, FALSE, 0);
  else if (g_str_equal(verb, "written"))
    sl_builder_complete_io(builder, time, (guint64)number(words[2], 0), 0);
  else if (g_str_equal(verb, "counter"))
    sl_builder_counter(builder, time, id_of(script->counters, words[2]), g_ascii_strtod(words[3], NULL));
  else if (g_str_equal(verb, "sample"))
    play_sample(script, builder, time, words);
  else if (!play_communication(builder, time, words) && !play_threading(builder, time, words))
    g_error("unknown statement: %s", verb);
}

static void play_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  const Script *script = data;
  gboolean is_own = FALSE;
  for (guint i = 0; i < script->statements->len; i++) {
    GStrv words = g_ptr_array_index(script->statements, i);
    if (begins_thread(words)) {
      is_own = number(words[1], 0) == g_array_index(script->numbers, guint32, index);
      gboolean is_stream = g_str_equal(words[0], "stream");
      if (is_own)
        sl_builder_begin_thread(builder, (guint32)number(strchr(words[1], '.') + 1, 0), words[0],
                                is_stream ? SL_THREAD_GPU_STREAM : SL_THREAD_CPU, is_stream ? 0 : SL_NONE);
    } else if (is_own) {
      play(script, builder, words);
    }
  }
}

static guint32 define_node(SlDefinitions *definitions, const char *name) {
  for (guint32 i = 0; i < definitions->nodes->len; i++)
    if (g_str_equal(g_array_index(definitions->nodes, SlSystemNode, i).name, name))
      return i;
  return sl_definitions_add_node(definitions, &(SlSystemNode){name, "node", SL_NONE});
}

static void declare_process(Script *script, SlImport *import, guint32 process, const char *node) {
  for (guint i = 0; i < script->numbers->len; i++)
    if (g_array_index(script->numbers, guint32, i) == process)
      return;
  g_array_append_val(script->numbers, process);
  g_autofree char *name = g_strdup_printf("Rank %u", process);
  sl_import_add_process(import, process, name, node ? define_node(script->definitions, node) : SL_NONE);
}

SlTrace *test_script_trace(const char *text) {
  g_autoptr(SlImport) import = sl_import_new("script", NULL);
  g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GHashTable) regions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) counters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Script script = {sl_import_definitions(import), statements, numbers, regions, counters};
  sl_definitions_set_clock(script.definitions, "script", 1);

  g_autofree char *rest_of_text = g_strdup(text);
  gboolean is_on_stream = FALSE;
  for (char *rest = rest_of_text, *line; (line = strsep(&rest, ";\n"));) {
    if (!*g_strstrip(line))
      continue;
    GStrv words = split_words(line);
    g_ptr_array_add(statements, words);
    if (begins_thread(words)) {
      declare_process(&script, import, (guint32)number(words[1], 0), words[2]);
      is_on_stream = g_str_equal(words[0], "stream");
    } else {
      define_names(&script, words, is_on_stream);
    }
  }
  sl_definitions_add_communicator(
      script.definitions, &(SlCommunicator){"world", FALSE, numbers->len, (const guint32 *)numbers->data});
  g_autoptr(GError) error = NULL;
  SlTrace *trace = sl_import_read_processes(import, play_process, &script, &error)
                       ? sl_import_finish(import, &error)
                       : NULL;
  g_assert_no_error(error);
  return trace;
}

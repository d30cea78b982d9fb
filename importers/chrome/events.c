/* Makes the events of a file from its records. */
#include "core/i18n.h"
#include "importers/chrome/record.h"
#include "importers/text/numbers.h"

static const SlProblemKind bad_event = {"bad_event", N_("An event has no valid time, and was left out.")};
static const SlProblemKind broken_event = {"broken_event", N_("An event breaks off, and was left out.")};
static const SlProblemKind bad_counter_value = {"bad_counter_value",
                                                N_("A counter’s value is no number, and was left out.")};
static const SlProblemKind unsupported_event = {
    "unsupported_event",
    N_("Sample, object and memory dump events belong to no call stack, and were left out.")};

typedef struct {
  SlChromeFile *file;
  SlChromeRecord record;
} Reader;

#define OWN(reader, word) (&(reader)->record.own[SL_WORD_##word])
#define GIVEN(reader, word) (&(reader)->record.given[SL_WORD_##word])

static const char *text_of(const SlChromeValue *value) {
  return value->text ? value->text : "";
}

static void note_problem(const Reader *reader, const SlProblemKind *kind) {
  g_autofree char *name = g_filename_display_name(reader->file->path);
  sl_problems_add_detailed(reader->file->problems, kind, 1, _("%s, event %llu"), name,
                           (unsigned long long)reader->file->n_seen);
}

static SlChromePlaceKind kind_of_place(const Reader *reader, const SlChromeEvent *event, guint32 pid) {
  if (event->category == SL_WORD_GPU_LABEL || event->category == SL_WORD_SYNC)
    return SL_PLACE_STREAM_LABELS;
  if ((event->category >= SL_WORD_KERNEL && event->category <= SL_WORD_OLD_FILL) ||
      GIVEN(reader, ROCPROF_DEVICE)->length)
    return SL_PLACE_STREAM;
  gboolean is_span = event->category == SL_WORD_TRACE && (pid == SL_WORD_SPANS || pid == SL_WORD_TRACES);
  return is_span || event->category == SL_WORD_OVERHEAD ? SL_PLACE_PROFILER : SL_PLACE_THREAD;
}

static guint32 find_place(Reader *reader, const SlChromeEvent *event) {
  SlChromeFile *file = reader->file;
  SlChromePlace place = {sl_chrome_text_id(file, OWN(reader, PID)),
                         sl_chrome_text_id(file, OWN(reader, TID))};
  place.kind = kind_of_place(reader, event, place.pid);
  gboolean is_on_gpu = place.kind == SL_PLACE_STREAM || place.kind == SL_PLACE_STREAM_LABELS;
  place.process = place.pid;
  place.thread = place.tid;
  if (is_on_gpu)
    place.device = GIVEN(reader, ROCPROF_DEVICE)->length
                       ? sl_chrome_text_id(file, GIVEN(reader, ROCPROF_DEVICE))
                       : place.pid;
  /* rocprof uses pid for a category, and has the real ids among the arguments. PyTorch gives each GPU a pid.
   */
  if (GIVEN(reader, BEGIN_NS)->length && GIVEN(reader, PID)->length) {
    place.process = sl_chrome_text_id(file, GIVEN(reader, PID));
    file->has_exact_times = TRUE;
    if (is_on_gpu || GIVEN(reader, TID)->length)
      place.thread = sl_chrome_text_id(file, is_on_gpu ? GIVEN(reader, ROCPROF_STREAM) : GIVEN(reader, TID));
  } else if (is_on_gpu && (GIVEN(reader, CORRELATION)->length || GIVEN(reader, DEVICE)->length ||
                           place.kind != SL_PLACE_STREAM)) {
    file->is_one_process = TRUE;
  }
  guint32 index = sl_texts_add(file->place_keys, (const char *)&place, offsetof(SlChromePlace, has_calls));
  if (index == file->places->len)
    g_array_append_val(file->places, place);
  return index;
}

/* Microseconds with up to three decimals are by far the most common. */
static gboolean read_microseconds(Reader *reader, const SlChromeValue *value, SlTicks *time) {
  enum { SAFE_DIGITS = 16, DECIMALS = 3 };
  const char *text = text_of(value), *at = text;
  guint64 digits = 0;
  for (; g_ascii_isdigit(*at) && at < text + SAFE_DIGITS; at++)
    digits = digits * 10 + (guint64)(*at - '0');
  gboolean has_digits = at > text, has_point = *at == '.';
  at += has_point;
  for (guint i = 0; i < DECIMALS; i++)
    digits = digits * 10 + (has_point && g_ascii_isdigit(*at) ? (guint64)(*at++ - '0') : 0);
  *time = (SlTicks)digits;
  if (has_digits && !*at && digits <= SL_LATEST_NANOSECOND)
    return TRUE;
  SlNumberStatus status = sl_parse_scaled(text, '.', 1000, time);
  reader->file->n_rounded += status == SL_NUMBER_ROUNDED;
  return status <= SL_NUMBER_ROUNDED;
}

static gboolean read_nanoseconds(const SlChromeValue *value, SlTicks *time) {
  return value->length && sl_parse_scaled(value->text, '.', 1, time) <= SL_NUMBER_ROUNDED;
}

/* Writers leave the length out, or make it negative. One that is no number says nothing. */
static gboolean is_unfinished(const SlChromeValue *duration) {
  return duration->length == 0 || (duration->text[0] == '-' && g_ascii_isdigit(duration->text[1]));
}

/* A complete event may never have finished. On a GPU, that would cover all later work. */
static gboolean read_call(Reader *reader, SlChromeEvent *event) {
  SlChromePlace *place = sl_chrome_place(reader->file, event);
  const SlChromeValue *correlation =
      GIVEN(reader, CORRELATION)->length ? GIVEN(reader, CORRELATION) : GIVEN(reader, XLA_CORRELATION);
  for (const char *digit = text_of(correlation); g_ascii_isdigit(*digit); digit++)
    event->correlation = event->correlation * 10 + (guint64)(*digit - '0');
  SlRange exact;
  SlTicks length;
  if (event->phase == 'X') {
    reader->file->has_correlations |= event->correlation != 0;
    if (read_nanoseconds(GIVEN(reader, BEGIN_NS), &exact.from) &&
        read_nanoseconds(GIVEN(reader, END_NS), &exact.to) && exact.from <= exact.to)
      event->extent = exact;
    else if (read_microseconds(reader, OWN(reader, DURATION), &length) && length >= 0 &&
             event->extent.from + length <= SL_LATEST_NANOSECOND)
      event->extent.to += length;
    else if (place->kind == SL_PLACE_THREAD && is_unfinished(OWN(reader, DURATION)))
      event->phase = 'B';
    else
      return FALSE;
  }
  place->has_calls = TRUE;
  return TRUE;
}

static void add_counter(const Reader *reader, SlChromeEvent event, const SlChromeValue *value,
                        const char *name) {
  if (sl_parse_real(value->text, '.', &event.value) != SL_NUMBER_EXACT) {
    note_problem(reader, &bad_counter_value);
    return;
  }
  event.phase = 'C';
  event.name = sl_texts_add(reader->file->texts, name, strlen(name));
  g_array_append_val(reader->file->events, event);
}

static const SlChromeValue *id_of(const Reader *reader) {
  return OWN(reader, ID)->text ? OWN(reader, ID) : OWN(reader, ID2);
}

static void add_counters(const Reader *reader, const SlChromeEvent *event) {
  const char *name = text_of(OWN(reader, NAME));
  GString *whole = reader->record.scratch;
  for (guint i = 0; i < reader->record.n_arguments; i++) {
    const char *key = sl_chrome_text(reader->file, reader->record.arguments[i].key);
    g_string_assign(whole, name);
    if (id_of(reader)->length)
      g_string_append_printf(whole, "[%s]", id_of(reader)->text);
    if (!g_str_equal(key, "value") && !g_str_equal(key, name))
      g_string_append(g_string_append_c(whole, ' '), key);
    add_counter(reader, *event, &reader->record.arguments[i], whole->str);
  }
}

/* Device type 0 is the host. */
static void add_memory(const Reader *reader, SlChromeEvent event) {
  gboolean is_host = g_str_equal(text_of(GIVEN(reader, DEVICE_TYPE)), "0");
  event.category = SL_WORD_MEMORY;
  event.gpu = is_host ? SL_WORD_EMPTY : sl_chrome_text_id(reader->file, GIVEN(reader, DEVICE_ID));
  add_counter(reader, event, GIVEN(reader, ALLOCATED), is_host ? "CPU memory" : "GPU memory");
  if (!is_host && GIVEN(reader, RESERVED)->text)
    add_counter(reader, event, GIVEN(reader, RESERVED), "GPU memory reserved");
}

static void add_name(const Reader *reader) {
  guint32 what = sl_chrome_text_id(reader->file, OWN(reader, NAME));
  if (what == SL_WORD_THREAD_NAME || what == SL_WORD_PROCESS_NAME)
    g_hash_table_insert(reader->file->names,
                        g_strjoin("\n", text_of(OWN(reader, PID)),
                                  what == SL_WORD_THREAD_NAME ? text_of(OWN(reader, TID)) : NULL, NULL),
                        g_strstrip(g_strdup(text_of(GIVEN(reader, NAME)))));
}

/* Ids count within a category, a scope and, unless they are said to be global, a process. */
static guint32 find_series(const Reader *reader) {
  const char *id = text_of(id_of(reader));
  GString *key = reader->record.scratch;
  g_string_printf(key, "%s\n%s\n%s\n%s", text_of(OWN(reader, CATEGORY)), text_of(OWN(reader, SCOPE)), id,
                  strstr(id, "\"global\"") ? "" : text_of(OWN(reader, PID)));
  return sl_texts_add(reader->file->texts, key->str, key->len);
}

static void add_timed_event(Reader *reader, char phase) {
  SlChromeFile *file = reader->file;
  guint32 category = sl_chrome_text_id(file, OWN(reader, CATEGORY));
  SlChromeEvent event = {.phase = phase, .category = category < SL_N_WORDS ? category : SL_WORD_EMPTY};
  if (!read_microseconds(reader, OWN(reader, STAMP), &event.extent.from)) {
    note_problem(reader, &bad_event);
    return;
  }
  event.extent.to = event.extent.from;
  event.place = find_place(reader, &event);
  event.name = sl_chrome_text_id(file, OWN(reader, NAME));
  if (phase == 'C') {
    add_counters(reader, &event);
  } else if (phase == 'i' && event.name == SL_WORD_MEMORY && GIVEN(reader, ALLOCATED)->text) {
    add_memory(reader, event);
  } else if ((phase == 'X' || phase == 'B') && !read_call(reader, &event)) {
    note_problem(reader, &bad_event);
  } else {
    if (phase == 's')
      event.correlation = g_ascii_strtoull(text_of(OWN(reader, ID)), NULL, 0) + 1;
    else if (phase == 'b' || phase == 'e')
      event.series = find_series(reader);
    if (phase != 's' && phase != 'e' && phase != 'E')
      sl_chrome_keep_arguments(&reader->record, file, &event);
    g_array_append_val(file->events, event);
  }
}

static void add_record(Reader *reader) {
  static const char plain_phases[G_MAXUINT8 + 1] = {
      ['X'] = 'X', ['B'] = 'B', ['E'] = 'E', ['C'] = 'C', ['i'] = 'i', ['I'] = 'i',
      ['R'] = 'i', ['n'] = 'i', ['T'] = 'i', ['p'] = 'i', ['s'] = 's', ['t'] = 's',
      ['f'] = 's', ['b'] = 'b', ['S'] = 'b', ['e'] = 'e', ['F'] = 'e'};
  char written = *text_of(OWN(reader, PHASE)), phase = plain_phases[(guint8)written];
  reader->file->n_seen += written != '\0';
  if (written == 'M')
    add_name(reader);
  else if (!phase && (written || OWN(reader, STAMP)->text))
    sl_problems_add(reader->file->problems, &unsupported_event, 1);
  else if (!phase && OWN(reader, NAME)->text)
    note_problem(reader, &broken_event);
  else if (phase && (phase != 's' || !reader->file->has_correlations))
    add_timed_event(reader, phase);
}

void sl_chrome_read_events(SlChromeFile *file, SlJson *json) {
  Reader reader = {file};
  sl_chrome_record_init(&reader.record);
  for (SlJsonToken token; sl_json_next(json, &token);) {
    if (token.kind != SL_JSON_OBJECT) {
      sl_json_skip(json, &token);
      continue;
    }
    sl_json_keep_texts(json, TRUE);
    if (sl_chrome_read_record(&reader.record, file, json))
      add_record(&reader);
    else
      note_problem(&reader, &broken_event);
    sl_json_keep_texts(json, FALSE);
  }
  sl_chrome_record_clear(&reader.record);
}

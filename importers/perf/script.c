/* Gathers the lines of each sample, and takes from headers and records what they tell of the run. */
#include "importers/perf/recording.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "importers/memory/levels.h"

#include <xxhash.h>

enum {
  MOST_EVENTS = 4096,
  LONGEST_STACK = 64 << 20,
  LINES_TO_PROBE = 200,
  FEWEST_DECIMALS = 6,
  MOST_PLAIN_FRAMES = 1 << 20
};

static const SlProblemKind lost_samples = {
    "perf_lost_samples",
    N_("perf lost samples while it recorded, so their time is missing. Give perf record a lower -F or a "
       "larger -m.")};
static const SlProblemKind idle_samples = {
    "perf_idle_samples", N_("A sample is of an idle processor, or of no known thread, and was left out.")};

typedef enum { BETWEEN, IN_SAMPLE, IN_RECORD } State;

typedef struct {
  SlPerfRecording *recording;
  SlPerfFile *file;
  SlLines *lines;
  State state;
  /* The sample being read. */
  SlPerfThread *thread;
  SlPerfSample sample;
  GString *rest, *stack;
  gboolean has_stack;
  guint64 n_idle, n_untimed;
  GHashTable
      *plain_frames; /* By a hash of the event and all after it, for samples without stack and address. */
} Reader;

static SlPerfText text_of(const GString *string) {
  return (SlPerfText){string->str, string->str + string->len};
}

static void add_access(Reader *reader, const SlPerfFields *fields) {
  SlPerfRecording *recording = reader->recording;
  const SlCodeNode *code =
      sl_code_tree_node(recording->tree, sl_code_tree_node(recording->tree, reader->sample.frame)->located);
  gboolean has_line = code->file < SL_ACCESS_FIELD_LIMIT && code->line < SL_ACCESS_FIELD_LIMIT;
  g_autofree char *name = g_strndup(fields->variable.from, sl_perf_length(fields->variable));
  SlAccess access = {
      .time = reader->sample.time,
      .address = fields->address,
      .variable = *name ? sl_definitions_add_string(recording->definitions, name) : SL_NONE,
      .latency = fields->weight > 0 && fields->weight < SL_NONE ? (guint32)fields->weight : SL_NONE,
      .index = SL_NONE,
      .file = has_line ? (gint32)code->file : -1,
      .level = sl_level_of_perf_source(fields->data_source, sl_import_problems(recording->import)),
      .line = has_line ? (gint32)code->line : -1,
      .node = G_MAXUINT8,
      .iteration = -1,
      .home = G_MAXUINT8,
      .coordinates = {G_MAXUINT16, G_MAXUINT16, G_MAXUINT16},
  };
  g_array_append_val(reader->thread->accesses, access);
}

/* TRUE if it is an access. */
static gboolean parse_sample(Reader *reader) {
  const SlPerfEvent *event = sl_perf_event_at(reader->recording, reader->sample.event);
  SlPerfFields fields = sl_perf_parse_fields(text_of(reader->rest), reader->has_stack, event->is_tracepoint);
  if (sl_perf_length(fields.code) > 0)
    g_string_prepend_len(g_string_prepend_c(reader->stack, '\n'), fields.code.from,
                         (gssize)sl_perf_length(fields.code));
  reader->sample.frame = sl_perf_stacks_frame(reader->recording->stacks, text_of(reader->stack));
  gboolean is_access = fields.address != 0 && !event->is_fault && event->timer != SL_PERF_CLOCK;
  if (is_access)
    add_access(reader, &fields);
  return is_access;
}

static void parse_plain_sample(Reader *reader) {
  guint64 hash = XXH3_64bits(reader->rest->str, reader->rest->len) + reader->sample.event;
  if (reader->stack->len > 0)
    hash = XXH3_64bits_withSeed(reader->stack->str, reader->stack->len, hash);
  reader->sample.frame = sl_id_map_get(reader->plain_frames, hash);
  if (reader->sample.frame == SL_NONE && !parse_sample(reader) &&
      g_hash_table_size(reader->plain_frames) < MOST_PLAIN_FRAMES)
    sl_id_map_set(reader->plain_frames, hash, reader->sample.frame);
}

static void finish_sample(Reader *reader) {
  gboolean is_in_sample = reader->state == IN_SAMPLE;
  reader->state = BETWEEN;
  if (!is_in_sample)
    return;
  if (reader->has_stack)
    parse_sample(reader);
  else
    parse_plain_sample(reader);
  g_array_append_val(reader->thread->samples, reader->sample);
}

static void read_record(Reader *reader, const SlPerfStart *start) {
  g_autofree char *text = g_strndup(start->event.from, (gsize)(start->rest.to - start->event.from));
  g_auto(GStrv) lost = g_regex_split_simple("^PERF_RECORD_LOST\\D+(\\d+)", text, G_REGEX_RAW, 0);
  if (g_strv_length(lost) > 1)
    sl_problems_add_detailed(sl_import_problems(reader->recording->import), &lost_samples,
                             g_ascii_strtoull(lost[1], NULL, 10), "%s", reader->file->name);
  g_auto(GStrv) ids =
      g_regex_split_simple("^PERF_RECORD_(?:(?:FORK|EXIT)\\(|COMM.*:)(\\d+)[:/](\\d+)", text, G_REGEX_RAW, 0);
  if (g_strv_length(ids) > 2)
    sl_id_map_set(reader->file->pids, g_ascii_strtoull(ids[2], NULL, 10),
                  (guint32)g_ascii_strtoull(ids[1], NULL, 10));
}

static void begin_sample(Reader *reader, const SlPerfStart *start) {
  reader->state = IN_RECORD;
  if (sl_perf_begins(start->event, "PERF_RECORD_")) {
    if (!sl_perf_begins(start->event, "PERF_RECORD_SWITCH") &&
        !sl_perf_begins(start->event, "PERF_RECORD_MMAP"))
      read_record(reader, start);
    return;
  }
  if (sl_perf_length(start->event) == strlen("metric") && sl_perf_begins(start->event, "metric"))
    return;
  reader->recording->n_samples++;
  reader->n_idle += !start->has_task;
  if (!start->has_task)
    return;
  reader->state = IN_SAMPLE;
  reader->thread = sl_perf_thread(reader->file, start);
  reader->sample =
      (SlPerfSample){start->time, start->period, .event = sl_perf_event(reader->recording, start->event)};
  g_array_index(reader->recording->events, SlPerfEvent, reader->sample.event).has_periods |=
      start->period > 0;
  reader->has_stack = FALSE;
  g_string_append_len(g_string_truncate(reader->rest, 0), start->rest.from,
                      (gssize)sl_perf_length(start->rest));
  g_string_truncate(reader->stack, 0);
  if (reader->sample.event >= MOST_EVENTS)
    sl_lines_fail(reader->lines, SL_ERROR_UNREADABLE, _("there are more events than the limit of %d."),
                  MOST_EVENTS);
}

static void add_to_stack(Reader *reader, SlPerfText line) {
  if (reader->state != IN_SAMPLE)
    return;
  GString *stack = reader->stack;
  gsize length = sl_perf_length(line), end = stack->len;
  if (end == 0)
    reader->has_stack = sl_perf_is_frame(line);
  if (end + length + 1 >= stack->allocated_len) {
    if (end > LONGEST_STACK)
      sl_lines_fail(reader->lines, SL_ERROR_UNREADABLE, _("a stack is longer than the limit of %d MiB."),
                    LONGEST_STACK >> 20);
    g_string_set_size(stack, end + length + 1);
  }
  /* Nearly every line comes here, and g_string_append_len() would take a quarter of the time. */
  *(char *)mempcpy(stack->str + end, line.from, length) = '\n';
  stack->len = end + length + 1;
}

static void take_header_value(char **value, const char *line, const char *pattern) {
  g_auto(GStrv) parts = g_regex_split_simple(pattern, line, G_REGEX_RAW, 0);
  if (g_strv_length(parts) > 1 && !*value)
    *value = g_strdup(parts[1]);
}

static void read_header_line(SlPerfFile *file, SlPerfText text) {
  g_autofree char *line = g_strndup(text.from, sl_perf_length(text)), *day = NULL, *own = NULL;
  take_header_value(&file->host, line, "^# hostname *: *(\\S+)");
  take_header_value(&file->clock, line, "^# clockid *: *(\\w+)");
  take_header_value(&day, line, "^# reference time.*= ([\\d.]+) \\(TOD\\)");
  take_header_value(&own, line, "^# reference time.*\\(TOD\\) = ([\\d.]+)");
  SlTicks on_day, on_own;
  if (day && own && sl_perf_seconds((SlPerfText){day, day + strlen(day)}, &on_day) &&
      sl_perf_seconds((SlPerfText){own, own + strlen(own)}, &on_own))
    file->epoch = on_day - on_own;
}

/* A sample's first line that is garbled must not pass for a part of the stack before it. */
static gboolean has_time_stamp(SlPerfText line) {
  for (const char *colon = line.from; (colon = memchr(colon, ':', (gsize)(line.to - colon))); colon++) {
    const char *digits = colon;
    while (digits > line.from && g_ascii_isdigit(digits[-1]))
      digits--;
    if (colon - digits >= FEWEST_DECIMALS && digits > line.from && digits[-1] == '.')
      return TRUE;
  }
  return FALSE;
}

static void read_line(Reader *reader, SlPerfText line) {
  SlPerfStart start;
  if (line.from < line.to && *line.from == '\t' && reader->state != BETWEEN) {
    add_to_stack(reader, line);
    return;
  }
  /* Not the end of the sample yet, since a file may have gained empty lines. */
  if (sl_perf_length(sl_perf_first_word(line)) == 0)
    return;
  if (*line.from == '#' && (sl_perf_length(line) == 1 || line.from[1] == ' ')) {
    read_header_line(reader->file, line);
  } else if (sl_perf_parse_start(line, &start)) {
    finish_sample(reader);
    begin_sample(reader, &start);
  } else if (reader->state != BETWEEN && (*line.from == ' ' || sl_perf_is_frame(line)) &&
             !has_time_stamp(line)) {
    add_to_stack(reader, line);
  } else if (*line.from != '|' && !sl_perf_begins(line, "PERF_RECORD_")) {
    finish_sample(reader);
    reader->state = IN_RECORD; /* Its frames belong to no other sample. */
    reader->n_untimed++;
    sl_lines_reject(reader->lines, sl_lines_number(reader->lines), _("it is no sample of perf script."));
  }
}

gboolean sl_perf_read_script(SlPerfRecording *recording, SlLines *lines, GError **error) {
  g_autoptr(GString) rest = g_string_new(NULL), stack = g_string_new(NULL);
  g_autoptr(GHashTable) plain_frames = sl_id_map_new();
  Reader reader = {recording,      sl_perf_add_file(recording, sl_lines_name(lines)),
                   lines,          .rest = rest,
                   .stack = stack, .plain_frames = plain_frames};
  guint64 n_before = recording->n_samples;
  for (SlTextLine line; sl_lines_next(lines, &line);)
    read_line(&reader, (SlPerfText){line.text, line.text + line.length});
  finish_sample(&reader);
  sl_problems_add_detailed(sl_import_problems(recording->import), &idle_samples, reader.n_idle, "%s",
                           reader.file->name);
  if (!sl_lines_finish(lines, error))
    return FALSE;
  return recording->n_samples > n_before || reader.n_untimed == 0 ||
         sl_fail(error, SL_ERROR_UNREADABLE,
                 _("The samples of %s have no time stamps. Record with perf record -T, and print them with "
                   "perf script -F +time."),
                 reader.file->name);
}

/* A log has time stamps and colons too, but no event after them, nor an address. */
static gboolean is_sample(const SlPerfStart *start, SlPerfText next_line) {
  gboolean has_code = sl_perf_is_frame(next_line) || sl_perf_is_frame(start->rest);
  gboolean has_event = sl_perf_length(start->event) > 0;
  return (start->tid != SL_NONE && has_event) ||
         (has_code && (has_event || start->tid != SL_NONE || start->period));
}

gboolean sl_perf_is_script(const char *head) {
  if (g_regex_match_simple("\\A\\s*(\\{|\\[\\s*[{\\[\"])", head, G_REGEX_RAW, 0))
    return FALSE;
  g_auto(GStrv) lines = g_strsplit_set(head, "\r\n", LINES_TO_PROBE);
  for (char **line = lines; line[0] && line[1]; line++) {
    SlPerfStart start;
    if (sl_perf_parse_start((SlPerfText){*line, strchr(*line, '\0')}, &start) &&
        is_sample(&start, (SlPerfText){line[1], strchr(line[1], '\0')}))
      return TRUE;
  }
  return g_regex_match_simple("^# (perf version|cmdline) : |^\\t *[0-9a-f]+ .* \\([/[].*\\)\\r?$", head,
                              G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* Makes a trace of perf's samples alone: lanes from the event that gives the time, and a counter of each. */
#include "importers/perf/recording.h"

#include "core/i18n.h"
#include "importers/text/numbers.h"

static const SlProblemKind clocks_unrelated = {
    "perf_clocks_unrelated",
    N_("The files share no clock, so their first samples were put at the same moment. Record with perf "
       "record -k CLOCK_MONOTONIC and print with perf script --header to place them by the time of day.")};

SlPerfNames sl_perf_add_names(const SlPerfRecording *recording, SlDefinitions *definitions) {
  const SlDefinitions *own = recording->definitions;
  SlPerfNames names = {g_new(guint32, own->regions->len), g_new(guint32, recording->events->len)};
  for (guint32 i = 0; i < own->regions->len; i++)
    names.functions[i] = sl_definitions_add_string(definitions, sl_definitions_region(own, i)->name);
  for (guint32 i = 0; i < recording->events->len; i++)
    names.events[i] = sl_definitions_add_string(definitions, sl_perf_event_at(recording, i)->name);
  return names;
}

void sl_perf_names_clear(SlPerfNames *names) {
  g_free(names->functions);
  g_free(names->events);
}

SlEventSample sl_perf_event_sample(const SlPerfRecording *recording, const SlPerfSample *sample,
                                   const SlPerfNames *names) {
  const SlCodeNode *top =
      sl_code_tree_node(recording->tree, sl_code_tree_node(recording->tree, sample->frame)->shown);
  const SlCodeNode *located = sl_code_tree_node(recording->tree, top->located);
  gboolean is_time = sl_perf_event_at(recording, sample->event)->gives_time;
  return (SlEventSample){sample->time,
                         is_time ? sample->duration : MAX(1, sample->period),
                         0,
                         is_time ? SL_NONE : names->events[sample->event],
                         names->functions[top->region],
                         located->file,
                         located->line,
                         sl_definitions_region(recording->definitions, top->region)->activity};
}

typedef struct {
  const SlPerfRecording *recording;
  const GArray *processes;
  guint32 *counters; /* For each event; SL_NONE where it has none. */
  SlPerfNames names;
} Run;

/* A counter's growth is charged to the stacks before its reading, and a reading ends the sample on the lane.
 * So the events that come while a time sample holds are read when it ends. */
typedef struct {
  SlBuilder *builder;
  const Run *run;
  SlRange held;    /* By the latest time sample. */
  GArray *waiting; /* guint32: the events that have grown meanwhile. */
  double *growth;  /* For each event, as is the next. */
  SlTicks *read_at;
} Counting;

static void read_counter(Counting *counting, SlTicks time, guint32 event, double growth) {
  sl_builder_counter(counting->builder, time, counting->run->counters[event], growth);
  counting->read_at[event] = time;
}

static void end_time_sample(Counting *counting) {
  for (guint i = 0; i < counting->waiting->len; i++) {
    guint32 event = g_array_index(counting->waiting, guint32, i);
    read_counter(counting, counting->held.to, event, counting->growth[event]);
    counting->growth[event] = 0;
  }
  g_array_set_size(counting->waiting, 0);
}

static void count_sample(Counting *counting, const SlPerfSample *sample) {
  if (counting->run->counters[sample->event] == SL_NONE)
    return;
  if (sample->time >= counting->held.to) {
    read_counter(counting, sample->time, sample->event, (double)MAX(1, sample->period));
    return;
  }
  if (counting->growth[sample->event] == 0)
    g_array_append_val(counting->waiting, sample->event);
  counting->growth[sample->event] += (double)MAX(1, sample->period);
}

/* The events that come with a time sample belong to it alone, and not to a pause before it. */
static void close_pause(Counting *counting, const SlPerfSample *sample, const SlPerfSample *end) {
  for (const SlPerfSample *along = sample; along < end && along->time == sample->time; along++)
    if (counting->run->counters[along->event] != SL_NONE && counting->read_at[along->event] < sample->time)
      read_counter(counting, sample->time, along->event, 0);
}

static void start_counters(Counting *counting, const GArray *samples) {
  SlTicks start = g_array_index(samples, SlPerfSample, 0).time;
  for (guint32 event = 0; event < counting->run->recording->events->len; event++)
    counting->read_at[event] = SL_NO_TIME;
  for (guint i = 0; i < samples->len; i++) {
    guint32 event = g_array_index(samples, SlPerfSample, i).event;
    if (counting->read_at[event] == SL_NO_TIME && counting->run->counters[event] != SL_NONE)
      read_counter(counting, start, event, 0);
  }
}

static void build_thread(SlBuilder *builder, const Run *run, const SlPerfThread *thread, guint32 number) {
  const SlPerfRecording *recording = run->recording;
  g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autofree double *growth = g_new0(double, recording->events->len);
  g_autofree SlTicks *read_at = g_new(SlTicks, recording->events->len);
  Counting counting = {builder, run, {SL_NO_TIME, SL_NO_TIME}, waiting, growth, read_at};
  start_counters(&counting, thread->samples);
  SlTicks end = SL_NO_TIME;
  for (guint i = 0; i < thread->samples->len; i++) {
    const SlPerfSample *sample = &g_array_index(thread->samples, SlPerfSample, i);
    if (waiting->len > 0 && sample->time >= counting.held.to)
      end_time_sample(&counting);
    if (sample->duration > 0) {
      close_pause(&counting, sample, sample + (thread->samples->len - i));
      SlContext context = sl_code_tree_context(recording->tree, sample->frame, regions);
      sl_builder_sample(builder, sample->time, &context, sample->duration);
      counting.held = (SlRange){sample->time, sample->time + sample->duration};
    } else if (sample->time >= counting.held.to) {
      sl_builder_note(builder, sample->time);
    }
    if (!sl_perf_event_at(recording, sample->event)->gives_time) {
      SlEventSample kept = sl_perf_event_sample(recording, sample, &run->names);
      kept.thread = number;
      sl_builder_add_record(builder, SL_TABLE_event_samples, &kept);
    }
    count_sample(&counting, sample);
    end = MAX(sample->time, counting.held.to);
  }
  end_time_sample(&counting);
  sl_builder_note(builder, end);
}

static char *name_with_id(const SlPerfThread *thread, guint32 id) {
  if (id == SL_NONE)
    return g_utf8_make_valid(thread->command->str, -1);
  g_autofree char *name = g_strdup_printf("%s %u", thread->command->str, id);
  return g_utf8_make_valid(g_strchug(name), -1);
}

static void build_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  const Run *run = data;
  const SlPerfProcess *process = &g_array_index(run->processes, SlPerfProcess, index);
  for (guint number = 0; number < process->threads->len; number++) {
    const SlPerfThread *thread = process->threads->pdata[number];
    g_autofree char *name = name_with_id(thread, thread->tid);
    sl_builder_begin_thread(builder, number, name, SL_THREAD_CPU, SL_NONE);
    build_thread(builder, run, thread, number);
    for (guint i = 0; i < thread->accesses->len && number < G_MAXUINT16; i++) {
      SlAccess access = g_array_index(thread->accesses, SlAccess, i);
      access.thread = (guint16)number;
      sl_builder_add_record(builder, SL_TABLE_accesses, &access);
    }
  }
}

/* A clock alone would only repeat the timeline. */
static guint32 *define_counters(const SlPerfRecording *recording) {
  guint32 *counters = g_new(guint32, recording->events->len);
  for (guint i = 0; i < recording->events->len; i++) {
    const SlPerfEvent *event = sl_perf_event_at(recording, i);
    gboolean is_clock = event->timer == SL_PERF_CLOCK;
    SlCounter counter = {event->name, is_clock ? "ns" : "#", SL_COUNTER_RELATIVE, SL_COUNTER_SINCE_LAST};
    counters[i] = !event->has_periods || !*event->name || (is_clock && recording->events->len == 1)
                      ? SL_NONE
                      : sl_definitions_add_counter(recording->definitions, &counter);
  }
  return counters;
}

/* The earliest sample among the files of each known host. */
static GHashTable *find_host_starts(const GPtrArray *files) {
  GHashTable *starts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  for (guint i = 0; i < files->len; i++) {
    const SlPerfFile *file = files->pdata[i];
    const SlTicks *start = file->host ? g_hash_table_lookup(starts, file->host) : NULL;
    if (file->host && (!start || file->span.from < *start))
      g_hash_table_insert(starts, file->host, g_memdup2(&file->span.from, sizeof(SlTicks)));
  }
  return starts;
}

/* perf counts from the boot of each host. Files that name no host are of one if they overlap. */
static void relate_clocks(SlPerfRecording *recording) {
  const GPtrArray *files = recording->files;
  g_autoptr(GHashTable) starts = find_host_starts(files);
  SlRange shared = SL_ALL_TIME;
  gboolean have_epochs = TRUE, have_hosts = TRUE;
  for (guint i = 0; i < files->len; i++) {
    const SlPerfFile *file = files->pdata[i];
    shared = sl_range_intersect(shared, file->span);
    have_epochs &= file->epoch != SL_NO_TIME;
    have_hosts &= file->host != NULL;
  }
  if (g_hash_table_size(starts) <= 1 && (have_hosts || shared.from <= shared.to))
    return;
  sl_problems_add(sl_import_problems(recording->import), &clocks_unrelated, !have_epochs);
  for (guint i = 0; i < files->len; i++) {
    SlPerfFile *file = files->pdata[i];
    const SlTicks *start = file->host ? g_hash_table_lookup(starts, file->host) : &file->span.from;
    sl_perf_shift(file, have_epochs ? file->epoch : -*start);
  }
}

static void declare_processes(SlPerfRecording *recording, const GArray *processes) {
  g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < processes->len; i++) {
    const SlPerfProcess *process = &g_array_index(processes, SlPerfProcess, i);
    char *host = process->file->host;
    if (host && !g_hash_table_contains(nodes, host))
      g_hash_table_insert(nodes, host,
                          GUINT_TO_POINTER(sl_definitions_add_node(recording->definitions,
                                                                   &(SlSystemNode){host, "node", SL_NONE})));
    g_autofree char *name = process->is_rank ? g_strdup_printf("Rank %u", process->number)
                                             : name_with_id(process->threads->pdata[0], process->pid);
    sl_import_add_process(recording->import, process->number, name,
                          host ? GPOINTER_TO_UINT(g_hash_table_lookup(nodes, host)) : SL_NONE);
  }
}

gboolean sl_perf_build(SlPerfRecording *recording, GError **error) {
  sl_definitions_set_clock(recording->definitions, "perf", SL_SECOND);
  sl_import_count_events(recording->import, recording->n_samples);
  g_autoptr(GArray) processes = sl_perf_processes(recording, FALSE);
  relate_clocks(recording);
  declare_processes(recording, processes);
  g_autofree guint32 *counters = define_counters(recording);
  g_auto(SlPerfNames) names = sl_perf_add_names(recording, recording->definitions);
  return sl_import_read_processes(recording->import, build_process,
                                  &(Run){recording, processes, counters, names}, error);
}

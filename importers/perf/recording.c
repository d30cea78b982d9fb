#include "importers/perf/recording.h"

#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "core/statistics.h"

enum { MOST_GAPS = 1 << 16 };

/* A timer fires a little late or early. A gap up to this many periods is no pause. */
static const double jitter = 1.25;

static const SlProblemKind no_timer = {
    "perf_no_time_samples",
    N_("None of the sampled events measures time, so the timeline and the profile are empty. Lines shows "
       "where the events happen. For time, also record -e cpu-clock or -e cycles.")};
static const SlProblemKind empty_file = {"perf_file_empty", N_("A file holds no sample of any thread.")};
static const SlProblemKind samples_overlap = {
    "perf_samples_overlap",
    N_("A thread has more samples than fit into its time, so several threads were probably read as one, "
       "and their time is too short. Print the ids with perf script -F +pid,+tid.")};

static void free_thread(gpointer data) {
  SlPerfThread *thread = data;
  g_string_free(thread->command, TRUE);
  g_array_unref(thread->samples);
  g_array_unref(thread->accesses);
  g_free(thread);
}

static void free_file(gpointer data) {
  SlPerfFile *file = data;
  g_free(file->name);
  g_free(file->host);
  g_free(file->clock);
  g_ptr_array_unref(file->threads);
  g_hash_table_unref(file->by_tid);
  g_hash_table_unref(file->pids);
  g_free(file);
}

static void clear_event(gpointer event) {
  g_free(((SlPerfEvent *)event)->name);
}

SlPerfRecording *sl_perf_recording_new(SlImport *import, SlDefinitions *definitions) {
  SlPerfRecording *recording = g_new(SlPerfRecording, 1);
  SlCodeTree *tree = sl_code_tree_new(definitions);
  *recording = (SlPerfRecording){import,
                                 definitions,
                                 tree,
                                 sl_perf_stacks_new(tree, definitions),
                                 g_array_new(FALSE, FALSE, sizeof(SlPerfEvent)),
                                 g_ptr_array_new_with_free_func(free_file)};
  g_array_set_clear_func(recording->events, clear_event);
  return recording;
}

void sl_perf_recording_free(SlPerfRecording *recording) {
  sl_perf_stacks_free(recording->stacks);
  sl_code_tree_free(recording->tree);
  g_array_unref(recording->events);
  g_ptr_array_unref(recording->files);
  g_free(recording);
}

SlPerfFile *sl_perf_add_file(SlPerfRecording *recording, const char *name) {
  SlPerfFile *file = g_new(SlPerfFile, 1);
  *file = (SlPerfFile){.name = g_strdup(name),
                       .epoch = SL_NO_TIME,
                       .rank = SL_NONE,
                       .span = SL_NO_SPAN,
                       .threads = g_ptr_array_new_with_free_func(free_thread),
                       .by_tid = sl_id_map_new(),
                       .pids = sl_id_map_new()};
  g_ptr_array_add(recording->files, file);
  return file;
}

/* An event's name may have a PMU before it, and terms and modifiers after it: "cpu_core/cycles,freq=99/u". */
static gboolean is_one_of(const char *name, const char *events) {
  g_autofree char *pattern = g_strdup_printf("(^|/)(%s)($|[:/,])", events);
  return g_regex_match_simple(pattern, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static SlPerfTimer timer_of(const char *name) {
  if (is_one_of(name, "cpu-clock|task-clock"))
    return SL_PERF_CLOCK;
  if (!*name || is_one_of(name, "(cpu[-_]|ref-)?cycles|cpu_clk_unhalted[.a-z_]*|ls_not_halted_cyc|ibs_op"))
    return SL_PERF_CYCLES;
  return is_one_of(name, "instructions|inst_retired[.a-z_]*") ? SL_PERF_INSTRUCTIONS : SL_PERF_NO_TIMER;
}

guint32 sl_perf_event(SlPerfRecording *recording, SlPerfText name) {
  for (guint i = 0; i < recording->events->len; i++) {
    const SlPerfEvent *event = sl_perf_event_at(recording, i);
    if (event->name_length == sl_perf_length(name) && memcmp(event->name, name.from, event->name_length) == 0)
      return i;
  }
  char *text = g_malloc0(sl_perf_length(name) + 1);
  memcpy(text, name.from, sl_perf_length(name));
  SlPerfEvent event = {text, sl_perf_length(name), timer_of(text),
                       g_regex_match_simple("^[\\w-]+:(?![ukhIGHpPSDWebR]+$)[A-Za-z_]", text, G_REGEX_RAW, 0),
                       is_one_of(text, "(page-|minor-|major-)?faults")};
  return g_array_append_val(recording->events, event)->len - 1;
}

SlPerfThread *sl_perf_thread(SlPerfFile *file, const SlPerfStart *start) {
  guint32 index = sl_id_map_get(file->by_tid, start->tid);
  if (index == SL_NONE) {
    SlPerfThread added = {file,
                          start->pid,
                          start->tid,
                          g_string_new(NULL),
                          g_array_new(FALSE, FALSE, sizeof(SlPerfSample)),
                          g_array_new(FALSE, FALSE, sizeof(SlAccess))};
    sl_id_map_set(file->by_tid, start->tid, index = file->threads->len);
    g_ptr_array_add(file->threads, g_memdup2(&added, sizeof added));
  }
  SlPerfThread *thread = file->threads->pdata[index];
  gsize length = sl_perf_length(start->command);
  if (thread->command->len != length || memcmp(thread->command->str, start->command.from, length) != 0)
    g_string_append_len(g_string_truncate(thread->command, 0), start->command.from, (gssize)length);
  return thread;
}

/* The two kinds of core of a hybrid processor each have their event, and both count. Two events that tick
 * on the same core would count its time twice. */
static gboolean choose_timers(SlPerfRecording *recording) {
  SlPerfEvent *events = (SlPerfEvent *)recording->events->data, *best = NULL;
  for (guint i = 0; i < recording->events->len; i++)
    if (events[i].timer > (best ? best->timer : SL_PERF_NO_TIMER))
      best = &events[i];
  for (guint i = 0; best && i < recording->events->len; i++) {
    gsize stem = strcspn(best->name, "/:");
    gboolean is_same_source = strncmp(events[i].name, best->name, stem) == 0;
    gboolean is_other_core = g_str_has_prefix(best->name, "cpu_") && g_str_has_prefix(events[i].name, "cpu_");
    gboolean is_other_mode = is_same_source && best->name[stem] == ':';
    events[i].gives_time = &events[i] == best || (events[i].timer == best->timer &&
                                                  ((is_other_core && !is_same_source) || is_other_mode));
  }
  return best != NULL;
}

/* The sample that gives the time comes first among those of one moment. */
static int compare_samples(gconstpointer a, gconstpointer b, gpointer recording) {
  const SlPerfSample *x = a, *y = b;
  return x->time != y->time ? SL_COMPARE(x->time, y->time)
                            : SL_COMPARE(sl_perf_event_at(recording, y->event)->gives_time,
                                         sl_perf_event_at(recording, x->event)->gives_time);
}

static void sort_samples(SlPerfRecording *recording, GArray *array) {
  const SlPerfSample *samples = (const SlPerfSample *)array->data;
  for (guint i = 1; i < array->len; i++)
    if (compare_samples(&samples[i - 1], &samples[i], recording) > 0) {
      g_array_sort_with_data(array, compare_samples, recording);
      return;
    }
}

/* The time from one sample to the next while a thread runs. Pauses only ever make a gap longer. */
static double usual_gap(const SlPerfRecording *recording, const SlPerfFile *file) {
  g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint t = 0; t < file->threads->len; t++) {
    const GArray *samples = ((const SlPerfThread *)file->threads->pdata[t])->samples;
    SlTicks previous = SL_NO_TIME;
    for (guint i = 0; i < MIN(samples->len, MOST_GAPS); i++) {
      const SlPerfSample *sample = &g_array_index(samples, SlPerfSample, i);
      if (!sl_perf_event_at(recording, sample->event)->gives_time)
        continue;
      if (previous != SL_NO_TIME && sample->time > previous)
        g_array_append_vals(gaps, &(double){(double)(sample->time - previous)}, 1);
      previous = sample->time;
    }
  }
  return gaps->len > 0 ? sl_median((double *)gaps->data, gaps->len) : 1;
}

static void measure_samples(SlPerfRecording *recording, SlPerfThread *thread, double gap) {
  SlTicks next = SL_NO_TIME;
  double claimed = 0, given = 0;
  for (guint i = thread->samples->len; i-- > 0;) {
    SlPerfSample *sample = &g_array_index(thread->samples, SlPerfSample, i);
    const SlPerfEvent *event = sl_perf_event_at(recording, sample->event);
    if (!event->gives_time)
      continue;
    gboolean is_exact = event->timer == SL_PERF_CLOCK && sample->period > 0;
    double period = is_exact ? (double)sample->period : gap;
    double until_next = next == SL_NO_TIME ? INFINITY : (double)(next - sample->time);
    sample->duration = (guint32)fmin(until_next <= jitter * period ? until_next : period, G_MAXUINT32);
    claimed += is_exact ? period : 0;
    given += sample->duration;
    next = sample->time;
  }
  /* Each processor has a timer of its own, so a thread that moves gets an early sample now and then. */
  enum { LEAST_SAMPLES = 20 };
  if (thread->samples->len >= LEAST_SAMPLES && claimed > jitter * given)
    sl_problems_add_detailed(sl_import_problems(recording->import), &samples_overlap, 1, "%s",
                             thread->file->name);
}

void sl_perf_settle(SlPerfRecording *recording) {
  if (!choose_timers(recording) && recording->events->len > 0)
    sl_problems_add(sl_import_problems(recording->import), &no_timer, 1);
  for (guint f = recording->files->len; f-- > 0;)
    if (((SlPerfFile *)recording->files->pdata[f])->threads->len == 0) {
      sl_problems_add_detailed(sl_import_problems(recording->import), &empty_file, 1,
                               _("%s holds no samples"), ((SlPerfFile *)recording->files->pdata[f])->name);
      g_ptr_array_remove_index(recording->files, f);
    }
  for (guint f = 0; f < recording->files->len; f++) {
    SlPerfFile *file = recording->files->pdata[f];
    for (guint t = 0; t < file->threads->len; t++)
      sort_samples(recording, ((SlPerfThread *)file->threads->pdata[t])->samples);
    double gap = usual_gap(recording, file);
    for (guint t = 0; t < file->threads->len; t++) {
      SlPerfThread *thread = file->threads->pdata[t];
      measure_samples(recording, thread, gap);
      const SlPerfSample *samples = (const SlPerfSample *)thread->samples->data;
      file->span =
          sl_span_union(file->span, (SlRange){samples[0].time, samples[thread->samples->len - 1].time});
      if (thread->pid == SL_NONE)
        thread->pid = sl_id_map_get(file->pids, thread->tid);
    }
  }
}

void sl_perf_shift(SlPerfFile *file, SlTicks ticks) {
  for (guint t = 0; t < file->threads->len; t++) {
    SlPerfThread *thread = file->threads->pdata[t];
    for (guint i = 0; i < thread->samples->len; i++)
      g_array_index(thread->samples, SlPerfSample, i).time += ticks;
    for (guint i = 0; i < thread->accesses->len; i++)
      g_array_index(thread->accesses, SlAccess, i).time += ticks;
  }
  file->span = (SlRange){file->span.from + ticks, file->span.to + ticks};
}

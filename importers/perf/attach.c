/* Joins perf's samples to a trace of the same run. The lanes stay those of the calls. */
#include "core/error.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/parallel.h"
#include "importers/attaching.h"
#include "importers/perf/clock.h"
#include "importers/perf/pairing.h"
#include "store/trace/added-records.h"
#include "store/trace/call-sites.h"
#include "store/trace/names.h"
#include "table/format.h"

static const SlProblemKind clock_fitted = {
    "perf_clock_fitted",
    N_("perf and the tracer share no clock. The samples were moved to the one place where their stacks agree "
       "with the traced calls.")};
static const SlProblemKind clock_unconfirmed = {
    "perf_clock_unconfirmed",
    N_("perf's times lie within the trace's and were taken as they are, but the stacks cannot confirm that "
       "both count on one clock. Record with perf record -k and the tracer's clock, and with stacks.")};
static const SlProblemKind clock_unknown = {
    "perf_clock_unknown",
    N_("The samples of a process could not be put on the trace's clock, and were left out.")};

typedef struct {
  const SlTrace *trace;
  const SlPerfRecording *recording;
  const SlPerfThread **pairs; /* For each thread. */
  SlClaims *claims;
  SlAttachOrigin origin;
  SlClockMatch *clocks; /* For each process. */
  SlDefinitions *definitions;
  guint32 *strings; /* The id in those of each of the recording's strings. */
  SlPerfNames names;
} Joining;

static void clear_joining(Joining *joining) {
  g_free(joining->pairs);
  g_clear_pointer(&joining->claims, sl_claims_free);
  g_free(joining->clocks);
  g_clear_pointer(&joining->definitions, sl_definitions_unref);
  g_free(joining->strings);
  sl_perf_names_clear(&joining->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Joining, clear_joining)

/* NULL for a process without samples. */
static const SlThread *first_sampled(const Joining *joining, const SlProcess *process) {
  for (guint32 number = 0; number < process->n_threads; number++)
    if (joining->pairs[process->threads[number].index])
      return &process->threads[number];
  return NULL;
}

static void match_clock(guint index, guint worker, gpointer data) {
  const Joining *joining = data;
  const SlTrace *trace = joining->trace;
  const SlThread *traced = first_sampled(joining, &trace->processes[index]);
  if (!traced)
    return;
  const SlPerfThread *sampled = joining->pairs[traced->index];
  SlTicks first = joining->origin == SL_ORIGIN_FIRST ? 0 : sl_perf_ticks(trace, sampled->file->span.from);
  SlTicks zero = joining->origin == SL_ORIGIN_CLOCK
                     ? 0
                     : CLAMP(trace->origin, -SL_FARTHEST_ATTACHED, SL_FARTHEST_ATTACHED);
  joining->clocks[index] = joining->origin == SL_ORIGIN_AUTO
                               ? sl_clock_match(joining->claims, trace, sampled, traced)
                               : (SlClockMatch){SL_CLOCK_SHARED, zero + first};
}

static void report_clock(const Joining *joining, const SlProcess *process) {
  SlProblems *problems = sl_import_problems(joining->recording->import);
  SlClockMatch clock = joining->clocks[process->index];
  g_autofree char *name = sl_process_label(process), *agreement = sl_format_percent(clock.agreement);
  g_autofree char *doubt = sl_format_seconds(sl_trace_seconds(joining->trace, clock.doubt));
  if (clock.evidence == SL_CLOCK_FITTED)
    sl_problems_add_detailed(problems, &clock_fitted, 1, _("%s, to within %s; %s of the samples agree"), name,
                             doubt, agreement);
  else if (clock.evidence != SL_CLOCK_SHARED)
    sl_problems_add_detailed(
        problems, clock.evidence == SL_CLOCK_UNKNOWN ? &clock_unknown : &clock_unconfirmed, 1, "%s", name);
}

static gboolean match_clocks(Joining *joining, SlJob *job, GError **error) {
  const SlTrace *trace = joining->trace;
  joining->claims = sl_claims_new(trace, joining->recording);
  joining->clocks = g_new0(SlClockMatch, trace->n_processes + 1);
  if (!sl_parallel_for(trace->n_processes, match_clock, joining, job, error))
    return FALSE;
  guint n_sampled = 0, n_matched = 0;
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (first_sampled(joining, &trace->processes[i])) {
      report_clock(joining, &trace->processes[i]);
      n_sampled++;
      n_matched += joining->clocks[i].evidence != SL_CLOCK_UNKNOWN;
    }
  if (n_sampled == 0 && !trace->lacks_processes)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("None of the samples is of a process of %s."), trace->name);
  return n_matched > 0 || n_sampled == 0 ||
         sl_fail(
             error, SL_ERROR_UNREADABLE,
             _("The samples cannot be put on the clock of %s: they share none, and no shift makes their "
               "stacks "
               "agree with its calls. If both are of one run, record with perf record -k and the tracer's "
               "clock, or place them with --attach-origin and --attach-offset."),
             trace->name);
}

static void copy_names(Joining *joining) {
  const SlPerfRecording *recording = joining->recording;
  const SlDefinitions *own = recording->definitions;
  SlDefinitions *joined = joining->definitions = sl_definitions_copy(joining->trace->definitions);
  joining->strings = g_new(guint32, own->strings->len);
  joining->names = sl_perf_add_names(recording, joined);
  for (guint32 i = 0; i < own->strings->len; i++)
    joining->strings[i] = sl_definitions_add_string(joined, sl_definitions_string(own, i));
}

static guint32 string_of(const Joining *joining, guint32 id) {
  return id == SL_NONE ? SL_NONE : joining->strings[id];
}

typedef struct {
  const Joining *joining;
  const SlThread *traced;
  const SlPerfThread *sampled;
  SlTicks start;
  SlAddedTables *tables;
  GHashTable *sites; /* Those that the thread has added to the tables. */
} Move;

/* SL_NO_TIME outside the thread's traced time. */
static SlTicks move_time(const Move *move, SlTicks time) {
  __int128 moved =
      (__int128)move->start + sl_perf_ticks(move->joining->trace, time - move->sampled->file->span.from);
  return moved >= move->traced->span.from && moved <= move->traced->span.to ? (SlTicks)moved : SL_NO_TIME;
}

/* For the time sample that comes next. It has the line of its innermost frame that has one. */
static void move_callers(const Move *move, guint32 frame) {
  const SlCodeTree *tree = move->joining->recording->tree;
  guint32 caller =
      sl_code_tree_node(tree, sl_code_tree_node(tree, sl_code_tree_node(tree, frame)->shown)->located)
          ->parent;
  if (caller == SL_NO_FRAME)
    return;
  GArray *sites = move->tables->tables[SL_TABLE_call_sites];
  guint first = sites->len;
  SlSampleSite row = {move->tables->tables[SL_TABLE_stack_samples]->len,
                      sl_keep_call_site(sites, move->sites, sl_code_tree_sites(tree), caller)};
  g_array_append_val(move->tables->tables[SL_TABLE_sample_sites], row);
  for (SlCallSite *site = (SlCallSite *)sites->data + first; site < (SlCallSite *)sites->data + sites->len;
       site++)
    site->file = string_of(move->joining, site->file);
}

static gboolean move_sample(const Move *move, const SlPerfSample *sample) {
  const Joining *joining = move->joining;
  SlEventSample moved = sl_perf_event_sample(joining->recording, sample, &joining->names);
  moved.time = move_time(move, sample->time);
  moved.thread = move->traced->number;
  moved.file = string_of(joining, moved.file);
  if (moved.time == SL_NO_TIME)
    return FALSE;
  if (moved.event == SL_NONE) {
    const SlLane *lane = &move->traced->lanes[0];
    guint64 next = sl_lane_seek(lane, moved.time + 1);
    SlStackSample timed = {moved.time, next > 0 ? sl_lane_state(lane, next - 1) >> 1 : SL_ROOT_PATH,
                           moved.thread, moved.file, moved.line};
    move_callers(move, sample->frame);
    g_array_append_val(move->tables->tables[SL_TABLE_stack_samples], timed);
    moved.weight = (guint64)sl_perf_ticks(joining->trace, sample->duration);
  }
  g_array_append_val(move->tables->tables[SL_TABLE_event_samples], moved);
  return TRUE;
}

static void move_access(const Move *move, SlAccess access) {
  guint32 file = string_of(move->joining, (guint32)access.file);
  access.time = move_time(move, access.time);
  access.thread = (guint16)move->traced->number;
  access.variable = string_of(move->joining, access.variable);
  access.file = file < SL_ACCESS_FIELD_LIMIT ? (gint32)file : -1;
  if (access.time != SL_NO_TIME && move->traced->number < G_MAXUINT16)
    g_array_append_val(move->tables->tables[SL_TABLE_accesses], access);
}

static void move_thread(const Move *move) {
  const GArray *samples = move->sampled->samples, *accesses = move->sampled->accesses;
  guint n_outside = 0;
  for (guint i = 0; i < samples->len; i++)
    n_outside += !move_sample(move, &g_array_index(samples, SlPerfSample, i));
  for (guint i = 0; i < accesses->len; i++)
    move_access(move, g_array_index(accesses, SlAccess, i));
  sl_problems_add(sl_import_problems(move->joining->recording->import), &sl_attachment_outside_run,
                  n_outside);
}

static SlTrace *join(const Joining *joining, SlTicks offset) {
  const SlTrace *trace = joining->trace;
  g_autofree SlAddedTables *tables = g_new0(SlAddedTables, trace->n_processes + 1);
  g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    GArray **own = tables[i].tables;
    g_ptr_array_add(arrays, own[SL_TABLE_stack_samples] = g_array_new(FALSE, FALSE, sizeof(SlStackSample)));
    g_ptr_array_add(arrays, own[SL_TABLE_event_samples] = g_array_new(FALSE, FALSE, sizeof(SlEventSample)));
    g_ptr_array_add(arrays, own[SL_TABLE_call_sites] = g_array_new(FALSE, FALSE, sizeof(SlCallSite)));
    g_ptr_array_add(arrays, own[SL_TABLE_sample_sites] = g_array_new(FALSE, FALSE, sizeof(SlSampleSite)));
    g_ptr_array_add(arrays, own[SL_TABLE_accesses] = g_array_new(FALSE, FALSE, sizeof(SlAccess)));
  }
  for (const SlThread *thread = trace->threads; thread != trace->threads + trace->n_threads; thread++) {
    SlClockMatch clock = joining->clocks[thread->process->index];
    g_autoptr(GHashTable) sites = sl_id_map_new();
    if (joining->pairs[thread->index] && clock.evidence != SL_CLOCK_UNKNOWN)
      move_thread(&(Move){joining, thread, joining->pairs[thread->index], clock.start + offset,
                          &tables[thread->process->index], sites});
  }
  return sl_trace_add_records(trace, &(SlAddedRecords){joining->definitions, tables,
                                                       sl_import_problems(joining->recording->import),
                                                       joining->recording->n_samples});
}

static gboolean check_trace(const SlTrace *trace, GError **error) {
  for (guint32 i = 0; i < trace->n_processes; i++)
    if (trace->processes[i].counts.stack_samples + trace->processes[i].counts.event_samples > 0)
      return sl_fail(
          error, SL_ERROR_UNREADABLE,
          _("%s has samples already, so perf's cannot be attached to it. Open all of perf's files at once."),
          trace->name);
  return trace->definitions->ticks_per_second > 0 ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("perf's times have a unit, but those of %s have none."),
                 trace->name);
}

SlTrace *sl_perf_attach(const SlTrace *trace, const char *const *paths, const SlOptions *options, SlJob *job,
                        GError **error) {
  g_autoptr(SlImport) import = sl_import_new(trace->name, job);
  g_autoptr(SlPerfRecording) recording = sl_perf_recording_new(import, sl_import_definitions(import));
  SlTicks offset;
  if (!check_trace(trace, error) || !sl_attach_read_offset(trace, options, &offset, error) ||
      !sl_perf_read(recording, paths, options, error))
    return NULL;
  g_autoptr(GArray) processes = sl_perf_processes(recording, trace->n_processes == recording->files->len);
  g_auto(Joining) joining = {trace, recording, sl_perf_pair_threads(recording, processes, trace, error),
                             .origin = sl_options_get_choice(options, "attach-origin", sl_attach_origins)};
  if (!joining.pairs || !match_clocks(&joining, job, error))
    return NULL;
  copy_names(&joining);
  return join(&joining, offset);
}

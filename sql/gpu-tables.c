/* GPUs, their kernels, and the arguments of calls. */
#include "analysis/gpu/gpu-time.h"
#include "analysis/gpu/launches.h"
#include "core/order.h"
#include "sql/cells.h"

static gconstpointer find_kernels(const SlSqlSource *source, GError **error) {
  return sl_kernels_get(source->trace, source->job, error);
}

static gboolean fill_gpus(const SlSqlSource *source, gconstpointer kernels, SlTable *rows, GError **error) {
  const SlTrace *trace = source->trace;
  g_autoptr(GArray) times = sl_gpu_times(trace, kernels, source->filter);
  for (guint i = 0; i < times->len; i++) {
    const SlGpuTime *time = &g_array_index(times, SlGpuTime, i);
    sl_sql_add_row(
        rows, SL_THREAD_CELLS(&trace->threads[time->stream]), sl_cell_id(time->gpu->device),
        SL_RANGE_CELLS(trace, time->range), sl_cell_seconds(trace, (double)time->span),
        sl_cell_seconds(trace, (double)time->compute), sl_cell_seconds(trace, (double)time->communication),
        sl_cell_seconds(trace, (double)time->exposed_communication),
        sl_cell_seconds(trace, (double)time->memory), sl_cell_seconds(trace, (double)time->exposed_memory),
        sl_cell_seconds(trace, (double)time->idle));
  }
  return TRUE;
}

const SlSqlTable sl_sql_gpus = {
    "gpus",
    N_("The time of one GPU, from its first work to its last"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("gpu", ID),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("span_s", SECONDS),
                       SL_SQL_COLUMN("compute_s", SECONDS),
                       SL_SQL_COLUMN("communication_s", SECONDS),
                       SL_SQL_COLUMN("exposed_communication_s", SECONDS),
                       SL_SQL_COLUMN("memory_s", SECONDS),
                       SL_SQL_COLUMN("exposed_memory_s", SECONDS),
                       SL_SQL_COLUMN("idle_s", SECONDS),
                       {NULL}},
    find_kernels,
    .fill = fill_gpus,
};

static gboolean next_kernel(SlSqlScan *scan) {
  const SlKernels *all = scan->analysis;
  SlSlice *slice = &scan->position.slice;
  if (scan->thread && sl_sql_begins(scan)) {
    const guint32 *starts = &all->thread_starts[scan->thread->index];
    slice->first = SL_FIRST_WHERE(i, starts[0], starts[1], all->kernels[i].range.from >= scan->starts.from);
    slice->end = SL_FIRST_WHERE(i, starts[0], starts[1], all->kernels[i].range.from >= scan->starts.to);
  }
  if (slice->first >= slice->end)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  guint32 index = slice->first++;
  const SlKernel *kernel = &all->kernels[index];
  const SlLaunch *launch = kernel->launch;
  guint32 caller = sl_kernel_operator(trace, kernel);
  sl_sql_yield(scan, index, kernel->range.from, SL_THREAD_CELLS(scan->thread),
               SL_RANGE_CELLS(trace, kernel->range), sl_cell_length(trace, kernel->range),
               sl_cell_id(kernel->path), sl_cell_id(kernel->path),
               sl_cell_text(sl_definitions_region(trace->definitions, kernel->region)->name),
               sl_cell_text(sl_activity_name(kernel->activity)), sl_cell_id(scan->thread->device),
               sl_cell_id(launch ? launch->thread : SL_NONE), sl_cell_id(kernel->launch_path),
               sl_cell_id(kernel->launch_path), sl_cell_id(caller),
               launch ? sl_cell_region(trace, caller) : SL_EMPTY_CELL,
               sl_cell_moment(trace, launch ? launch->call.from : SL_NO_TIME),
               launch ? sl_cell_length(trace, launch->call) : SL_EMPTY_CELL,
               sl_cell_real(sl_kernel_latency(trace, kernel)), sl_cell_id(kernel->queue_depth));
  return TRUE;
}

const SlSqlTable sl_sql_kernels = {
    "kernels",
    N_("One kernel, copy or fill on a GPU, and the call that launched it"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("duration_s", SECONDS),
                       SL_PATH_COLUMNS,
                       SL_SQL_COLUMN("gpu", ID),
                       SL_SQL_COLUMN("launch_thread", ID),
                       SL_SQL_COLUMN("launch_path", ID),
                       SL_SQL_COLUMN("launch_callpath", PATH),
                       SL_SQL_COLUMN("operator_path", ID),
                       SL_SQL_COLUMN("operator", TEXT),
                       SL_SQL_COLUMN("launch_start_s", MOMENT),
                       SL_SQL_COLUMN("launch_duration_s", SECONDS),
                       SL_SQL_COLUMN("latency_s", SECONDS),
                       SL_SQL_COLUMN("queue_depth", COUNT),
                       {NULL}},
    find_kernels,
    .next = next_kernel,
};

static gconstpointer need_arguments(const SlSqlSource *source, GError **error) {
  for (guint32 i = 0; i < source->trace->n_processes; i++)
    if (source->trace->processes[i].counts.argument_lists > 0)
      return source->trace;
  return sl_sql_lack(error, _("The trace holds no arguments of calls."));
}

static guint32 seek_list(const SlSqlScan *scan, SlTicks enter) {
  const SlArgumentList *lists = sl_process_records(scan->process)->argument_lists;
  guint32 thread = scan->thread->number;
  return (guint32)SL_FIRST_WHERE(i, 0, scan->process->counts.argument_lists,
                                 lists[i].thread != thread ? lists[i].thread > thread
                                                           : lists[i].enter >= enter);
}

static SlCell number_cell(const SlArgument *argument) {
  return sl_cell_real(argument->type == SL_ARGUMENT_INTEGER    ? (double)argument->value.integer
                      : argument->type == SL_ARGUMENT_UNSIGNED ? (double)argument->value.unsigned_integer
                      : argument->type == SL_ARGUMENT_REAL     ? argument->value.real
                                                               : NAN);
}

/* The slice holds lists, and `part` counts the arguments of its first. */
static gboolean next_argument(SlSqlScan *scan) {
  const SlRecords *records = sl_process_records(scan->process);
  SlSlice *slice = &scan->position.slice;
  if (scan->thread && sl_sql_begins(scan))
    *slice = (SlSlice){seek_list(scan, scan->starts.from), seek_list(scan, scan->starts.to)};
  for (; slice->first < slice->end && scan->position.part >= records->argument_lists[slice->first].count;
       slice->first++)
    scan->position.part = 0;
  if (slice->first >= slice->end)
    return FALSE;
  const SlTrace *trace = scan->source->trace;
  const SlArgumentList *list = &records->argument_lists[slice->first];
  const SlArgument *argument = &records->arguments[list->first + scan->position.part++];
  guint32 path = sl_call_key_path(scan->process, (SlCallKey){list->enter, list->thread, list->region});
  gboolean is_whole = argument->type == SL_ARGUMENT_INTEGER ||
                      (argument->type == SL_ARGUMENT_UNSIGNED && argument->value.integer >= 0);
  sl_sql_yield(scan, slice->first, list->enter, SL_THREAD_CELLS(scan->thread),
               sl_cell_moment(trace, list->enter), sl_cell_id(path), sl_cell_id(path),
               sl_cell_text(sl_definitions_region(trace->definitions, list->region)->name),
               sl_cell_text(sl_definitions_string(trace->definitions, argument->name)),
               sl_cell_text(argument->type == SL_ARGUMENT_TEXT
                                ? sl_definitions_string(trace->definitions, argument->value.text)
                                : NULL),
               number_cell(argument),
               is_whole ? (SlCell){.integer = argument->value.integer} : SL_EMPTY_CELL);
  return TRUE;
}

const SlSqlTable sl_sql_arguments = {
    "arguments",
    N_("One argument of one call"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("start_s", MOMENT),
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("callpath", PATH),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("name", TEXT),
                       SL_SQL_COLUMN("text", TEXT),
                       SL_SQL_COLUMN("number", REAL),
                       SL_SQL_COLUMN("whole_number", COUNT),
                       {NULL}},
    need_arguments,
    .next = next_argument,
};

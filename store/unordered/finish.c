/* Numbers the processes and threads, prepares their items in parallel, and has them built. */
#include "store/unordered/private.h"

#include "core/i18n.h"
#include "core/order.h"
#include "core/parallel.h"

static const SlProblemKind overlapping_call = {"overlapping_call",
                                               N_("A call overlaps another on its thread without lying "
                                                  "within it. It keeps its length, on an extra lane.")};

static const SlProblemKind unstamped_work = {
    "unstamped_gpu_work",
    N_("A kernel or copy is stamped 0, long before the run. It is shown without a length "
       "at its end or its launch, or left out where neither is known.")};
static const SlProblemKind overrunning_work = {
    "overrunning_gpu_work",
    N_("A kernel or copy ends after the next on its stream has begun. It was cut short there.")};

static int compare_locations(gconstpointer a, gconstpointer b) {
  const SlLocation *one = *(SlLocation *const *)a, *other = *(SlLocation *const *)b;
  int order = (int)one->kind - (int)other->kind;
  if (order == 0 && one->kind == SL_LOCATION_STREAM)
    order = strverscmp(one->device, other->device);
  return order ? order : strverscmp(one->id, other->id);
}

static int compare_forks(gconstpointer a, gconstpointer b) {
  return SL_COMPARE((*(SlLocation *const *)a)->first_fork, (*(SlLocation *const *)b)->first_fork);
}

static int compare_processes(gconstpointer a, gconstpointer b) {
  const SlDraft *one = *(SlDraft *const *)a, *other = *(SlDraft *const *)b;
  if (one->number != other->number)
    return SL_COMPARE(one->number, other->number);
  return strverscmp(one->key, other->key);
}

static void number_locations(SlDraft *process) {
  for (guint i = process->locations->len; i-- > 0;) {
    SlLocation *location = g_ptr_array_index(process->locations, i);
    location->number = SL_NONE;
    if (location->items->len == 0)
      g_ptr_array_remove_index_fast(process->locations, i);
  }
  g_ptr_array_sort(process->locations, compare_locations);
  g_autoptr(GHashTable) devices = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < process->locations->len; i++) {
    SlLocation *location = g_ptr_array_index(process->locations, i);
    location->number = i;
    if (location->device && !g_hash_table_contains(devices, location->device))
      g_hash_table_insert(devices, (gpointer)location->device, GUINT_TO_POINTER(g_hash_table_size(devices)));
    location->device_number =
        location->device ? GPOINTER_TO_UINT(g_hash_table_lookup(devices, location->device)) : SL_NONE;
    if (location->correlated)
      process->run->correlation_name = sl_unordered_string(process->run, SL_ARGUMENT_CORRELATION);
    process->run->has_only_labels &= location->kind >= SL_LOCATION_LABELS;
    if (location->kind == SL_LOCATION_COUNTERS)
      location->name_id = sl_definitions_add_string(process->run->definitions, location->id);
  }
  g_ptr_array_sort(process->locations, compare_forks);
}

static void declare_processes(SlUnordered *run) {
  run->has_only_labels = TRUE;
  for (guint i = run->processes->len; i-- > 0;) {
    SlDraft *process = g_ptr_array_index(run->processes, i);
    number_locations(process);
    if (process->locations->len == 0)
      g_ptr_array_remove_index_fast(run->processes, i);
  }
  g_ptr_array_sort(run->processes, compare_processes);
  for (guint i = 0, next = 0; i < run->processes->len; i++) {
    SlDraft *process = g_ptr_array_index(run->processes, i);
    if (process->number == SL_NONE)
      process->number = next;
    next = process->number + 1;
    g_autofree char *name = g_strdup_printf("Process %u", process->number);
    sl_import_add_process(run->import, process->number, process->name ? process->name : name, process->node);
  }
}

static void prepare_location(guint index, guint worker, gpointer data) {
  SlLocation *location = g_ptr_array_index((GPtrArray *)data, index);
  SlJob *job = sl_import_job(location->process->run->import);
  if (location->has_marks)
    sl_location_pair_marks(location, job);
  if (!location->has_marks) {
    sl_items_sort_for_nesting(location->items, job);
    sl_location_assign_lanes(location, job);
  }
  sl_job_advance(job, 1);
}

static void prepare_process(guint index, guint worker, gpointer processes) {
  sl_draft_join_launches(g_ptr_array_index((GPtrArray *)processes, index));
}

static gboolean prepare_locations(SlUnordered *run, GError **error) {
  g_autoptr(GPtrArray) locations = g_ptr_array_new();
  for (guint i = 0; i < run->processes->len; i++)
    g_ptr_array_extend(locations, ((SlDraft *)g_ptr_array_index(run->processes, i))->locations, NULL, NULL);
  sl_job_begin_stage(sl_import_job(run->import), 2 * (guint64)locations->len);
  if (!sl_parallel_for(run->processes->len, prepare_process, run->processes, sl_import_job(run->import),
                       error) ||
      !sl_parallel_for(locations->len, prepare_location, locations, sl_import_job(run->import), error))
    return FALSE;
  if (!run->is_as_given)
    sl_unordered_merge_numbered(run, locations);
  for (guint i = 0; i < locations->len; i++) {
    const SlLocation *location = g_ptr_array_index(locations, i);
    if (location->n_lanes > SL_MOST_LANES)
      sl_unordered_exceed(run,
                          _("more calls overlap on one thread than the limit of %d. If they ran on different "
                            "threads, name the column that tells them apart with --column thread=TITLE."),
                          SL_MOST_LANES);
  }
  return TRUE;
}

static void count_repair(const SlLocation *location, SlBuilder *builder, const SlProblemKind *kind,
                         guint64 count) {
  if (count > 0)
    sl_problems_add_detailed(sl_builder_problems(builder), kind, count, _("process %u, thread %u"),
                             location->process->number, location->number);
}

static void begin_location(const SlLocation *location, SlBuilder *builder) {
  if (location->kind == SL_LOCATION_COUNTERS) {
    sl_builder_begin_counter_source(builder, location->name_id);
    return;
  }
  g_autofree char *name = sl_location_title(location);
  SlThreadKind kind = location->device ? SL_THREAD_GPU_STREAM : SL_THREAD_CPU;
  if (location->kind == SL_LOCATION_LABELS && !location->process->run->has_only_labels)
    kind = SL_THREAD_LABELS;
  sl_builder_begin_thread(builder, location->number, name, kind, location->device_number);
}

static void give_arguments(SlDraft *process, SlBuilder *builder) {
  GArray *lists = sl_argument_log_lists(process->arguments);
  for (guint i = 0; i < lists->len; i++) {
    SlArgumentList *list = &g_array_index(lists, SlArgumentList, i);
    list->thread = sl_draft_number_of(process, list->thread);
    if (list->thread == SL_NONE)
      list->count = 0;
  }
  sl_argument_log_finish(process->arguments, builder);
}

static void read_process(SlBuilder *builder, guint index, guint worker, gpointer data) {
  const SlUnordered *run = data;
  SlDraft *process = g_ptr_array_index(run->processes, index);
  for (guint i = 0; i < process->locations->len; i++) {
    SlLocation *location = g_ptr_array_index(process->locations, i);
    begin_location(location, builder);
    sl_location_replay(location, builder, sl_import_job(run->import));
    g_clear_pointer(&location->items, g_array_unref);
    count_repair(location, builder, &overlapping_call, location->n_overlapping);
    count_repair(location, builder, &sl_unmatched_leave, location->n_unmatched);
    count_repair(location, builder, &sl_unfinished_call, location->n_unfinished);
    count_repair(location, builder, &unstamped_work, location->n_unstamped);
    count_repair(location, builder, &overrunning_work, location->n_overruns);
    sl_job_advance(sl_import_job(run->import), 1);
  }
  sl_builder_take_table(builder, SL_TABLE_launches, &process->launches);
  sl_builder_take_table(builder, SL_TABLE_device_waits, &process->device_waits);
  if (process->arguments)
    give_arguments(process, builder);
}

static void define_device_window(SlUnordered *run) {
  guint32 self = sl_definitions_add_communicator(run->definitions, &(SlCommunicator){"self", TRUE});
  run->device_window = sl_definitions_add_window(run->definitions, &(SlRmaWindow){"GPU memory", self, TRUE});
}

gboolean sl_unordered_finish(SlUnordered *run, GError **error) {
  if (run->has_copies)
    define_device_window(run);
  if (!run->error) {
    declare_processes(run);
    if (!prepare_locations(run, error))
      return FALSE;
  }
  if (run->error) {
    g_propagate_error(error, g_error_copy(run->error));
    return FALSE;
  }
  return sl_import_read_processes(run->import, read_process, run, error);
}

#include "analysis/variables/uses.h"

#include "analysis/variables/inventory-private.h"
#include "analysis/waits/waits.h"
#include "store/trace/process-store.h"

typedef struct {
  const SlScope *scope;
  SlUseFunc visit;
  gpointer data;
  SlRange range; /* With its end. */
  gboolean is_whole;
  const SlWaits *waits;
} Walk;

SlMeasures sl_scope_measures(const SlScope *scope) {
  return scope->variable == SL_NONE ? scope->inventory->measures
                                    : sl_inventory_variable(scope->inventory, scope->variable)->measures;
}

gboolean sl_scope_has_variable(const SlScope *scope, guint32 variable) {
  return scope->variable == SL_NONE || sl_inventory_is_within(scope->inventory, variable, scope->variable);
}

static SlUse new_use(guint32 variable, const SlThread *thread, SlTicks time) {
  return (SlUse){variable, SL_NONE, thread, time, SL_NONE, SL_NONE, SL_NONE, SL_NONE};
}

static gboolean passes(const Walk *walk, const SlThread *thread, SlTicks time) {
  if (time == SL_NO_TIME)
    return sl_filter_has_thread(walk->scope->filter, thread);
  return time >= walk->range.from && time <= walk->range.to &&
         (walk->is_whole || sl_filter_has_moment(walk->scope->filter, thread, time));
}

static void offer(const Walk *walk, const SlUse *use) {
  if (sl_scope_has_variable(walk->scope, use->variable) && passes(walk, use->thread, use->time))
    walk->visit(use, walk->data);
}

static const SlBlock *owner_of(const SlInventory *inventory, const guint32 *owners, gsize access) {
  return owners && owners[access] != SL_NONE ? sl_inventory_block(inventory, owners[access]) : NULL;
}

/* Among many objects each step to a variable misses the cache, so the steps are taken ahead of the visits. */
static void walk_chunk(const Walk *walk, const SlProcess *process, gsize first) {
  enum { AHEAD = 12 };
  const SlInventory *inventory = walk->scope->inventory;
  const guint32 *owners = inventory->processes[process->index].owners;
  gsize end = MIN(first + SL_ACCESS_CHUNK, process->counts.accesses);
  SlUse use = new_use(SL_NONE, NULL, SL_NO_TIME);
  use.amounts[SL_MEASURE_SAMPLES] = 1;
  for (gsize i = first; i < end; i++) {
    const SlBlock *soon = owner_of(inventory, owners, MIN(i + AHEAD, end - 1));
    const SlBlock *later = owner_of(inventory, owners, MIN(i + AHEAD + AHEAD, end - 1));
    __builtin_prefetch(later ? &later->variable : NULL);
    use.upcoming = soon ? soon->variable : SL_UNKNOWN_VARIABLE;
    __builtin_prefetch(sl_inventory_variable(inventory, use.upcoming));
    const SlAccess *access = use.access = &sl_process_records(process)->accesses[i];
    use.block = owner_of(inventory, owners, i);
    use.variable = sl_inventory_resolve(inventory, access, use.block);
    use.thread = sl_process_thread(process, access->thread);
    use.time = access->time;
    use.file = access->file;
    use.line = access->line;
    use.amounts[SL_MEASURE_COST] = access->latency == SL_NONE ? 0 : access->latency;
    offer(walk, &use);
  }
}

static void walk_accesses(const Walk *walk, const SlProcess *process) {
  const SlRange *span = walk->scope->inventory->processes[process->index].chunk_spans;
  for (gsize first = 0; first < process->counts.accesses; first += SL_ACCESS_CHUNK, span++)
    if (span->to >= walk->range.from && span->from <= walk->range.to &&
        !sl_job_is_cancelled(walk->scope->job))
      walk_chunk(walk, process, first);
}

static void walk_blocks(const Walk *walk, const SlProcess *process) {
  const SlProcessInventory *part = &walk->scope->inventory->processes[process->index];
  const SlTrace *trace = walk->scope->trace;
  const SlRange *loaded = sl_trace_parts(trace).limit;
  for (guint32 i = part->first_block; i < part->end_block; i++) {
    const SlBlock *block = sl_inventory_block(walk->scope->inventory, i);
    /* A listed object may be older than the first event, or younger than the last. */
    SlTicks time = block->life.from;
    if (time != SL_NO_TIME && (!loaded || (time >= loaded->from && time < loaded->to)))
      time = CLAMP(time, trace->span.from, trace->span.to);
    SlUse use = new_use(block->variable, &trace->threads[block->thread], time);
    use.container = block->container;
    use.path = block->path;
    use.block = block;
    use.amounts[SL_MEASURE_ALLOCATED] = block->bytes;
    use.amounts[SL_MEASURE_ALLOCATIONS] = time != SL_NO_TIME;
    use.amounts[SL_MEASURE_LEAKED] = sl_block_is_leaked(block) ? block->bytes : 0;
    if (walk->scope->variable == SL_NONE || block->container == SL_NONE ||
        !sl_scope_has_variable(walk->scope, block->container))
      offer(walk, &use);
  }
}

static void set_traffic(SlUse *use, guint64 read, guint64 written) {
  use->amounts[SL_MEASURE_READ] = read;
  use->amounts[SL_MEASURE_WRITTEN] = written;
  use->amounts[SL_MEASURE_MOVED] = read + written;
  if (use->target != SL_NONE && use->target != use->thread->process->number)
    use->amounts[SL_MEASURE_REMOTE] = read + written;
}

static void walk_sites(const Walk *walk, const SlProcess *process) {
  const guint32 *variables = walk->scope->inventory->processes[process->index].site_variables;
  for (gsize i = 0; i < process->counts.heap_sites; i++) {
    SlUse use = new_use(variables[i], process->threads, SL_NO_TIME);
    const SlHeapSite *site = use.site = &sl_process_records(process)->heap_sites[i];
    use.file = site->file;
    use.line = site->line;
    use.amounts[SL_MEASURE_ALLOCATED] = site->allocated_bytes;
    use.amounts[SL_MEASURE_ALLOCATIONS] = site->blocks;
    use.amounts[SL_MEASURE_LEAKED] = site->leaked_bytes;
    if (site->bytes_read != SL_UNKNOWN_BYTES)
      set_traffic(&use, site->bytes_read, site->bytes_written);
    offer(walk, &use);
  }
}

static SlUse use_of_window(const Walk *walk, const SlProcess *process, guint32 window, guint32 call,
                           SlTicks time) {
  const SlCall *holder = &sl_process_records(process)->calls[call];
  SlUse use = new_use(walk->scope->inventory->window_variables[window],
                      sl_process_thread(process, holder->thread), time);
  use.path = sl_process_path(process, holder->local_path);
  return use;
}

static void walk_transfers(const Walk *walk, const SlProcess *process) {
  for (gsize i = 0; i < process->counts.transfers; i++) {
    const SlTransfer *transfer = &sl_process_records(process)->transfers[i];
    if (transfer->window == SL_NONE)
      continue;
    SlUse use = use_of_window(walk, process, transfer->window, transfer->call, transfer->time);
    use.target = transfer->target;
    use.amounts[SL_MEASURE_OPERATIONS] = 1;
    /* What a stream gets from the host is written to the device's memory. */
    if (use.thread->kind == SL_THREAD_GPU_STREAM &&
        sl_inventory_variable(walk->scope->inventory, use.variable)->kind == SL_VARIABLE_DEVICE)
      set_traffic(&use, transfer->bytes_put, transfer->bytes_got);
    else
      set_traffic(&use, transfer->bytes_got, transfer->bytes_put);
    offer(walk, &use);
  }
}

static void walk_partition_accesses(const Walk *walk, const SlProcess *process) {
  for (gsize i = 0; i < process->counts.partition_accesses; i++) {
    const SlPartitionAccess *access = &sl_process_records(process)->partition_accesses[i];
    SlUse use =
        new_use(walk->scope->inventory->string_variables[access->variable], process->threads, access->time);
    use.file = access->file;
    use.line = access->line;
    use.target = access->target;
    use.amounts[SL_MEASURE_OPERATIONS] = access->count;
    set_traffic(&use, access->bytes_got, access->bytes_put);
    offer(walk, &use);
  }
}

/* A lock or an epoch may wait in any call on the window, up to the next record of either. */
static void walk_epoch_waits(const Walk *walk, const SlProcess *process) {
  const SlWindowSync *end = sl_process_records(process)->window_syncs + process->counts.window_syncs;
  for (const SlWindowSync *sync = sl_process_records(process)->window_syncs; sync != end; sync++) {
    const SlCall *call = sl_process_call(process, sync->call),
                 *next = sync + 1 != end ? sl_process_call(process, sync[1].call) : NULL;
    if (next == call)
      continue;
    gboolean goes_on = next && next->thread == call->thread && sync->kind != SL_WINDOW_UNLOCK;
    SlUse use = use_of_window(walk, process, sync->window, sync->call, call->enter);
    SlWaitRun run = sl_waits_overlapping(walk->waits, use.thread,
                                         (SlRange){call->enter, goes_on ? next->enter : call->leave});
    for (const SlWait *wait = run.first; wait != run.end; wait++)
      if (wait->range.from < call->leave ||
          (!sl_edge_has_record(sl_wait_edge(walk->scope->trace, wait)) &&
           (sl_pattern_family(wait->pattern) == SL_FAMILY_RMA || wait->pattern == SL_PATTERN_LATE_PROGRESS)))
        use.amounts[SL_MEASURE_WAITING] += (guint64)sl_range_length(wait->range);
    if (use.amounts[SL_MEASURE_WAITING] > 0)
      offer(walk, &use);
  }
}

static void walk_waits(const Walk *walk, const SlProcess *process) {
  if (process->counts.window_syncs > 0)
    walk_epoch_waits(walk, process);
  for (gsize i = 0; i < process->counts.collectives; i++) {
    const SlCollective *collective = &sl_process_records(process)->collectives[i];
    if (collective->window == SL_NONE)
      continue;
    const SlCall *call = &sl_process_records(process)->calls[collective->call];
    SlUse use = use_of_window(walk, process, collective->window, collective->call, call->enter);
    use.amounts[SL_MEASURE_WAITING] =
        (guint64)sl_waits_time_within(walk->waits, use.thread, (SlRange){call->enter, call->leave});
    if (use.amounts[SL_MEASURE_WAITING] > 0)
      offer(walk, &use);
  }
}

SlUse sl_use_of_blamed(const SlUse *use, guint index) {
  SlUse part = *use;
  part.variable = g_array_index(use->blame->variables, guint32, index);
  part.amounts[SL_MEASURE_DIRECT] = index < use->blame->n_direct;
  return part;
}

static guint first_in_scope(const SlScope *scope, const GArray *blamed) {
  for (guint i = 0; i < blamed->len; i++)
    if (sl_scope_has_variable(scope, g_array_index(blamed, guint32, i)))
      return i;
  return 0;
}

static void walk_time_samples(const Walk *walk, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  for (gsize i = 0; i < records->n_stack_samples; i++) {
    const SlStackSample *sample = &records->stack_samples[i];
    const SlBlame *blame = walk->scope->inventory->processes[process->index].blames[i];
    SlUse use = new_use(SL_UNKNOWN_VARIABLE, sl_process_thread(process, sample->thread), sample->time);
    use.path = sl_process_path(process, sample->local_path);
    use.file = sample->file;
    use.line = sample->line;
    use.amounts[SL_MEASURE_BLAME] = use.amounts[SL_MEASURE_DIRECT] = 1;
    if (blame->variables->len > 0) {
      use.blame = blame;
      use = sl_use_of_blamed(&use, first_in_scope(walk->scope, blame->variables));
      /* Among all variables, each sample counts once by either measure. */
      use.amounts[SL_MEASURE_DIRECT] |= walk->scope->variable == SL_NONE;
    }
    offer(walk, &use);
  }
}

gboolean sl_uses_visit(const SlScope *scope, SlMeasures measures, SlUseFunc visit, gpointer data,
                       GError **error) {
  const SlMeasures transfers =
      SL_TRAFFIC_MEASURES | SL_MEASURE_BIT(SL_MEASURE_REMOTE) | SL_MEASURE_BIT(SL_MEASURE_OPERATIONS);
  const struct {
    SlMeasures measures;
    void (*walk)(const Walk *walk, const SlProcess *process);
  } sources[] = {
      {SL_MEASURE_BIT(SL_MEASURE_COST) | SL_MEASURE_BIT(SL_MEASURE_SAMPLES), walk_accesses},
      {SL_HEAP_MEASURES, walk_blocks},
      {SL_HEAP_MEASURES | SL_TRAFFIC_MEASURES, walk_sites},
      {transfers, walk_transfers},
      {transfers, walk_partition_accesses},
      {SL_MEASURE_BIT(SL_MEASURE_WAITING), walk_waits},
      {SL_BLAME_MEASURES, walk_time_samples},
  };
  Walk walk = {scope, visit, data, sl_filter_range(scope->filter), sl_filter_is_whole(scope->filter)};
  measures &= sl_scope_measures(scope);
  if (sl_measures_have(measures, SL_MEASURE_WAITING) &&
      !(walk.waits = sl_waits_get(scope->trace, scope->job, error)))
    return FALSE;
  for (guint32 p = 0; p < scope->trace->n_processes && !sl_job_is_cancelled(scope->job); p++) {
    const SlProcess *process = &scope->trace->processes[p];
    for (guint i = 0; i < G_N_ELEMENTS(sources) && sl_filter_has_process(scope->filter, process); i++)
      if (measures & sources[i].measures)
        sources[i].walk(&walk, process);
  }
  return sl_job_continue(scope->job, error);
}

guint32 sl_use_path(const SlUse *use) {
  guint32 path = use->path;
  if (path == SL_NONE && use->time != SL_NO_TIME)
    path = sl_lane_path_at(&use->thread->lanes[0], use->time);
  return path == SL_ROOT_PATH ? SL_NONE : path;
}

void sl_weights_add(SlWeights *weights, const SlUse *use) {
  guint end = use->access ? SL_MEASURE_SAMPLES + 1 : SL_N_MEASURES;
  for (guint m = 0; m < end; m++)
    weights->amounts[m] += use->amounts[m];
  if (!use->access) {
    weights->unsure_samples += use->blame && use->blame->is_unsure;
    return;
  }
  for (guint m = 0; m < end; m++)
    weights->by_level[m][use->access->level] += use->amounts[m];
  weights->timed_samples += use->access->latency != SL_NONE;
  SlAccessLocality locality = sl_access_locality(use->access);
  weights->ram_samples += locality != SL_ACCESS_NOT_PLACED;
  weights->remote_samples += locality == SL_ACCESS_REMOTE;
}

double sl_weights_remote_share(const SlWeights *weights, SlMeasures measures) {
  if (sl_measures_have(measures, SL_MEASURE_REMOTE) && weights->amounts[SL_MEASURE_MOVED] > 0)
    return (double)weights->amounts[SL_MEASURE_REMOTE] / (double)weights->amounts[SL_MEASURE_MOVED];
  return weights->ram_samples ? (double)weights->remote_samples / (double)weights->ram_samples : NAN;
}

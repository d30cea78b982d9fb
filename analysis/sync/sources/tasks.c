/* OpenMP tasks: each starts after its creation, and one that waits for its children goes on after their end.
 */
#include "analysis/sync/sources/sources.h"

typedef struct Task Task;
struct Task {
  SlMoment creation;
  Task *parent;
  gboolean has_run;
  guint32 n_running_children;
  GArray *child_ends; /* SlMoment: those that it has not yet waited for. May be NULL. */
};

typedef struct {
  Task implicit, *running;
  SlTicks free_since; /* Its last task has ended, and none has followed; otherwise SL_NO_TIME. */
  SlTicks last_creation;
} Runner;

/* A task event, or the end of a call that waits for tasks. */
typedef struct {
  SlTaskEvent event;
  const SlSyncCall *wait;
} Step;

typedef struct {
  const SlEmitter *emitter;
  const SlProcess *process;
  Runner *runners;
  GHashTable *by_id;
} Tasks;

static void await_children(const Tasks *tasks, Task *task, SlEdge edge) {
  for (guint i = 0; task->child_ends && i < task->child_ends->len; i++)
    if (g_array_index(task->child_ends, SlMoment, i).line != edge.end.line)
      sl_emit_local(tasks->emitter, edge, g_array_index(task->child_ends, SlMoment, i), 0);
  g_clear_pointer(&task->child_ends, g_array_unref);
}

static const SlSyncCall *find_pause(const Tasks *tasks, const SlThread *thread, SlTicks time) {
  const SlSyncCalls *calls = &tasks->emitter->calls[thread->index];
  for (guint32 i = sl_sync_calls_seek(calls, time); i < calls->count && calls->calls[i].enter <= time; i++)
    if (sl_sync_call_is(&calls->calls[i], SL_CALL_RUNS_TASKS))
      return &calls->calls[i];
  return NULL;
}

/* Between two tasks a thread is in the runtime, also where the trace has no call for that, as in a group. */
static SlEdge edge_between_tasks(const Runner *runner, const SlThread *thread, SlTicks time) {
  const SlLane *lane = &thread->lanes[0];
  SlEdge edge = {sl_moment_before(thread, time), .ready = time, .pattern = SL_PATTERN_TASK_WAIT};
  guint64 next = runner->free_since == SL_NO_TIME ? 0 : sl_lane_seek(lane, runner->free_since + 1);
  if (next > 0 && (next == lane->n_changes || sl_lane_time(lane, next) >= time)) {
    edge.ready = runner->free_since;
    edge.local_path = sl_lane_state(lane, next - 1) >> 1;
  }
  return edge;
}

static void run(const Tasks *tasks, const SlTaskEvent *event) {
  const SlThread *thread = sl_process_thread(tasks->process, event->thread);
  Runner *runner = &tasks->runners[event->thread];
  Task *task = event->task ? g_hash_table_lookup(tasks->by_id, &event->task) : &runner->implicit;
  const SlSyncCall *pause = find_pause(tasks, thread, event->time);
  SlEdge edge = pause && !pause->is_last ? sl_edge_of_sync_call(thread, pause, SL_PATTERN_TASK_WAIT)
                                         : edge_between_tasks(runner, thread, event->time);
  if (pause && pause->is_last)
    edge.ready = edge.end.time;
  if (task && !task->has_run && task->creation.line != thread->index)
    sl_emit_local(tasks->emitter, edge, task->creation, 0);
  else if (task && task->has_run && edge.ready < edge.end.time && (event->task || !pause))
    await_children(tasks, task, edge);
  if (task)
    task->has_run = TRUE;
  runner->running = task;
  runner->free_since = SL_NO_TIME;
}

/* OPARI2 marks no task group, and the return to its task only at the next construct. The group shows in that
 * its thread does nothing until just after the last child has ended. */
static void infer_group(const Tasks *tasks, Task *parent, const SlThread *thread, SlTicks last_end) {
  const Runner *runner = &tasks->runners[thread->number];
  const SlLane *lane = &thread->lanes[0];
  guint64 next = sl_lane_seek(lane, last_end + 1);
  if (runner->running != parent || next == 0 || next == lane->n_changes ||
      find_pause(tasks, thread, last_end))
    return;
  SlRange rest = {sl_lane_time(lane, next - 1), sl_lane_time(lane, next)};
  guint32 path = sl_lane_state(lane, next - 1) >> 1;
  gboolean has_run_task = runner->free_since >= rest.from && runner->free_since != SL_NO_TIME;
  gboolean ends_soon = rest.to - last_end <= (last_end - rest.from) / 8;
  /* Where it has run the last child itself, the others are all that it may come to wait for. */
  if (runner->free_since == last_end)
    rest = (SlRange){last_end, last_end};
  else if (!ends_soon ||
           !(has_run_task || runner->last_creation >= (next > 1 ? sl_lane_time(lane, next - 2) : rest.from)))
    return;
  await_children(
      tasks, parent,
      (SlEdge){rest.to > rest.from ? sl_moment_before(thread, rest.to) : sl_moment_after(thread, rest.to),
               .ready = rest.from, .local_path = path, .pattern = SL_PATTERN_TASK_WAIT,
               .flags = SL_EDGE_INFERRED});
}

static void complete(const Tasks *tasks, const SlTaskEvent *event) {
  Runner *runner = &tasks->runners[event->thread];
  Task *task = g_hash_table_lookup(tasks->by_id, &event->task), *parent = task ? task->parent : NULL;
  runner->running = &runner->implicit;
  runner->free_since = event->time;
  if (!parent)
    return;
  if (!parent->child_ends)
    parent->child_ends = g_array_new(FALSE, FALSE, sizeof(SlMoment));
  SlMoment end = sl_moment_before(sl_process_thread(tasks->process, event->thread), event->time);
  g_array_append_val(parent->child_ends, end);
  if (parent->n_running_children > 0 && --parent->n_running_children == 0)
    infer_group(tasks, parent, &tasks->emitter->trace->threads[task->creation.line], event->time);
}

/* `event` must outlive the table. */
static void create(const Tasks *tasks, SlTaskEvent *event, Task *task) {
  Runner *runner = &tasks->runners[event->thread];
  *task =
      (Task){sl_moment_after(sl_process_thread(tasks->process, event->thread), event->time), runner->running};
  g_hash_table_insert(tasks->by_id, &event->task, task);
  runner->last_creation = event->time;
  if (task->parent)
    task->parent->n_running_children++;
}

static int compare_steps(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Step *)a)->event.time, ((const Step *)b)->event.time);
}

static GArray *list_steps(const SlEmitter *emitter, const SlProcess *process) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
  for (gsize i = 0; i < process->counts.task_events; i++)
    g_array_append_vals(steps, &(Step){sl_process_records(process)->task_events[i]}, 1);
  for (guint32 number = 0; number < process->n_threads; number++) {
    const SlSyncCalls *calls = &emitter->calls[process->threads[number].index];
    for (guint32 i = 0; i < calls->count; i++)
      if (sl_sync_call_kind(&calls->calls[i])->needs & SL_GIVES_TASK_END && calls->calls[i].is_last)
        g_array_append_vals(steps,
                            &(Step){{.time = calls->calls[i].leave, .thread = number}, &calls->calls[i]}, 1);
  }
  g_array_sort(steps, compare_steps);
  return steps;
}

void sl_emit_tasks(const SlEmitter *emitter, const SlProcess *process) {
  if (process->counts.task_events == 0 || process->n_threads < 2)
    return;
  g_autoptr(GArray) steps = list_steps(emitter, process);
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
  g_autofree Runner *runners = g_new0(Runner, process->n_threads);
  gsize n_created = 0;
  for (gsize i = 0; i < process->counts.task_events; i++)
    n_created += sl_process_records(process)->task_events[i].kind == SL_TASK_CREATE;
  g_autofree Task *created = g_new0(Task, n_created + 1);
  for (guint32 number = 0; number < process->n_threads; number++)
    runners[number] = (Runner){{.has_run = TRUE}, &runners[number].implicit, SL_NO_TIME, SL_NO_TIME};

  Tasks tasks = {emitter, process, runners, by_id};
  Task *next = created;
  for (Step *step = (Step *)steps->data; step != (Step *)steps->data + steps->len; step++) {
    const SlThread *thread = sl_process_thread(process, step->event.thread);
    Task *running = runners[thread->number].running;
    if (step->wait && running) {
      await_children(&tasks, running, sl_edge_of_sync_call(thread, step->wait, SL_PATTERN_TASK_WAIT));
    } else if (!step->wait && step->event.kind == SL_TASK_CREATE) {
      create(&tasks, &step->event, next++);
    } else if (!step->wait) {
      (step->event.kind == SL_TASK_RUN ? run : complete)(&tasks, &step->event);
    }
  }
  for (Task *task = created; task != next; task++)
    g_clear_pointer(&task->child_ends, g_array_unref);
  for (guint32 number = 0; number < process->n_threads; number++)
    g_clear_pointer(&runners[number].implicit.child_ends, g_array_unref);
}

#include "importers/otf2/migrations.h"

#include "core/order.h"
#include "importers/otf2/reading.h"

/* A task's time on one thread, from a switch to the next. */
typedef struct {
  guint64 task, from, to;
  guint64 start, end; /* The two switches, as switch_key()s. */
  guint32 thread;
  guint32 n_left;           /* Calls that it leaves, but did not enter. */
  guint32 first, n_entered; /* Those that it enters, but does not leave: a slice of `regions`. */
} Turn;

typedef struct {
  const SlOtf2Archive *archive;
  GArray *turns, *regions;
  GArray *running; /* A Turn for each team that the thread is in, and one below them. */
  GArray *entered; /* Their open calls. A running turn's `first` points here. */
  guint32 thread;
} Scan;

struct SlOtf2Migrations {
  GHashTable *departures; /* By switch: a number of calls. */
  GHashTable *arrivals;   /* By switch: a place in `stacks`. */
  GArray *stacks;         /* A number of calls, then their regions. */
};

static guint64 switch_key(guint32 thread, guint64 position) {
  return (guint64)thread << 44 ^ position;
}

static Turn *running_turn(const Scan *scan) {
  return &g_array_index(scan->running, Turn, scan->running->len - 1);
}

static OTF2_CallbackCode enter(Scan *scan, guint32 region) {
  if (running_turn(scan)->task && region != SL_NONE)
    g_array_append_val(scan->entered, region);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_enter(SL_OTF2_EVENT, OTF2_RegionRef id) {
  return enter(data, sl_otf2_region(((Scan *)data)->archive, id));
}

static OTF2_CallbackCode on_context_enter(SL_OTF2_EVENT, OTF2_CallingContextRef id, uint32_t distance) {
  const SlOtf2Archive *archive = ((Scan *)data)->archive;
  const SlOtf2Context *context = sl_otf2_find(archive->context_ids, archive->contexts, id);
  return enter(data, context ? context->region : SL_NONE);
}

static OTF2_CallbackCode on_leave(SL_OTF2_EVENT, uint32_t id) {
  Scan *scan = data;
  if (scan->entered->len > running_turn(scan)->first)
    g_array_set_size(scan->entered, scan->entered->len - 1);
  else
    running_turn(scan)->n_left++;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_omp_switch(SL_OTF2_EVENT, uint64_t task) {
  Scan *scan = data;
  Turn *turn = running_turn(scan), ended = *turn;
  guint64 key = switch_key(scan->thread, position);
  *turn = (Turn){task, time, .start = key, .thread = scan->thread, .first = ended.first};
  if (!ended.task)
    return OTF2_CALLBACK_SUCCESS;
  ended.to = time;
  ended.end = key;
  ended.first = scan->regions->len;
  ended.n_entered = scan->entered->len - turn->first;
  if (ended.n_entered > 0)
    g_array_append_vals(scan->regions, &g_array_index(scan->entered, guint32, turn->first), ended.n_entered);
  g_array_set_size(scan->entered, turn->first);
  g_array_append_val(scan->turns, ended);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_switch(SL_OTF2_EVENT, OTF2_CommRef team, uint32_t creator, uint32_t generation) {
  return on_omp_switch(location, time, position, data, attributes,
                       sl_otf2_task_id(team, creator, generation));
}

static OTF2_CallbackCode on_omp_complete(SL_OTF2_EVENT, uint64_t task) {
  return on_omp_switch(location, time, position, data, attributes, 0);
}

static OTF2_CallbackCode on_complete(SL_OTF2_EVENT, OTF2_CommRef team, uint32_t creator,
                                     uint32_t generation) {
  return on_omp_switch(location, time, position, data, attributes, 0);
}

static OTF2_CallbackCode on_team_begin(SL_OTF2_EVENT, OTF2_CommRef team) {
  Scan *scan = data;
  g_array_append_vals(scan->running, &(Turn){.first = scan->entered->len}, 1);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_team_end(SL_OTF2_EVENT, OTF2_CommRef team) {
  Scan *scan = data;
  on_omp_switch(location, time, position, data, attributes, 0);
  g_array_set_size(scan->running, MAX(scan->running->len - 1, 1));
  return OTF2_CALLBACK_SUCCESS;
}

static const SlOtf2Handlers handlers = {
    .Enter = on_enter,
    .Leave = on_leave,
    .CallingContextEnter = on_context_enter,
    .CallingContextLeave = on_leave,
    .OmpTaskSwitch = on_omp_switch,
    .OmpTaskComplete = on_omp_complete,
    .ThreadTaskSwitch = on_switch,
    .ThreadTaskComplete = on_complete,
    .ThreadTeamBegin = on_team_begin,
    .ThreadTeamEnd = on_team_end,
};

static int compare_turns(gconstpointer left, gconstpointer right) {
  const Turn *a = left, *b = right;
  if (a->task != b->task)
    return SL_COMPARE(a->task, b->task);
  return a->from != b->from ? SL_COMPARE(a->from, b->from) : SL_COMPARE(a->to, b->to);
}

static void follow_tasks(SlOtf2Migrations *migrations, const GArray *turns, const GArray *regions) {
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < turns->len; i++) {
    const Turn *turn = &g_array_index(turns, Turn, i);
    if (i == 0 || turn[-1].task != turn->task || stack->len > SL_MOST_CALL_DEPTH) {
      g_array_set_size(stack, 0);
    } else if (turn[-1].thread != turn->thread && stack->len > 0) {
      sl_id_map_set(migrations->departures, turn[-1].end, stack->len);
      sl_id_map_set(migrations->arrivals, turn->start, migrations->stacks->len);
      g_array_append_val(migrations->stacks, stack->len);
      g_array_append_vals(migrations->stacks, stack->data, stack->len);
    }
    g_array_set_size(stack, stack->len - MIN(stack->len, turn->n_left));
    if (turn->n_entered > 0)
      g_array_append_vals(stack, &g_array_index(regions, guint32, turn->first), turn->n_entered);
  }
}

SlOtf2Migrations *sl_otf2_migrations_find(const SlOtf2Archive *archive, const SlOtf2Process *process) {
  if (!archive->has_untied_tasks || process->locations->len < 2)
    return NULL;
  g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
  g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < process->locations->len; i++) {
    const SlOtf2Location *location = sl_otf2_process_location(archive, process, i);
    g_autoptr(GArray) running = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Turn)), 1);
    g_autoptr(GArray) entered = g_array_new(FALSE, FALSE, sizeof(guint32));
    Scan scan = {archive, turns, regions, running, entered, location->thread};
    if (location->type == OTF2_LOCATION_TYPE_CPU_THREAD)
      sl_otf2_scan_location(archive, location, &handlers, &scan);
    on_omp_switch(location->id, G_MAXUINT64, 0, &scan, NULL, 0);
  }
  SlOtf2Migrations *migrations = g_new(SlOtf2Migrations, 1);
  *migrations =
      (SlOtf2Migrations){sl_id_map_new(), sl_id_map_new(), g_array_new(FALSE, FALSE, sizeof(guint32))};
  g_array_sort(turns, compare_turns);
  follow_tasks(migrations, turns, regions);
  return migrations;
}

void sl_otf2_migrations_free(SlOtf2Migrations *migrations) {
  g_hash_table_unref(migrations->departures);
  g_hash_table_unref(migrations->arrivals);
  g_array_unref(migrations->stacks);
  g_free(migrations);
}

guint sl_otf2_departing_calls(const SlOtf2Migrations *migrations, guint32 thread, guint64 position) {
  guint32 count = migrations ? sl_id_map_get(migrations->departures, switch_key(thread, position)) : SL_NONE;
  return count == SL_NONE ? 0 : count;
}

const guint32 *sl_otf2_arriving_calls(const SlOtf2Migrations *migrations, guint32 thread, guint64 position,
                                      guint *count) {
  const guint32 *stack =
      migrations ? sl_otf2_find(migrations->arrivals, migrations->stacks, switch_key(thread, position))
                 : NULL;
  *count = stack ? *stack : 0;
  return stack ? stack + 1 : NULL;
}

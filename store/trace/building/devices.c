/* Launches and waits for a GPU, for tracers that tell the queue of a launch instead of giving it an id. They
 * are paired once the process is whole and its calls have ended. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind unpaired_launch = {
    "unpaired_launch",
    N_("A queue has more or fewer launches than kernels, so which launched which is unknown.")};

typedef struct {
  SlTicks time;
  guint64 queue;
  guint32 call;
} Queued;

typedef struct {
  SlTicks time;
  guint64 event;
  guint32 call; /* SL_NONE where the event is recorded. */
  guint32 waiting_stream, awaited_stream;
} Sync;

struct SlDeviceLog {
  GArray *launches, *works; /* Queued */
  GArray *syncs;
};

SlDeviceLog *sl_device_log_new(void) {
  SlDeviceLog *log = g_new(SlDeviceLog, 1);
  *log = (SlDeviceLog){g_array_new(FALSE, FALSE, sizeof(Queued)), g_array_new(FALSE, FALSE, sizeof(Queued)),
                       g_array_new(FALSE, FALSE, sizeof(Sync))};
  return log;
}

void sl_device_log_free(SlDeviceLog *log) {
  g_array_unref(log->launches);
  g_array_unref(log->works);
  g_array_unref(log->syncs);
  g_free(log);
}

static void enqueue(SlBuilder *builder, GArray *list, SlTicks time, guint64 queue) {
  Queued entry = {time, queue, sl_builder_current_call(builder, time)};
  if (list->len > 0 && g_array_index(list, Queued, list->len - 1).call == entry.call)
    g_array_set_size(list, list->len - 1);
  g_array_append_val(list, entry);
}

void sl_builder_launch(SlBuilder *builder, SlTicks time, guint64 queue) {
  enqueue(builder, builder->devices->launches, time, queue);
}

void sl_builder_launched_work(SlBuilder *builder, SlTicks time, guint64 queue) {
  enqueue(builder, builder->devices->works, time, queue);
}

void sl_builder_record_device_event(SlBuilder *builder, SlTicks time, guint64 event, guint32 stream) {
  Sync sync = {sl_builder_advance(builder, time), event, SL_NONE, SL_NONE, stream};
  g_array_append_val(builder->devices->syncs, sync);
}

static void add_wait(SlBuilder *builder, SlTicks time, Sync sync) {
  sync.call = sl_builder_current_call(builder, time);
  sync.time = SL_RECORD(builder, SlCall, calls, sync.call)->enter;
  g_array_append_val(builder->devices->syncs, sync);
}

void sl_builder_await_device_event(SlBuilder *builder, SlTicks time, guint64 event, guint32 waiting_stream) {
  add_wait(builder, time,
           (Sync){.event = event, .waiting_stream = waiting_stream, .awaited_stream = SL_NONE});
}

void sl_builder_await_stream(SlBuilder *builder, SlTicks time, guint32 stream) {
  add_wait(builder, time, (Sync){.waiting_stream = SL_NONE, .awaited_stream = stream});
}

static void adopt_queued(GArray *list, const GArray *more, guint32 first_call) {
  for (guint i = 0; i < more->len; i++) {
    Queued entry = g_array_index(more, Queued, i);
    entry.call += first_call;
    g_array_append_val(list, entry);
  }
}

void sl_devices_adopt(SlBuilder *trunk, const SlBuilder *branch) {
  const SlDeviceLog *log = trunk->devices, *more = branch->devices;
  guint32 first_call = SL_TABLE(trunk, calls)->len;
  adopt_queued(log->launches, more->launches, first_call);
  adopt_queued(log->works, more->works, first_call);
  for (guint i = 0; i < more->syncs->len; i++) {
    Sync sync = g_array_index(more->syncs, Sync, i);
    sync.call = sl_shifted_id(sync.call, first_call);
    g_array_append_val(log->syncs, sync);
  }
}

static int compare_queued(gconstpointer left, gconstpointer right) {
  const Queued *a = left, *b = right;
  return a->queue != b->queue ? SL_COMPARE(a->queue, b->queue) : SL_COMPARE(a->time, b->time);
}

static void add_launch(SlBuilder *builder, const Queued *launching, const Queued *launched) {
  const SlPath *paths = sl_call_tree_paths(builder->tree);
  const SlCall *call = SL_RECORD(builder, SlCall, calls, launching->call);
  const SlCall *work = SL_RECORD(builder, SlCall, calls, launched->call);
  SlLaunch launch = {
      {call->enter, call->leave},     {work->enter, work->leave},    call->thread, work->thread,
      paths[call->local_path].region, paths[work->local_path].region};
  g_array_append_val(SL_TABLE(builder, launches), launch);
}

static int compare_launches(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlLaunch *)a)->work.from, ((const SlLaunch *)b)->work.from);
}

static void pair_launches(SlBuilder *builder, GArray *all_launches, GArray *all_works) {
  g_array_sort(all_launches, compare_queued);
  g_array_sort(all_works, compare_queued);
  const Queued *launches = (const Queued *)all_launches->data, *works = (const Queued *)all_works->data;
  for (guint first = 0, end; first < all_launches->len; first = end) {
    guint64 queue = launches[first].queue;
    end = SL_FIRST_WHERE(i, first, all_launches->len, launches[i].queue > queue);
    guint first_work = SL_FIRST_WHERE(i, 0, all_works->len, works[i].queue >= queue);
    guint n_works = SL_FIRST_WHERE(i, 0, all_works->len, works[i].queue > queue) - first_work;
    if (n_works != end - first)
      sl_builder_report(builder, &unpaired_launch, n_works);
    else
      for (guint i = 0; i < n_works; i++)
        add_launch(builder, &launches[first + i], &works[first_work + i]);
  }
  g_array_sort(SL_TABLE(builder, launches), compare_launches);
}

/* A wait for an event that was never recorded waits for nothing. */
static void resolve_waits(SlBuilder *builder, GArray *syncs) {
  g_array_sort(syncs, sl_compare_int64);
  g_autoptr(GHashTable) recordings = sl_id_map_new();
  for (guint32 i = 0; i < syncs->len; i++) {
    const Sync *sync = &g_array_index(syncs, Sync, i);
    if (sync->call == SL_NONE) {
      sl_id_map_set(recordings, sync->event, i);
      continue;
    }
    guint32 awaited = sync->awaited_stream != SL_NONE ? i : sl_id_map_get(recordings, sync->event);
    if (awaited == SL_NONE)
      continue;
    const SlCall *call = SL_RECORD(builder, SlCall, calls, sync->call);
    const Sync *target = &g_array_index(syncs, Sync, awaited);
    SlDeviceWait wait = {
        {call->enter, call->leave}, target->time, call->thread, sync->waiting_stream, target->awaited_stream};
    g_array_append_val(SL_TABLE(builder, device_waits), wait);
  }
}

void sl_devices_finish(SlBuilder *builder) {
  if (builder->devices->launches->len > 0)
    pair_launches(builder, builder->devices->launches, builder->devices->works);
  resolve_waits(builder, builder->devices->syncs);
}

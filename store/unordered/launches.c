/* Joins the work on a process's streams, and the waits for it, to the calls that have their correlation. */
#include "core/order.h"
#include "store/unordered/private.h"

static int compare_correlations(gconstpointer left, gconstpointer right) {
  const SlCorrelated *a = left, *b = right;
  return a->correlation != b->correlation ? SL_COMPARE(a->correlation, b->correlation)
                                          : SL_COMPARE(a->extent.from, b->extent.from);
}

static GArray *take_host_calls(const SlDraft *process) {
  GArray *calls = g_array_new(FALSE, FALSE, sizeof(SlCorrelated));
  for (guint i = 0; i < process->locations->len; i++) {
    SlLocation *location = g_ptr_array_index(process->locations, i);
    if (location->correlated && !location->device && location->kind == SL_LOCATION_THREAD) {
      g_array_append_vals(calls, location->correlated->data, location->correlated->len);
      g_clear_pointer(&location->correlated, g_array_unref);
    }
  }
  g_array_sort(calls, compare_correlations);
  /* Of a runtime call and the driver call within it, which share an id, the first is the launch. */
  SlCorrelated *sorted = (SlCorrelated *)calls->data;
  guint n_kept = 0;
  for (guint i = 0; i < calls->len; i++)
    if (n_kept == 0 || sorted[n_kept - 1].correlation != sorted[i].correlation ||
        sorted[n_kept - 1].extent.to < sorted[i].extent.to)
      sorted[n_kept++] = sorted[i];
  return g_array_set_size(calls, n_kept);
}

const SlCorrelated *sl_find_correlated(const GArray *calls, guint64 correlation, SlTicks time) {
  const SlCorrelated *sorted = (const SlCorrelated *)calls->data, wanted = {correlation, {time}};
  guint at = SL_FIRST_WHERE(i, 0, calls->len, compare_correlations(&sorted[i], &wanted) > 0);
  const SlCorrelated *before = at > 0 && sorted[at - 1].correlation == correlation ? &sorted[at - 1] : NULL;
  const SlCorrelated *after = at < calls->len && sorted[at].correlation == correlation ? &sorted[at] : NULL;
  /* Work follows its launch, but for a small error of the clocks. */
  enum { BIAS = 100 };
  return before && (!after || (time - before->extent.from) / BIAS < after->extent.from - time) ? before
                                                                                               : after;
}

static void name_correlation(SlDraft *process, const SlCorrelated *call) {
  if (process->run->is_as_given)
    return;
  SlArgument argument = {
      {.unsigned_integer = call->correlation}, process->run->correlation_name, SL_ARGUMENT_UNSIGNED};
  sl_argument_log_add(sl_draft_arguments(process), (SlCallKey){call->extent.from, call->serial, call->region},
                      &argument, 1);
}

static void add_launches(SlDraft *process, const SlLocation *stream, const GArray *calls, guint8 *is_named) {
  for (guint i = 0; i < stream->correlated->len; i++) {
    const SlCorrelated *work = &g_array_index(stream->correlated, SlCorrelated, i);
    const SlCorrelated *call = sl_find_correlated(calls, work->correlation, work->extent.from);
    name_correlation(process, work);
    if (!call)
      continue;
    SlLaunch launch = {call->extent,   work->extent, sl_draft_number_of(process, call->serial),
                       stream->number, call->region, work->region};
    g_array_append_val(process->launches, launch);
    gsize index = (gsize)(call - (const SlCorrelated *)calls->data);
    if (!is_named[index])
      name_correlation(process, call);
    is_named[index] = TRUE;
  }
}

static int compare_launches(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlLaunch *)a)->work.from, ((const SlLaunch *)b)->work.from);
}

static int compare_waits(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlDeviceWait *)a)->call.from, ((const SlDeviceWait *)b)->call.from);
}

static gboolean is_without_work(const SlLocation *stream) {
  return stream && stream->number == SL_NONE;
}

/* A wait for an event from before the recording, or one that concerns no recorded work, orders nothing. */
static void add_wait(SlDraft *process, const SlDeviceSync *sync, const GArray *calls) {
  const SlCorrelated *call = sl_find_correlated(calls, sync->correlation, sync->time);
  const SlCorrelated *record =
      sync->has_event ? sl_find_correlated(calls, sync->event_record, sync->time) : call;
  if (!call || !record || is_without_work(sync->waiting_stream) || is_without_work(sync->awaited_stream))
    return;
  /* Asking whether work is done is recorded like waiting for it. */
  if (strstr(sl_definitions_region(process->run->definitions, call->region)->name, "Query"))
    return;
  SlDeviceWait wait = {call->extent, record->extent.from, sl_draft_number_of(process, call->serial),
                       sync->waiting_stream ? sync->waiting_stream->number : SL_NONE,
                       sync->awaited_stream ? sync->awaited_stream->number : SL_NONE};
  g_array_append_val(process->device_waits, wait);
}

void sl_draft_join_launches(SlDraft *process) {
  g_autoptr(GArray) calls = take_host_calls(process);
  g_autofree guint8 *is_named = g_new0(guint8, calls->len);
  process->launches = g_array_new(FALSE, FALSE, sizeof(SlLaunch));
  process->device_waits = g_array_new(FALSE, FALSE, sizeof(SlDeviceWait));
  if (!process->run->is_as_given)
    sl_draft_repair_stamps(process, calls);
  for (guint i = 0; i < process->locations->len; i++) {
    SlLocation *location = g_ptr_array_index(process->locations, i);
    if (location->device && location->correlated)
      add_launches(process, location, calls, is_named);
    g_clear_pointer(&location->correlated, g_array_unref);
  }
  g_array_sort(process->launches, compare_launches);
  for (guint i = 0; process->syncs && i < process->syncs->len; i++)
    add_wait(process, &g_array_index(process->syncs, SlDeviceSync, i), calls);
  g_array_sort(process->device_waits, compare_waits);
}

/* Repairs the times of GPU work that cannot be true. */
#include "core/order.h"
#include "store/unordered/private.h"

/* The times of a process's items, but for work on streams that is stamped 0. */
static SlRange span_of_rest(const SlDraft *process) {
  SlRange span = SL_NO_SPAN;
  for (guint i = 0; i < process->locations->len; i++) {
    const SlLocation *location = g_ptr_array_index(process->locations, i);
    for (guint at = 0; location->kind != SL_LOCATION_LABELS && at < location->items->len; at++) {
      const SlItem *item = &g_array_index(location->items, SlItem, at);
      if (!location->device || (item->time != 0 && item->kind != SL_ITEM_COPY))
        span = sl_span_union(span, (SlRange){item->time, sl_item_is_call(item) ? item->end : item->time});
    }
  }
  return span;
}

/* A run may well begin at 0, but not with a silence of a thousand times its length. */
static gboolean is_far_from_zero(SlRange span) {
  enum { SILENCE = 1000 };
  return span.from < span.to && span.from / SILENCE > span.to - span.from;
}

static gboolean precedes_its_launch(const SlLocation *stream, const GArray *calls) {
  for (guint i = 0; stream->correlated && i < stream->correlated->len; i++) {
    const SlCorrelated *work = &g_array_index(stream->correlated, SlCorrelated, i);
    if (work->extent.from == 0 && sl_find_correlated(calls, work->correlation, 0))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_work_at_zero(const SlLocation *stream) {
  for (guint i = 0; i < stream->items->len; i++) {
    const SlItem *item = &g_array_index(stream->items, SlItem, i);
    if (item->time == 0 && item->kind == SL_ITEM_CALL)
      return TRUE;
  }
  return FALSE;
}

static void drop_arguments_at_zero(const SlDraft *process) {
  GArray *lists = process->arguments ? sl_argument_log_lists(process->arguments) : NULL;
  for (guint i = 0; lists && i < lists->len; i++) {
    SlArgumentList *list = &g_array_index(lists, SlArgumentList, i);
    if (list->enter == 0 && ((const SlLocation *)process->by_serial->pdata[list->thread])->n_unstamped > 0)
      list->count = 0;
  }
}

static void drop_items_before(SlLocation *stream, SlTicks first) {
  SlItem *items = (SlItem *)stream->items->data;
  guint n_kept = 0;
  for (guint i = 0; i < stream->items->len; i++)
    if (items[i].kind == SL_ITEM_CALL && items[i].time == 0)
      stream->n_unstamped++;
    else if (items[i].kind != SL_ITEM_COPY || items[i].time >= first)
      items[n_kept++] = items[i];
  g_array_set_size(stream->items, n_kept);
}

/* How long it ran is unknown, so it stays as a call of no length: at its end if that was stamped, and
 * otherwise at its launch. */
static void place_unstamped(SlLocation *stream, const GArray *calls, SlTicks first) {
  drop_items_before(stream, first);
  if (!stream->correlated)
    return;
  SlCorrelated *works = (SlCorrelated *)stream->correlated->data;
  guint n_kept = 0;
  for (guint i = 0; i < stream->correlated->len; i++) {
    SlCorrelated work = works[i];
    if (work.extent.from == 0) {
      const SlCorrelated *call = sl_find_correlated(calls, work.correlation, 0);
      if (!call && work.extent.to < first)
        continue;
      work.extent.from = work.extent.to = work.extent.to >= first ? work.extent.to : call->extent.to;
      sl_location_call(stream, work.extent, work.region);
    }
    works[n_kept++] = work;
  }
  g_array_set_size(stream->correlated, n_kept);
}

/* The nodes of a graph run side by side, and a programmatic dependent launch begins before its predecessor
 * ends. Both need a launch of their own kind. */
static gboolean may_overlap(const SlUnordered *run, const SlCorrelated *call) {
  const char *name = sl_definitions_region(run->definitions, call->region)->name;
  return strstr(name, "Graph") || strstr(name, "KernelEx");
}

static gboolean overruns(const SlLocation *stream, const GArray *calls, const SlCorrelated *work,
                         const SlCorrelated *next) {
  if (work->extent.from == next->extent.from || work->extent.to <= next->extent.from ||
      work->correlation == next->correlation)
    return FALSE;
  const SlCorrelated *call = sl_find_correlated(calls, next->correlation, next->extent.from);
  /* Without the launch, only what no kind of launch explains is cut. */
  return call ? !may_overlap(stream->process->run, call) : next->extent.to < work->extent.to;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlCorrelated *)a)->extent.from, ((const SlCorrelated *)b)->extent.from);
}

static void shorten_items(SlLocation *stream) {
  const SlCorrelated *works = (const SlCorrelated *)stream->correlated->data;
  guint count = stream->correlated->len;
  for (guint i = 0; i < stream->items->len; i++) {
    SlItem *item = &g_array_index(stream->items, SlItem, i);
    if (item->kind != SL_ITEM_CALL)
      continue;
    /* Of those that begin together, only the last can have been cut. */
    guint after = SL_FIRST_WHERE(at, 0, count, works[at].extent.from > item->time);
    const SlCorrelated *work = after > 0 ? &works[after - 1] : NULL;
    if (work && work->extent.from == item->time && work->region == item->id && sl_range_length(work->extent))
      item->end = MIN(item->end, work->extent.to);
  }
}

static void cut_overruns(SlLocation *stream, const GArray *calls) {
  g_array_sort(stream->correlated, compare_starts);
  SlCorrelated *previous = NULL;
  for (guint i = 0; i < stream->correlated->len; i++) {
    SlCorrelated *work = &g_array_index(stream->correlated, SlCorrelated, i);
    if (sl_range_length(work->extent) == 0)
      continue;
    if (previous && overruns(stream, calls, previous, work)) {
      previous->extent.to = work->extent.from;
      stream->n_overruns++;
    }
    previous = work;
  }
  if (stream->n_overruns > 0)
    shorten_items(stream);
}

void sl_draft_repair_stamps(SlDraft *process, const GArray *calls) {
  SlRange rest = SL_NO_SPAN;
  gboolean has_zero = FALSE;
  for (guint i = 0; i < process->locations->len; i++) {
    SlLocation *stream = g_ptr_array_index(process->locations, i);
    if (stream->device && has_work_at_zero(stream)) {
      if (!has_zero)
        rest = span_of_rest(process);
      has_zero = TRUE;
      if (is_far_from_zero(rest) || (rest.from > sl_range_length(rest) && precedes_its_launch(stream, calls)))
        place_unstamped(stream, calls, rest.from);
    }
    /* A row without a stream's id may hold the work of several. */
    if (stream->device && stream->correlated && *stream->id)
      cut_overruns(stream, calls);
  }
  if (has_zero)
    drop_arguments_at_zero(process);
}

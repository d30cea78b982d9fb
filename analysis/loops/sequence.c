#include "analysis/loops/sequence.h"

#include "analysis/sync/call-kinds.h"
#include "core/statistics.h"

gboolean sl_path_is_polling(const SlTrace *trace, guint32 path) {
  const SlRegion *region = sl_trace_path_region(trace, path);
  if (!region || region->activity != SL_ACTIVITY_MPI)
    return FALSE;
  const SlCallKind *kind = &sl_call_kinds[sl_call_kind_of(region)];
  return region->role == SL_ROLE_MPI_TEST || kind->flags & SL_CALL_POLLS || kind->uses & SL_USE_ENDS_SOME;
}

static SlLoopPart part_in_candidate(const SlTrace *trace, guint32 path, SlLoopKind kind, guint32 loop_path) {
  if (kind == SL_LOOP_REGION)
    return path == loop_path ? SL_PART_CALL : SL_PART_OUTSIDE;
  if (kind == SL_LOOP_MPI)
    return sl_trace_path_activity(trace, path) == SL_ACTIVITY_MPI && !sl_path_is_polling(trace, path)
               ? SL_PART_CALL
               : SL_PART_OUTSIDE;
  if (path == loop_path)
    return SL_PART_HOLDER;
  if (trace->paths[path].parent != loop_path)
    return SL_PART_OUTSIDE;
  return sl_path_is_polling(trace, path) ? SL_PART_HOLDER : SL_PART_CALL;
}

guint8 *sl_parts_of_candidate(const SlTrace *trace, SlLoopKind kind, guint32 loop_path) {
  guint8 *parts = g_new(guint8, trace->n_paths);
  parts[SL_ROOT_PATH] = kind == SL_LOOP_BODY && loop_path == SL_ROOT_PATH ? SL_PART_HOLDER : SL_PART_OUTSIDE;
  for (guint32 path = 1; path < trace->n_paths; path++) {
    guint8 above = parts[trace->paths[path].parent];
    SlLoopPart own = above >= SL_PART_CALL ? SL_PART_INSIDE : part_in_candidate(trace, path, kind, loop_path);
    parts[path] = own == SL_PART_OUTSIDE ? above : own;
  }
  return parts;
}

guint8 *sl_parts_of_region(const SlTrace *trace, const char *name) {
  guint8 *parts = g_new0(guint8, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++)
    if (parts[trace->paths[path].parent] >= SL_PART_CALL)
      parts[path] = SL_PART_INSIDE;
    else if (g_str_equal(sl_trace_path_region(trace, path)->name, name))
      parts[path] = SL_PART_CALL;
  return parts;
}

static void add_boundary(GArray *sequence, SlTicks time, guint64 change) {
  SlElement boundary = {{time, time}, {change, change}, SL_NONE};
  g_array_append_val(sequence, boundary);
}

/* The first change after `index` that leaves the call entered there. */
static guint64 find_leave(const SlLane *lane, const guint8 *parts, guint64 index) {
  guint32 own = sl_lane_path(lane, index);
  for (index++; index + 1 < lane->n_changes; index++) {
    guint32 state = lane->states[sl_lane_state(lane, index)];
    if (parts[state >> 1] != SL_PART_INSIDE && state != own << 1)
      break;
  }
  return index;
}

GArray *sl_sequence_read(const SlThread *thread, const guint8 *parts) {
  const SlLane *lane = &thread->lanes[0];
  GArray *sequence = g_array_new(FALSE, FALSE, sizeof(SlElement));
  gboolean is_held = parts[SL_ROOT_PATH] == SL_PART_HOLDER;
  for (guint64 index = 0; index < lane->n_changes;) {
    guint32 path = sl_lane_path(lane, index);
    if (parts[path] == SL_PART_CALL && sl_lane_is_enter(lane, index)) {
      guint64 end = find_leave(lane, parts, index);
      SlElement call = {{sl_lane_time(lane, index), sl_lane_time(lane, end)}, {index, end}, path};
      g_array_append_val(sequence, call);
      index = end;
      continue;
    }
    if (parts[path] == (is_held ? SL_PART_OUTSIDE : SL_PART_HOLDER)) {
      is_held = !is_held;
      add_boundary(sequence, sl_lane_time(lane, index), is_held ? index + 1 : index);
    }
    index++;
  }
  return sequence;
}

/* Adds `peer` to the symbol of the element that holds `call`. Calls come in time order; `next` follows them.
 */
static void add_partner(const GArray *sequence, guint64 *symbols, guint *next, const SlCall *call,
                        guint64 peer) {
  while (*next < sequence->len && (sl_sequence_element(sequence, *next)->range.to < call->leave ||
                                   sl_sequence_element(sequence, *next)->path == SL_NONE))
    ++*next;
  if (*next < sequence->len && sl_sequence_element(sequence, *next)->range.from <= call->enter)
    symbols[*next] += sl_scramble(peer << 32);
}

static void add_partners(const SlThread *thread, const GArray *sequence, guint64 *symbols) {
  const SlRecords *records = sl_process_records(thread->process);
  guint next = 0;
  for (gsize i = 0; i < records->n_sends; i++) {
    const SlCall *call = &records->calls[records->sends[i].call];
    if (call->thread == thread->number)
      add_partner(sequence, symbols, &next, call, (guint64)records->sends[i].peer + 1);
  }
  next = 0;
  /* Which wait completes a non-blocking receive can depend on timing. */
  for (gsize i = 0; i < records->n_receives; i++) {
    const SlReceive *receive = &records->receives[i];
    const SlCall *call = &records->calls[receive->call];
    if (call->thread == thread->number && receive->posting_call == receive->call)
      add_partner(sequence, symbols, &next, call, ~(guint64)receive->peer);
  }
}

guint64 *sl_sequence_symbols(const SlThread *thread, const GArray *sequence, gboolean partners) {
  guint64 *symbols = g_new(guint64, sequence->len);
  for (guint i = 0; i < sequence->len; i++)
    symbols[i] = sl_scramble(sl_sequence_element(sequence, i)->path);
  if (partners)
    add_partners(thread, sequence, symbols);
  return symbols;
}

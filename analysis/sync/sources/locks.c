/* Locks, and sections that one thread runs at a time: each holder follows the one before. */
#include "analysis/matching/threads.h"
#include "analysis/sync/sources/sources.h"

static void emit_recorded(const SlEmitter *emitter, const SlProcess *process) {
  g_autoptr(GArray) handovers = sl_match_locks(process);
  for (guint i = 0; i < handovers->len; i++) {
    const SlHandover *handover = &g_array_index(handovers, SlHandover, i);
    const SlSyncCall *call = sl_emitter_find_call(emitter, process, handover->call);
    SlEdge edge = sl_edge_of_call(process, handover->call, SL_PATTERN_LOCK_CONTENTION);
    if (call && call->leave >= handover->passed)
      edge = sl_edge_of_sync_call(sl_call_thread(process, handover->call), call,
                                  sl_sync_call_kind(call)->pattern == SL_PATTERN_ORDERED_WAIT
                                      ? SL_PATTERN_ORDERED_WAIT
                                      : edge.pattern);
    else
      edge.end = sl_moment_passing(process, handover->call, handover->passed);
    SlMoment release = sl_moment_in_call(process, handover->giving_call, handover->given);
    sl_emit_handover(emitter, edge.pattern == SL_PATTERN_ORDERED_WAIT ? NULL : call,
                     sl_edge_of_lock(edge, handover->asked, release), release, handover->held);
  }
}

/* The wait before a body, and that body's end. */
typedef struct {
  guint32 region;
  const SlThread *thread;
  SlSyncCall *entry;
  SlMoment end;
} Section;

static int compare_sections(gconstpointer left, gconstpointer right) {
  const Section *a = left, *b = right;
  return a->region != b->region ? SL_COMPARE(a->region, b->region)
                                : SL_COMPARE(a->entry->leave, b->entry->leave);
}

static void find_sections(const SlEmitter *emitter, const SlThread *thread, GArray *sections) {
  const SlSyncCalls *calls = &emitter->calls[thread->index];
  const SlPath *paths = thread->lanes[0].local_paths;
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Section));
  for (guint32 i = 0; i < calls->count; i++) {
    SlSyncCall *call = &calls->calls[i];
    Section *inner = open->len > 0 ? &g_array_index(open, Section, open->len - 1) : NULL;
    if (sl_sync_call_is(call, SL_CALL_HAS_BODY) && !call->holdings && !call->is_last) {
      g_array_append_vals(open, &(Section){paths[call->local_path].region, thread, call}, 1);
    } else if (inner && sl_sync_call_is(call, SL_CALL_IS_BODY) &&
               paths[call->local_path].parent == inner->entry->local_path) {
      inner->end = sl_sync_call_start(thread, call);
      g_array_append_vals(sections, inner, 1);
      g_array_set_size(open, open->len - 1);
    }
  }
}

static void emit_unrecorded(const SlEmitter *emitter, const SlProcess *process) {
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Section));
  for (guint32 number = 0; number < process->n_threads; number++)
    find_sections(emitter, sl_process_thread(process, number), found);
  g_array_sort(found, compare_sections);
  for (guint i = 1; i < found->len; i++) {
    const Section *section = &g_array_index(found, Section, i), *before = section - 1;
    if (before->region != section->region || before->thread == section->thread ||
        before->end.time > section->entry->leave)
      continue;
    SlEdge edge =
        sl_edge_of_sync_call(section->thread, section->entry, sl_sync_call_kind(section->entry)->pattern);
    sl_emit(emitter, sl_edge_of_lock(edge, before->entry->enter, before->end), before->end, SL_EDGE_INFERRED);
  }
}

void sl_emit_locks(const SlEmitter *emitter, const SlProcess *process) {
  if (process->n_threads < 2)
    return;
  emit_recorded(emitter, process);
  emit_unrecorded(emitter, process);
}

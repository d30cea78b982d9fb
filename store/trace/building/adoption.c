/* Moves what a branch has built into its trunk, with the ids that it would have got there. */
#include "core/i18n.h"
#include "store/trace/building/builder-private.h"

/* A field of 32 bits that holds an id of the branch. */
typedef struct {
  guint table;
  gsize offset;
  enum { CALL, PATH, ORDER } kind;
} Reference;

#define REFERENCE(Type, table, field, kind) \
  { SL_TABLE_##table, offsetof(Type, field), kind }

static const Reference references[] = {
    REFERENCE(SlCall, calls, local_path, PATH),
    REFERENCE(SlSend, sends, call, CALL),
    REFERENCE(SlSend, sends, completing_call, CALL),
    REFERENCE(SlReceive, receives, call, CALL),
    REFERENCE(SlReceive, receives, posting_call, CALL),
    REFERENCE(SlReceive, receives, posting_order, ORDER),
    REFERENCE(SlCollective, collectives, call, CALL),
    REFERENCE(SlCollective, collectives, starting_call, CALL),
    REFERENCE(SlCollective, collectives, starting_order, ORDER),
    REFERENCE(SlTeamBarrier, team_barriers, call, CALL),
    REFERENCE(SlLockHold, lock_holds, call, CALL),
    REFERENCE(SlLockHold, lock_holds, releasing_call, CALL),
    REFERENCE(SlThreadEvent, thread_events, call, CALL),
    REFERENCE(SlTransfer, transfers, call, CALL),
    REFERENCE(SlIoOperation, io_operations, call, CALL),
    REFERENCE(SlStackSample, stack_samples, local_path, PATH),
    REFERENCE(SlWindowSync, window_syncs, call, CALL),
};

static guint32 *adopt_paths(SlCallTree *tree, const SlCallTree *more) {
  const SlPath *paths = sl_call_tree_paths(more);
  guint32 *ids = g_new0(guint32, sl_call_tree_size(more));
  for (guint32 path = 1; path < sl_call_tree_size(more); path++)
    ids[path] = sl_call_tree_child(tree, ids[paths[path].parent], paths[path].region);
  return ids;
}

static void renumber(GArray *table, const Reference *reference, const guint32 *paths, guint32 first) {
  gsize size = g_array_get_element_size(table);
  for (gsize i = 0; i < table->len; i++) {
    guint32 *id = G_STRUCT_MEMBER_P(table->data, i * size + reference->offset);
    *id = reference->kind == PATH ? paths[*id] : sl_shifted_id(*id, first);
  }
}

static void adopt_records(SlBuilder *trunk, SlBuilder *branch, const guint32 *paths, guint32 first_order) {
  for (const Reference *field = references; field < references + G_N_ELEMENTS(references); field++)
    renumber(branch->draft.tables[field->table], field, paths,
             field->kind == ORDER ? first_order : SL_TABLE(trunk, calls)->len);
  for (guint i = 0; i < SL_TABLE(branch, counter_series)->len; i++)
    SL_RECORD(branch, SlCounterSeries, counter_series, i)->first += SL_TABLE(trunk, counter_values)->len;
  for (guint table = 0; table < SL_N_RECORD_TABLES; table++)
    g_array_append_vals(trunk->draft.tables[table], branch->draft.tables[table]->data,
                        branch->draft.tables[table]->len);
}

static void adopt_threads(SlBuilder *trunk, const SlBuilder *branch) {
  for (guint i = 0; i < SL_TABLE(branch, threads)->len; i++) {
    SlStoredThread thread = *SL_RECORD(branch, SlStoredThread, threads, i);
    thread.name = sl_builder_add_name(trunk, SL_RECORD(branch, char, names, thread.name));
    thread.first_lane += SL_TABLE(trunk, lanes)->len;
    g_array_append_val(SL_TABLE(trunk, threads), thread);
  }
}

/* A process is named only once for each problem. */
static void adopt_problems(SlBuilder *trunk, const SlProblems *problems) {
  g_autofree char *name = g_strdup_printf(_("process %u"), trunk->setup.number);
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    if (problem->details->len == 1 && g_str_equal(problem->details->pdata[0], name))
      sl_builder_report(trunk, &problem->kind, problem->count);
    else
      sl_problems_add_whole(trunk->setup.problems, problem);
  }
}

void sl_builder_adopt(SlBuilder *trunk, SlBuilder *branch) {
  g_autofree guint32 *paths = adopt_paths(trunk->tree, branch->tree);
  /* The logs first, while the trunk's tables still end where the branch's will begin. */
  guint32 first_order = sl_messages_adopt(trunk, branch);
  sl_io_adopt(trunk, branch);
  sl_devices_adopt(trunk, branch);
  sl_memory_adopt(trunk, branch, paths);
  adopt_records(trunk, branch, paths, first_order);
  adopt_threads(trunk, branch);
  sl_adopt_lanes(&trunk->draft, &branch->draft, paths, sl_call_tree_size(branch->tree));
  sl_lane_writer_begin_lane(trunk->writer);
  adopt_problems(trunk, branch->setup.problems);

  SlProcessFacts *facts = &trunk->draft.facts;
  facts->span = sl_span_union(facts->span, branch->draft.facts.span);
  facts->n_events += branch->draft.facts.n_events;
  facts->n_locations += branch->draft.facts.n_locations;
  trunk->is_too_deep |= branch->is_too_deep;
}

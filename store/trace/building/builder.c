/* The life of a builder: its threads, lanes and clock. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind time_backwards = {
    "time_backwards",
    N_("A record is earlier than the one before it on its thread, and was moved up to it.")};

guint32 sl_builder_add_name(SlBuilder *builder, const char *name) {
  g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
  guint32 offset = SL_TABLE(builder, names)->len;
  g_array_append_vals(SL_TABLE(builder, names), valid, (guint)strlen(valid) + 1);
  return offset;
}

void sl_spares_clear(SlSpares *spares) {
  for (guint i = 0; i < SL_N_SPARE_TABLES; i++)
    g_clear_pointer(&spares->tables[i], g_array_unref);
  g_clear_pointer(&spares->request_steps, g_array_unref);
}

static void trade(GArray **own, GArray **spare) {
  GArray *other = *spare ? *spare : g_array_new(FALSE, FALSE, g_array_get_element_size(*own));
  *spare = g_array_set_size(*own, 0);
  *own = other;
}

/* Once to take them, and once to give them back. */
static void trade_spares(SlBuilder *builder) {
  static const guint tables[SL_N_SPARE_TABLES] = {
      SL_TABLE_calls,     SL_TABLE_sends,   SL_TABLE_receives,      SL_TABLE_collectives,
      SL_TABLE_summaries, SL_TABLE_tallies, SL_TABLE_packed_records};
  SlSpares *spares = builder->setup.spares;
  if (!spares)
    return;
  for (guint i = 0; i < SL_N_SPARE_TABLES; i++)
    trade(&builder->draft.tables[tables[i]], &spares->tables[i]);
  trade(sl_message_log_steps(builder->messages), &spares->request_steps);
}

SlBuilder *sl_builder_new(const SlBuilderSetup *setup) {
  SlBuilder *builder = g_new0(SlBuilder, 1);
  builder->setup = *setup;
  sl_process_draft_init(&builder->draft, setup->spool);
  builder->draft.packs_records = setup->packs_records;
  builder->draft.facts.number = setup->number;
  builder->draft.facts.node = setup->node;
  sl_builder_add_name(builder, setup->name);
  builder->messages = sl_message_log_new();
  trade_spares(builder);
  builder->tree = sl_call_tree_new();
  builder->writer = sl_lane_writer_new(&builder->draft, builder->tree);
  builder->lane_span = SL_NO_SPAN;
  builder->thread = builder->source = SL_NONE;
  builder->teams = sl_team_log_new();
  builder->counters = sl_counter_log_new();
  builder->io = sl_io_log_new();
  builder->devices = sl_device_log_new();
  builder->open_transfers = sl_id_map_new();
  builder->heap_events = sl_heap_events_new();
  sl_stack_init(&builder->stack);
  return builder;
}

void sl_builder_free(SlBuilder *builder) {
  trade_spares(builder);
  sl_stack_clear(&builder->stack);
  g_array_unref(builder->heap_events);
  g_hash_table_unref(builder->open_transfers);
  sl_device_log_free(builder->devices);
  sl_io_log_free(builder->io);
  sl_counter_log_free(builder->counters);
  sl_team_log_free(builder->teams);
  sl_message_log_free(builder->messages);
  sl_lane_writer_free(builder->writer);
  sl_call_tree_free(builder->tree);
  sl_process_draft_clear(&builder->draft);
  g_free(builder);
}

SlProblems *sl_builder_problems(SlBuilder *builder) {
  return builder->setup.problems;
}

void sl_builder_report(SlBuilder *builder, const SlProblemKind *kind, guint64 count) {
  SlProblems *problems = builder->setup.problems;
  if (sl_problems_count(problems, kind->name))
    sl_problems_add(problems, kind, count);
  else
    sl_problems_add_detailed(problems, kind, count, _("process %u"), builder->setup.number);
}

void sl_builder_count_events(SlBuilder *builder, guint64 count) {
  builder->draft.facts.n_events += count;
}

SlTicks sl_builder_advance(SlBuilder *builder, SlTicks time) {
  if (time < builder->lane_span.to) {
    sl_builder_report(builder, &time_backwards, 1);
    time = builder->lane_span.to;
  }
  builder->lane_span = (SlRange){MIN(builder->lane_span.from, time), time};
  builder->stack.sample_end = MIN(builder->stack.sample_end, time);
  return time;
}

void sl_builder_note(SlBuilder *builder, SlTicks time) {
  sl_builder_advance(builder, time);
}

void sl_builder_add_record(SlBuilder *builder, SlRecordTable table, gconstpointer record) {
  g_array_append_vals(builder->draft.tables[table], record, 1);
}

void sl_builder_take_table(SlBuilder *builder, SlRecordTable table, GArray **records) {
  g_array_unref(builder->draft.tables[table]);
  builder->draft.tables[table] = g_steal_pointer(records);
}

static void end_lane(SlBuilder *builder) {
  if (builder->thread != SL_NONE) {
    sl_teams_end_thread(builder);
    sl_stack_end_lane(builder);
    sl_lane_writer_end_lane(builder->writer);
    SlStoredThread *thread = SL_RECORD(builder, SlStoredThread, threads, SL_TABLE(builder, threads)->len - 1);
    thread->n_lanes++;
    thread->span = sl_span_union(thread->span, builder->lane_span);
  }
  builder->draft.facts.span = sl_span_union(builder->draft.facts.span, builder->lane_span);
  builder->lane_span = SL_NO_SPAN;
}

void sl_builder_end_location(SlBuilder *builder) {
  end_lane(builder);
  sl_messages_end_thread(builder);
  sl_counters_end_location(builder);
  sl_io_end_thread(builder);
  g_hash_table_remove_all(builder->open_transfers);
  builder->thread = builder->source = SL_NONE;
}

void sl_builder_begin_thread(SlBuilder *builder, guint32 number, const char *name, SlThreadKind kind,
                             guint32 device) {
  sl_builder_end_location(builder);
  SlStoredThread thread = {
      SL_NO_SPAN, number, kind, device, sl_builder_add_name(builder, name), SL_TABLE(builder, lanes)->len};
  g_array_append_val(SL_TABLE(builder, threads), thread);
  builder->thread = number;
  builder->draft.facts.n_locations++;
}

void sl_builder_begin_lane(SlBuilder *builder) {
  end_lane(builder);
}

void sl_builder_begin_counter_source(SlBuilder *builder, guint32 name) {
  sl_builder_end_location(builder);
  builder->source = name;
  builder->draft.facts.n_locations++;
}

static int compare_threads(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlStoredThread *)a)->number, ((const SlStoredThread *)b)->number);
}

gboolean sl_builder_is_too_deep(const SlBuilder *builder) {
  return builder->is_too_deep;
}

SlProcessStore *sl_builder_finish(SlBuilder *builder) {
  sl_builder_end_location(builder);
  SlRange span = builder->draft.facts.span;
  if (span.from > span.to)
    return NULL;
  sl_messages_finish(builder);
  sl_memory_finish(builder);
  sl_io_finish(builder);
  sl_devices_finish(builder);
  g_array_sort(SL_TABLE(builder, threads), compare_threads);
  g_array_append_vals(SL_TABLE(builder, paths), sl_call_tree_paths(builder->tree),
                      sl_call_tree_size(builder->tree));
  return sl_process_draft_seal(&builder->draft);
}

/* Holds the columns and their summaries against a plain list of the same seeded calls. */
#include "store/trace/packing/columns.h"
#include "tests/support/traces.h"

enum { N_REGIONS = 5, MOST_DEPTH = 6, N_CALLS = 3 * SL_PAGE_SIZE, N_PROBES = 60 };

typedef struct {
  SlRange extent;
  guint32 path, depth;
} Call;

typedef struct {
  GRand *random;
  GArray *calls;
  SlCallTree *tree;
  SlBuilder *builder;
  SlTicks now, tick;
} Run;

/* Some steps take no time, and a few overflow a block's 32-bit offsets. */
static SlTicks advance(Run *run) {
  int dice = g_rand_int_range(run->random, 0, 500);
  run->now +=
      dice == 0 ? (SlTicks)G_MAXUINT32 + g_rand_int_range(run->random, -50, 50) : dice % 7 * run->tick;
  return run->now;
}

static void make_call(Run *run, guint32 parent, guint32 depth, guint n_children) {
  guint32 region = (guint32)g_rand_int_range(run->random, 0, N_REGIONS);
  Call call = {{advance(run)}, sl_call_tree_child(run->tree, parent, region), depth};
  sl_builder_enter(run->builder, call.extent.from, region);
  for (guint i = 0; i < n_children && depth < MOST_DEPTH; i++)
    make_call(run, call.path, depth + 1, (guint)g_rand_int_range(run->random, 0, 3));
  call.extent.to = advance(run);
  sl_builder_leave(run->builder, call.extent.to, region);
  g_array_append_val(run->calls, call);
}

static void make_calls(SlBuilder *builder, guint index, guint worker, gpointer data) {
  Run *run = data;
  run->builder = builder;
  sl_builder_begin_thread(builder, 0, "", SL_THREAD_CPU, SL_NONE);
  while (run->calls->len < N_CALLS)
    make_call(run, SL_ROOT_PATH, 1, (guint)g_rand_int_range(run->random, 0, 1500));
}

/* The trace's path ids equal those of `calls`, as both count paths in the order of their first enter. */
static SlTrace *make_trace(GRand *random, GArray *calls, SlTicks tick) {
  g_autoptr(SlImport) import = sl_import_new("lanes", NULL);
  sl_definitions_set_clock(sl_import_definitions(import), "test", 1);
  for (int i = 0; i < N_REGIONS; i++)
    sl_definitions_add_region(sl_import_definitions(import), &(SlRegion){(char[]){(char)('a' + i), '\0'}});
  sl_import_add_process(import, 0, "", SL_NONE);
  g_autoptr(SlCallTree) tree = sl_call_tree_new();
  Run run = {random, calls, tree, NULL, G_GINT64_CONSTANT(1700000000123456789), tick};
  g_assert_true(sl_import_read_processes(import, make_calls, &run, NULL));
  return sl_import_finish(import, NULL);
}

static SlTicks time_near_a_call(GRand *random, const GArray *calls) {
  return g_array_index(calls, Call, g_rand_int_range(random, 0, (int)calls->len)).extent.from +
         g_rand_int_range(random, -1, 2);
}

static void assert_profile(const SlTrace *trace, const GArray *calls, SlRange range) {
  g_autofree SlPathTotal *expected = g_new0(SlPathTotal, trace->n_paths),
                         *totals = g_new0(SlPathTotal, trace->n_paths);
  for (const Call *call = (const Call *)calls->data; call < (const Call *)calls->data + calls->len; call++) {
    SlTicks inside = sl_range_length(sl_range_intersect(call->extent, range));
    expected[call->path].ticks += inside;
    expected[trace->paths[call->path].parent].ticks -= inside;
    expected[call->path].visits += call->extent.from >= range.from && call->extent.from < range.to;
  }
  sl_lane_add_profile(trace->threads[0].lanes, range, totals);
  g_assert_cmpmem(totals + 1, (trace->n_paths - 1) * sizeof *totals, expected + 1,
                  (trace->n_paths - 1) * sizeof *totals);
}

static void assert_stack(const SlTrace *trace, const GArray *calls, SlTicks time) {
  const SlLane *lane = trace->threads[0].lanes;
  guint32 innermost = SL_ROOT_PATH;
  for (const Call *call = (const Call *)calls->data; call < (const Call *)calls->data + calls->len; call++) {
    if (time < call->extent.from || time >= call->extent.to)
      continue;
    SlRange extent = sl_lane_call_extent(lane, trace->paths, sl_lane_seek(lane, time + 1) - 1, call->depth);
    g_assert_cmpint(extent.from, ==, call->extent.from);
    g_assert_cmpint(extent.to, ==, call->extent.to);
    innermost = MAX(innermost, call->path);
  }
  g_assert_cmpuint(sl_lane_path_at(lane, time), ==, innermost);
}

static void assert_blocks_name_their_longest_path(const SlTrace *trace) {
  const SlLane *lane = trace->threads[0].lanes;
  guint64 count;
  const SlSummary *blocks = sl_lane_level(lane, 0, &count);
  for (guint64 i = 0; i + 1 < count; i += 7) {
    g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
    sl_lane_add_profile(lane, (SlRange){blocks[i].start, blocks[i + 1].start}, totals);
    for (guint32 path = 1; path < trace->n_paths; path++)
      g_assert_cmpint(totals[path].ticks, <=, totals[sl_lane_translate(lane, blocks[i].local_path)].ticks);
  }
}

static void assert_both_readers_agree(const SlLane *lane) {
  for (guint64 index = 0; index < lane->n_changes; index += 45) {
    SlChange changes[SL_BLOCK_SIZE];
    for (guint i = 0, count = sl_lane_read(lane, index, changes); i < count; i++) {
      g_assert_cmpint(sl_lane_block_start(lane, index) + changes[i].offset, ==,
                      sl_lane_time(lane, index + i));
      g_assert_cmpuint(changes[i].state, ==, sl_lane_state(lane, index + i));
    }
  }
}

static void test_seed(gconstpointer seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
  g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(Call));
  /* From plain blocks to the widest dense ones. */
  static const SlTicks ticks[] = {1, 13, 1001, 40000003};
  g_autoptr(SlTrace) trace = make_trace(random, calls, ticks[GPOINTER_TO_UINT(seed) - 1]);
  const SlLane *lane = trace->threads[0].lanes;
  g_assert_cmpuint(sl_lane_chapter(lane, 0).end, >, SL_PAGE_SIZE);
  assert_both_readers_agree(lane);
  assert_profile(trace, calls, (SlRange){G_MININT64, G_MAXINT64});
  assert_profile(trace, calls,
                 (SlRange){sl_lane_time(lane, SL_PAGE_SIZE), sl_lane_time(lane, (guint64)3 * SL_PAGE_SIZE)});
  for (int probe = 0; probe < N_PROBES; probe++) {
    SlTicks from = time_near_a_call(random, calls), to = time_near_a_call(random, calls);
    assert_profile(trace, calls, (SlRange){MIN(from, to), MAX(from, to)});
    assert_profile(trace, calls, (SlRange){from, from + probe});
    assert_stack(trace, calls, from);
  }
  assert_blocks_name_their_longest_path(trace);
}

/* Columns that rise, repeat their neighbour, stay the same, or are noise of any width. */
static void test_packed_records(void) {
  enum { N_COLUMNS = 6 };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (gsize count = 1; count < 5000; count += count / 2 + 1) {
    g_autofree guint32 *records = g_new(guint32, count * N_COLUMNS),
                       *unpacked = g_new(guint32, count * N_COLUMNS);
    for (gsize i = 0; i < count; i++) {
      guint32 noise = g_rand_int(random), time = G_MAXUINT32 - 1000 + (guint32)i * 50 + noise % 40;
      guint32 fields[N_COLUMNS] = {
          time, time + noise % 5 * 8, 7, noise >> i / 32 % 32, i % 9 ? (guint32)i : SL_NONE, noise};
      memcpy(&records[i * N_COLUMNS], fields, sizeof fields);
    }
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(guint64));
    SlByteSink sink = {words};
    sl_columns_pack(records, count, sizeof(guint32[N_COLUMNS]), &sink);
    gsize size = sink.size;
    sl_sink_close(&sink);
    const guint8 *start = (const guint8 *)words->data;
    g_assert_null(sl_columns_unpack(start, start + size - 1, unpacked, count, sizeof(guint32[N_COLUMNS])));
    g_assert_true(sl_columns_unpack(start, start + size, unpacked, count, sizeof(guint32[N_COLUMNS])) ==
                  start + size);
    g_assert_cmpmem(unpacked, count * sizeof(guint32[N_COLUMNS]), records,
                    count * sizeof(guint32[N_COLUMNS]));
  }
}

static void nest_too_deep(SlBuilder *builder, guint index, guint worker, gpointer data) {
  sl_builder_begin_thread(builder, 0, "", SL_THREAD_CPU, SL_NONE);
  for (int depth = 0; depth <= SL_MOST_CALL_DEPTH; depth++)
    sl_builder_enter(builder, depth, 0);
}

static void test_depth_limit(void) {
  g_autoptr(SlImport) import = sl_import_new("deep", NULL);
  sl_definitions_add_region(sl_import_definitions(import), &(SlRegion){"descend"});
  sl_import_add_process(import, 0, "", SL_NONE);
  g_autoptr(GError) error = NULL;
  g_assert_false(sl_import_read_processes(import, nest_too_deep, NULL, &error));
  g_assert_cmpstr(error->message, ==, "deep: calls nest deeper than the limit of 10000.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (guint seed = 1; seed <= 4; seed++) {
    g_autofree char *path = g_strdup_printf("/lanes/seed-%u", seed);
    g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_seed);
  }
  g_test_add_func("/lanes/packed-records", test_packed_records);
  g_test_add_func("/lanes/depth-limit", test_depth_limit);
  return g_test_run();
}

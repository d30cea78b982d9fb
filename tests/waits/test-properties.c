/* Holds the analyses to each other on seeded random runs. */
#include "analysis/causes/critical-path.h"

#include "analysis/replay/replay.h"
#include "tests/support/tables.h"
#include "tests/waits/scripts.h"

static SlTicks saving(const SlTrace *trace, guint32 region, double factor) {
  g_autoptr(SlScenario) scenario =
      sl_scenario_of_remedy(trace, &(SlRemedy){.region = region, .factor = factor});
  g_autoptr(SlReplayModel) model = sl_replay_model_new(trace, scenario, NULL, NULL);
  g_autoptr(SlReplay) replay = sl_replay_new(model);
  g_assert_true(sl_replay_run(replay, trace->span, NULL, NULL));
  return sl_range_length(trace->span) - sl_replay_duration(replay, NULL);
}

static SlTicks time_on_path(const SlTrace *trace, const SlThread *thread, SlRange range) {
  const GArray *segments = sl_critical_path_get(trace, NULL, NULL)->segments;
  SlTicks ticks = 0;
  for (guint i = 0; i < segments->len; i++) {
    const SlPathSegment *segment = &g_array_index(segments, SlPathSegment, i);
    if (segment->thread == thread->index)
      ticks += sl_range_length(sl_range_intersect(segment->range, range));
  }
  return ticks;
}

/* Counts the pieces off the path and on it. */
static void shorten_each_piece(const SlTrace *trace, const SlThread *thread, guint counts[2]) {
  const SlLane *lane = thread->lanes;
  for (gsize i = 0; i + 1 < lane->n_changes; i++) {
    const SlRegion *region = sl_trace_path_region(trace, sl_lane_path(lane, i));
    if (!region || !g_str_has_prefix(region->name, "work"))
      continue;
    guint32 id = (guint32)(region - sl_definitions_region(trace->definitions, 0));
    SlRange range = {sl_lane_time(lane, i), sl_lane_time(lane, i + 1)};
    SlTicks on_path = time_on_path(trace, thread, range);
    counts[on_path > 0]++;
    if (on_path == 0) {
      g_assert_cmpint(saving(trace, id, 0), ==, 0);
    } else {
      g_assert_cmpint(on_path, ==, sl_range_length(range));
      g_assert_cmpint(saving(trace, id, 1 - 3.0 / (double)on_path), ==, 3);
    }
  }
}

static void test_only_work_on_the_critical_path_saves_time(void) {
  guint counts[2] = {0};
  for (guint32 seed = 1; seed <= 20; seed++) {
    g_autoptr(SlTrace) trace = test_random_pieces(seed, 2 + seed % 5, 12);
    for (guint32 i = 0; i < trace->n_threads; i++)
      shorten_each_piece(trace, &trace->threads[i], counts);
  }
  g_assert_cmpuint(counts[0], >, 500);
  g_assert_cmpuint(counts[1], >=, 200);
}

/* One rank runs 2,000 regions of one tick each, and the other only three ticks of the first. */
static void test_a_delay_of_many_paths_adds_up(void) {
  g_autoptr(GString) script = g_string_new("thread 0.0;");
  for (int i = 0; i < 2000; i++)
    g_string_append_printf(script, "%d enter f%dx; %d leave;", i, i, i + 1);
  g_string_append(script, SEND(2000, "1", 2001) "thread 1.0;" CALL(0, "f0x", 3) RECEIVE(3, "0", 2001));
  g_autoptr(SlTrace) trace = test_script_trace(script->str);
  g_autoptr(SlTable) table = test_view_table(trace, "causes --by location");
  g_assert_cmpuint(sl_table_n_rows(table), ==, 1999);
  for (guint row = 0; row < 1999; row++)
    g_assert_cmpfloat_with_epsilon(test_table_number(table, row, "total_s"), 1997.0 / 1999, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/properties/only-work-on-the-critical-path-saves-time",
                  test_only_work_on_the_critical_path_saves_time);
  g_test_add_func("/properties/a-delay-of-many-paths-adds-up", test_a_delay_of_many_paths_adds_up);
  return g_test_run();
}

/* Takes the records out of real traces, and holds what is then inferred against what they had told. */
#include "analysis/waits/waits.h"
#include "tests/support/waits.h"
#include "tests/waits/scripts.h"

/* In seconds. */
typedef struct {
  double recorded, found, same_partner, inferred, invented;
} Score;

static gboolean needs_records(const SlWait *wait) {
  return !wait->is_inferred && !sl_pattern_is_idleness(wait->pattern) &&
         wait->pattern != SL_PATTERN_WAIT_AT_FINALIZE;
}

static void add_trace(Score *score, const char *name) {
  g_autoptr(SlTrace) whole = test_open_trace(name), bare = test_calls_only(whole);
  const SlWaits *known = sl_waits_get(whole, NULL, NULL), *guessed = sl_waits_get(bare, NULL, NULL);
  Score own = {0};
  for (const SlWait *wait = NULL; (wait = test_next_wait(known, wait));) {
    SlWaitRun run = sl_waits_overlapping(guessed, &bare->threads[wait->thread], wait->range);
    own.recorded += needs_records(wait) ? sl_trace_seconds(whole, sl_range_length(wait->range)) : 0;
    for (const SlWait *guess = run.first; needs_records(wait) && guess != run.end; guess++) {
      double seconds =
          sl_trace_seconds(whole, sl_range_length(sl_range_intersect(wait->range, guess->range)));
      own.found += seconds;
      own.same_partner += guess->partner_thread == wait->partner_thread ? seconds : 0;
    }
  }
  for (const SlWait *guess = NULL; (guess = test_next_wait(guessed, guess));) {
    SlTicks length = guess->is_inferred ? sl_range_length(guess->range) : 0;
    own.inferred += sl_trace_seconds(whole, length);
    own.invented += sl_trace_seconds(
        whole,
        length ? length - sl_waits_time_within(known, &whole->threads[guess->thread], guess->range) : 0);
  }
  g_test_message("%s: %.3f s recorded, %.1f %% found, %.1f %% with the same partner, %.1f %% invented",
                 strrchr(name, '/') ? strrchr(name, '/') + 1 : name, own.recorded,
                 100 * own.found / own.recorded, 100 * own.same_partner / own.recorded,
                 100 * own.invented / own.inferred);
  *score = (Score){score->recorded + own.recorded, score->found + own.found,
                   score->same_partner + own.same_partner, score->inferred + own.inferred,
                   score->invented + own.invented};
}

static void assert_score(const Score *score, double least_found, double most_invented) {
  g_test_message("all: %.1f %% found, %.1f %% with the same partner, %.1f %% invented",
                 100 * score->found / score->recorded, 100 * score->same_partner / score->recorded,
                 100 * score->invented / score->inferred);
  g_assert_cmpfloat(score->found / score->recorded, >=, least_found);
  g_assert_cmpfloat(score->invented / score->inferred, <=, most_invented);
}

static void test_own_traces(void) {
  Score score = {0};
  for (const char *const *name = test_recorded_traces; *name; name++)
    add_trace(&score, *name);
  assert_score(&score, 0.9, 0.1);
}

/* The traces in a folder beside the project, where there is one. */
static void test_folder(gconstpointer name) {
  g_autofree char *folder = g_canonicalize_filename(name, g_test_get_dir(G_TEST_DIST));
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  Score score = {0};
  for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
    g_autofree char *anchor = g_build_filename(folder, entry, "traces.otf2", NULL),
                    *archive = g_path_get_dirname(anchor);
    if (g_file_test(anchor, G_FILE_TEST_EXISTS))
      add_trace(&score, archive);
  }
  if (entries)
    assert_score(&score, 0.9, 0.1);
  else
    g_test_skip("The reference traces are not there.");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/inference/own-traces", test_own_traces);
  g_test_add_data_func("/inference/faults", "../shared/traces/faults", test_folder);
  g_test_add_data_func("/inference/published", "../shared/traces/public/otf2", test_folder);
  return g_test_run();
}

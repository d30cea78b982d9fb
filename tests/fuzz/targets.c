#include "tests/fuzz/targets.h"

#include "analysis/variables/inventory.h"
#include "analysis/waits/waits.h"
#include "importers/csv/writing/writer.h"
#include "importers/open.h"
#include "store/cache/checks.h"
#include "tests/fuzz/index-seal.h"

#include <stdio.h>

const FuzzTarget fuzz_targets[] = {
    {"csv", "table.csv",
     "formats/slackline-1.csv formats/pipit.csv formats/nsys-mpi.csv formats/nvprof.csv formats/rocprof.csv "
     "formats/nsys/run_cuda_gpu_trace.csv formats/rocprofv3/900_memory_copy_trace.csv formats/threads.csv "
     "small/spreadsheet.csv small/orphan-leave.csv small/markup-in-names.csv"},
    {"paraver", "run.prv", "formats/paraver/run.prv", "formats/paraver/run.pcf formats/paraver/run.row"},
    {"paraver-labels", "run.pcf", "formats/paraver/run.pcf", "formats/paraver/run.prv"},
    {"chrome", "trace.json",
     "formats/chrome-ranks/rank-0.json formats/chrome-rocprof.json formats/chrome-device-waits.json"},
    {"rocprofv3", "results.json", "formats/rocprofv3-results.json"},
    {"remora-cpu", "cpu_n02.txt", "formats/remora/CPU/cpu_n02.txt", "formats/slackline-1.csv"},
    {"remora-table", "numa_stats_n02.txt", "formats/remora/NUMA/numa_stats_n02.txt"},
    {"remora-gpu", "gpu_n02_0.txt", "formats/remora/GPU/gpu_n02_0.txt", "formats/remora/CPU/cpu_n02.txt"},
    {"memory", "memory", "formats/memory/samples.csv formats/memory/partitions.csv dhat/dhat.out.json"},
    {"memory-attached", "memory",
     "formats/memory/samples.csv formats/memory/objects.csv formats/memory/partitions.csv "
     "formats/memory/blame.csv",
     "formats/slackline-1.csv formats/memory/samples.csv"},
    {"perf", "perf.txt", "formats/perf/stacks.txt formats/perf/events.txt formats/perf/memory.txt"},
    {"perf-attached", "perf.txt", "formats/perf/stacks.txt formats/perf/memory.txt",
     "formats/perf/calls.csv"},
    {"hpctoolkit-meta", "meta.db", "formats/hpctoolkit/meta.db",
     "formats/hpctoolkit/profile.db formats/hpctoolkit/trace.db"},
    {"hpctoolkit-profile", "profile.db", "formats/hpctoolkit/profile.db",
     "formats/hpctoolkit/meta.db formats/hpctoolkit/trace.db"},
    {"hpctoolkit-trace", "trace.db", "formats/hpctoolkit/trace.db",
     "formats/hpctoolkit/meta.db formats/hpctoolkit/profile.db"},
    {"otf2-calls", "traces/0.evt", "heap/traces/0.evt heap/traces/1.evt",
     "heap/traces.otf2 heap/traces.def heap/traces/0.def", "traces.otf2"},
    {"otf2-windows", "traces/0.evt", "onesided/traces/0.evt",
     "onesided/traces.otf2 onesided/traces.def onesided/traces/0.def onesided/traces/1.def "
     "onesided/traces/1.evt",
     "traces.otf2"},
    {"otf2-threads", "traces/0.evt", "threads/traces/0.evt",
     "threads/traces.otf2 threads/traces.def threads/traces/0.def", "traces.otf2"},
    {"index", "run.slx", "onesided-version-1.slx rma-lock-version-2.slx threads-version-3.slx"},
    {NULL},
};

/* Replacing or truncating a file would wait for the disk. */
static void save(const char *path, gconstpointer bytes, gsize size) {
  remove(path);
  FILE *file = fopen(path, "wb");
  g_assert_nonnull(file);
  g_assert_cmpuint(fwrite(bytes, 1, size, file), ==, size);
  g_assert_cmpint(fclose(file), ==, 0);
}

static GStrv companions_of(const FuzzTarget *target) {
  return g_strsplit(target->companions ? target->companions : "", " ", -1);
}

static char *copy_path(const FuzzTarget *target, const char *folder, const char *companion) {
  return g_build_filename(folder, (target->anchor ? strchr(companion, '/') : strrchr(companion, '/')) + 1,
                          NULL);
}

void fuzz_prepare(const FuzzTarget *target, const char *traces, const char *folder) {
  g_auto(GStrv) companions = companions_of(target);
  for (char **companion = companions; *companion; companion++) {
    g_autofree char *from = g_build_filename(traces, *companion, NULL),
                    *to = copy_path(target, folder, *companion);
    g_autofree char *text = NULL, *parent = g_path_get_dirname(to);
    g_assert_cmpint(g_mkdir_with_parents(parent, 0700), ==, 0);
    gsize size;
    g_assert_true(g_file_get_contents(from, &text, &size, NULL));
    save(to, text, size);
  }
}

static void check_lanes(const SlTrace *trace, const SlThread *thread) {
  SlRange span = thread->kind == SL_THREAD_LABELS ? SL_ALL_TIME : trace->span;
  for (const SlLane *lane = thread->lanes; lane < thread->lanes + thread->n_lanes; lane++)
    for (guint64 i = 0; i < lane->n_changes; i++) {
      g_assert_cmpint(sl_lane_time(lane, i), >=, i ? sl_lane_time(lane, i - 1) : span.from);
      g_assert_cmpint(sl_lane_time(lane, i), <=, span.to);
      g_assert_cmpuint(sl_lane_path(lane, i), <, i + 1 < lane->n_changes ? trace->n_paths : 1);
    }
}

static gboolean check_text(const char *text, gpointer none, GError **error) {
  g_assert_true(g_utf8_validate(text, -1, NULL));
  return TRUE;
}

gboolean fuzz_run(const FuzzTarget *target, const char *folder, const guint8 *bytes, gsize size) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_ptr_array_add(paths, g_build_filename(folder, target->file, NULL));
  g_autofree guint8 *copy = g_memdup2(bytes, size);
  if (g_str_has_suffix(target->file, ".slx"))
    fuzz_seal_index(copy, size);
  save(paths->pdata[0], copy ? copy : bytes, size);
  g_auto(GStrv) companions = companions_of(target);
  for (char **companion = companions; *companion; companion++)
    g_ptr_array_add(paths, copy_path(target, folder, *companion));
  if (target->anchor) {
    g_ptr_array_set_size(paths, 0);
    g_ptr_array_add(paths, g_build_filename(folder, target->anchor, NULL));
  }

  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace =
      sl_open_trace((const char *const *)paths->pdata, &(SlOpenSettings){.skips_cache = TRUE}, NULL, &error);
  g_assert_true(trace ? !error : error && *error->message && g_utf8_validate(error->message, -1, NULL));
  if (!trace)
    return FALSE;
  /* What an importer makes must open again as an index file. Attached files are never part of one. */
  SlTraceParts parts = sl_trace_parts(trace);
  g_assert_true(trace->processes->store->base || sl_check_trace_parts(&parts, NULL));
  for (guint32 i = 0; i < trace->n_threads; i++)
    check_lanes(trace, &trace->threads[i]);
  for (guint i = 0; i < sl_problems_length(trace->problems); i++) {
    const GPtrArray *details = sl_problems_at(trace->problems, i)->details;
    for (guint k = 0; details && k < details->len; k++)
      check_text(details->pdata[k], NULL, NULL);
  }
  sl_waits_get(trace, NULL, NULL);
  sl_inventory(trace, NULL, NULL);
  g_autoptr(SlProblems) left_out = sl_problems_new();
  sl_write_slackline_csv(trace, check_text, NULL, left_out, NULL, NULL);
  return TRUE;
}

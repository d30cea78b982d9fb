/* libotf2 is the oracle of the decoder: it reads the same files under an anchor of a future version. */
#include "importers/open.h"
#include "importers/otf2/archive.h"
#include "importers/otf2/chunk-reader.h"
#include "importers/otf2/decoder.h"
#include "store/cache/checks.h"
#include "tests/otf2/every-record.h"
#include "tests/support/archives.h"

#include <unistd.h>

enum { N_KINDS = 79, ANCHOR_MAJOR_VERSION = 9 };

static char *future_twin(const char *stem) {
  g_autofree char *folder = g_mkdtemp(g_build_filename(test_scratch(), "twin-XXXXXX", NULL));
  g_autofree char *anchor = g_strconcat(stem, ".otf2", NULL), *definitions = g_strconcat(stem, ".def", NULL);
  char *twin = g_build_filename(folder, "twin", NULL);
  g_autofree char *twin_definitions = g_strconcat(twin, ".def", NULL), *bytes = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(anchor, &bytes, &size, NULL));
  if (size > ANCHOR_MAJOR_VERSION)
    bytes[ANCHOR_MAJOR_VERSION] = 99;
  test_write_file(folder, "twin.otf2", bytes, size);
  g_assert_cmpint(symlink(stem, twin), ==, 0);
  g_assert_cmpint(symlink(definitions, twin_definitions), ==, 0);
  return twin;
}

/* NULL if it is refused. */
static SlTrace *open_stem(const char *stem, gboolean is_decoded) {
  g_autoptr(SlImport) import = sl_import_new("", NULL);
  g_autoptr(SlOtf2Archive) archive = sl_otf2_archive_read(stem, import, NULL);
  g_assert_true(!archive || archive->is_decodable == is_decoded);
  g_autofree char *anchor = g_strconcat(stem, ".otf2", NULL);
  return sl_open_trace((const char *[]){anchor, NULL}, &(SlOpenSettings){.skips_cache = TRUE}, NULL, NULL);
}

static void assert_same_problems(const SlProblems *ours, const SlProblems *theirs) {
  g_assert_cmpuint(sl_problems_length(ours), ==, sl_problems_length(theirs));
  for (guint i = 0; i < sl_problems_length(ours); i++) {
    const SlProblem *a = sl_problems_at(ours, i), *b = sl_problems_at(theirs, i);
    g_assert_cmpstr(a->kind.name, ==, b->kind.name);
    g_assert_cmpuint(a->count, ==, b->count);
    g_assert_cmpuint(a->details->len, ==, b->details->len);
    for (guint k = 0; k < a->details->len; k++)
      g_assert_cmpstr(a->details->pdata[k], ==, b->details->pdata[k]);
  }
}

static void assert_same_records(const SlProcessStore *ours, const SlProcessStore *theirs) {
  g_assert_cmpmem(&ours->facts, sizeof ours->facts, &theirs->facts, sizeof theirs->facts);
#define COMPARE(a, b, name) \
  g_assert_cmpmem((a).name, (a).n_##name * sizeof *(a).name, (b).name, (b).n_##name * sizeof *(b).name);
#define COMPARE_RECORDS(Type, name) COMPARE(ours->records, theirs->records, name)
#define COMPARE_LAYOUT(Type, name) COMPARE(*ours, *theirs, name)
  SL_RECORD_TABLES(COMPARE_RECORDS)
}

static void assert_same_store(const SlProcessStore *ours, const SlProcessStore *theirs) {
  assert_same_records(ours, theirs);
  SL_LAYOUT_TABLES(COMPARE_LAYOUT)
  for (gsize page = 0; page < ours->n_page_blobs; page++) {
    gsize our_size, their_size;
    gconstpointer a = sl_spool_blob(ours->spool, ours->page_blobs[page], &our_size),
                  b = sl_spool_blob(theirs->spool, theirs->page_blobs[page], &their_size);
    g_assert_cmpmem(a, our_size, b, their_size);
  }
}

static void assert_same_lane(const SlTrace *trace, const SlLane *ours, const SlLane *theirs) {
  g_assert_cmpuint(ours->n_changes, ==, theirs->n_changes);
  for (guint64 i = 0; i < ours->n_changes; i += SL_BLOCK_SIZE) {
    SlChange a[SL_BLOCK_SIZE], b[SL_BLOCK_SIZE];
    guint count = sl_lane_read(ours, i, a);
    g_assert_cmpuint(sl_lane_read(theirs, i, b), ==, count);
    g_assert_cmpmem(a, count * sizeof *a, b, count * sizeof *b);
    g_assert_cmpuint(sl_lane_state(theirs, i + count - 1), ==, a[count - 1].state);
  }
  g_autofree SlPathTotal *a = g_new0(SlPathTotal, trace->n_paths), *b = g_new0(SlPathTotal, trace->n_paths);
  sl_lane_add_profile(ours, (SlRange){G_MININT64, G_MAXINT64}, a);
  sl_lane_add_profile(theirs, (SlRange){G_MININT64, G_MAXINT64}, b);
  g_assert_cmpmem(a, trace->n_paths * sizeof *a, b, trace->n_paths * sizeof *b);
}

/* Only pages and tallies may be stored in another way. */
static void assert_same_in_parallel(const char *stem, const SlTrace *serial) {
  if (serial->n_locations == serial->n_processes)
    return;
  g_setenv("SLACKLINE_THREADS", "64", TRUE);
  g_autoptr(SlTrace) parallel = open_stem(stem, TRUE);
  g_setenv("SLACKLINE_THREADS", "1", TRUE);
  assert_same_problems(serial->problems, parallel->problems);
  for (guint32 i = 0; i < serial->n_processes; i++) {
    const SlProcessStore *ours = serial->processes[i].store, *theirs = parallel->processes[i].store;
    assert_same_records(ours, theirs);
    COMPARE(*ours, *theirs, threads)
    COMPARE(*ours, *theirs, names)
    COMPARE(*ours, *theirs, paths)
    COMPARE(*ours, *theirs, summaries)
    g_assert_true(sl_check_layout(theirs, parallel->definitions));
  }
  for (guint32 i = 0; i < serial->n_threads; i++)
    assert_same_lane(serial, serial->threads[i].lanes, parallel->threads[i].lanes);
}

/* FALSE if both ways refuse it. */
static gboolean assert_same_both_ways(const char *stem) {
  g_test_message("%s", stem);
  g_autofree char *twin = future_twin(stem);
  g_autoptr(SlTrace) ours = open_stem(stem, TRUE), theirs = open_stem(twin, FALSE);
  g_assert_true(!ours == !theirs);
  if (!ours)
    return FALSE;
  assert_same_problems(ours->problems, theirs->problems);
  g_assert_cmpuint(ours->n_processes, ==, theirs->n_processes);
  for (guint32 i = 0; i < ours->n_processes; i++)
    assert_same_store(ours->processes[i].store, theirs->processes[i].store);
  assert_same_in_parallel(stem, ours);
  return TRUE;
}

static guint compare_archives_below(const char *folder) {
  guint count = 0;
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_canonicalize_filename(name, folder);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
      count += compare_archives_below(path);
    } else if (g_str_has_suffix(path, ".otf2")) {
      *strrchr(path, '.') = '\0';
      count += assert_same_both_ways(path);
    }
  }
  return count;
}

static void test_archives(gconstpointer below_source) {
  g_autofree char *source = g_canonicalize_filename(g_test_get_dir(G_TEST_DIST), NULL);
  g_autofree char *folder = g_canonicalize_filename(below_source, source);
  if (g_file_test(folder, G_FILE_TEST_IS_DIR))
    g_assert_cmpuint(compare_archives_below(folder), >=, 20);
  else
    g_test_skip("These traces are not here");
}

static void test_every_kind(void) {
  enum { N_ROUNDS = 200 };
  g_autoptr(SlTrace) trace = test_every_record(1, N_ROUNDS, 0);
  g_assert_cmpuint(trace->n_events, ==, (guint64)4 * N_ROUNDS * (N_KINDS + 2));
  g_autoptr(GBytes) events = test_read_file(test_scratch(), "run/0.evt");
  g_assert_cmpuint(g_bytes_get_size(events), >, OTF2_CHUNK_SIZE_MIN);
  g_autofree char *stem = g_build_filename(test_scratch(), "run", NULL);
  g_assert_true(assert_same_both_ways(stem));
  for (int distance = -40; distance < 60; distance += 9) {
    test_write_file(test_scratch(), "run/0.evt", g_bytes_get_data(events, NULL),
                    OTF2_CHUNK_SIZE_MIN + distance);
    g_assert_true(assert_same_both_ways(stem));
  }
}

static void test_every_kind_on_many_threads(void) {
  g_autoptr(SlTrace) serial = test_every_record(3, 40, 6);
  g_assert_cmpuint(serial->processes[1].n_threads, ==, 7);
  g_autofree char *stem = g_build_filename(test_scratch(), "run", NULL);
  assert_same_in_parallel(stem, serial);
}

static OTF2_CallbackCode cut_file(SL_OTF2_EVENT) {
  g_assert_cmpint(position > 1 ? 0 : truncate(data, 0), ==, 0);
  return OTF2_CALLBACK_SUCCESS;
}

static gboolean go_on(guint64 n_read, gpointer owner) {
  return TRUE;
}

static void test_file_shrinks_meanwhile(void) {
  sl_trace_unref(test_every_record(1, 200, 0));
  g_autofree char *path = g_build_filename(test_scratch(), "run/0.evt", NULL);
  g_autoptr(GBytes) events = test_read_file(path, NULL);
  guint64 last_of_first_chunk;
  memcpy(&last_of_first_chunk, (const char *)g_bytes_get_data(events, NULL) + 10, sizeof last_of_first_chunk);
  SlOtf2Order order = {0, G_MAXUINT64, &(SlOtf2Handlers){.Other = cut_file}, path, go_on};
  g_assert_cmpuint(sl_otf2_read_chunks(path, OTF2_CHUNK_SIZE_MIN, &(SlOtf2Corrections){0}, &order), ==,
                   last_of_first_chunk);
}

#define AT(time) 5, 0, 0, 0, 0, 0, 0, 1, (time)

/* What this machine's libotf2 cannot write: the other byte order, a new field and a new kind. */
static void test_foreign_writer(void) {
  // clang-format off
  static const guint8 events[] = {
      3, 0x23, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 4,
      AT(0), 6, 14, 1, 2, 0, OTF2_TYPE_UINT16, 1, 2, 1, 1, OTF2_TYPE_FLOAT, 0x3f, 0xc0, 0, 0, 0xee,
      12, 2, 1, 2,                                            /* Enters region 258. */
      AT(3), 33, 0xff, 0, 0, 0, 0, 0, 0, 0, 7, 0, 3, 1, 0, 0, 1, 9, /* A parameter, and a field more. */
      AT(5), 200, 2, 7, 7,
      AT(9), 13, 2, 1, 2,
      2, 1};
  // clang-format on
  TestArchive archive = test_archive_begin();
  archive.n_regions = 258;
  test_call(test_thread(&archive, 0, 0), 0, 1,
            test_region(&archive, "work", OTF2_REGION_ROLE_FUNCTION, OTF2_PARADIGM_COMPILER));
  test_attribute(&archive, "short", OTF2_TYPE_UINT16);
  test_attribute(&archive, "float", OTF2_TYPE_FLOAT);
  OTF2_GlobalDefWriter_WriteParameter(archive.definitions, 0, test_string(&archive, "size"),
                                      OTF2_PARAMETER_TYPE_INT64);
  sl_trace_unref(test_archive_open(&archive));
  test_write_file(test_scratch(), "run/0.evt", events, sizeof events);
  g_autoptr(SlTrace) trace = test_open_trace(test_scratch());
  test_assert_problems(trace, "unknown_record:1");
  g_assert_cmpint(trace->span.from, ==, 256);
  g_assert_cmpint(trace->span.to, ==, 265);
  const SlArgument *arguments = sl_process_records(&trace->processes[0])->arguments;
  g_assert_cmpuint(arguments[0].value.unsigned_integer, ==, 258);
  g_assert_cmpfloat(arguments[1].value.real, ==, 1.5);
  g_autofree char *stem = g_build_filename(test_scratch(), "run", NULL);
  g_assert_true(assert_same_both_ways(stem));
}

/* In a block of exactly its size, where AddressSanitizer sees any read past the end. */
static guint64 count_events(const guint8 *bytes, gsize size) {
  g_autofree guint8 *chunk = g_memdup2(bytes, size);
  SlOtf2Handlers handlers = {0};
  SlOtf2Corrections corrections = {0};
  g_autoptr(SlOtf2Decoder) decoder =
      sl_otf2_decoder_new(&(SlOtf2Order){0, G_MAXUINT64, &handlers}, &corrections);
  sl_otf2_decode_chunk(decoder, chunk, size);
  return sl_otf2_decoder_count(decoder);
}

static void test_cut_and_changed_chunks(void) {
  sl_trace_unref(test_every_record(2, 1, 0));
  gsize size;
  g_autofree guint8 *chunk = g_bytes_unref_to_data(test_read_file(test_scratch(), "run/0.evt"), &size);
  guint64 n_whole = 0;
  for (gsize cut = 0; cut < size; cut++) {
    guint64 count = count_events(chunk, cut);
    g_assert_true(count == n_whole || count == n_whole + 1);
    n_whole = count;
    guint8 original = chunk[cut];
    for (guint value = 0; value <= G_MAXUINT8; value += 51) {
      chunk[cut] = (guint8)value;
      g_assert_cmpuint(count_events(chunk, size), >=, n_whole);
    }
    chunk[cut] = original;
  }
  g_assert_cmpuint(n_whole, ==, N_KINDS + 2);
}

int main(int argc, char **argv) {
  /* Pages are numbered in the order in which the workers finish them. */
  g_setenv("SLACKLINE_THREADS", "1", TRUE);
  test_init_with_scratch(&argc, &argv);
  g_test_add_data_func("/otf2/decoder/own-archives", "tests/traces", test_archives);
  g_test_add_data_func("/otf2/decoder/shared-archives", "../shared/traces", test_archives);
  g_test_add_func("/otf2/decoder/every-kind", test_every_kind);
  g_test_add_func("/otf2/decoder/shrinking-file", test_file_shrinks_meanwhile);
  g_test_add_func("/otf2/decoder/many-threads", test_every_kind_on_many_threads);
  g_test_add_func("/otf2/decoder/foreign-writer", test_foreign_writer);
  g_test_add_func("/otf2/decoder/cut-and-changed-chunks", test_cut_and_changed_chunks);
  return g_test_run();
}

/* Index files in which one word is changed and the hashes are made right again. Each is refused, or goes
 * through every view. With `-m thorough`, many more are tried. */
#include "importers/csv/writing/writer.h"
#include "importers/open.h"
#include "importers/registry.h"
#include "sql/database.h"
#include "store/cache/index-file.h"
#include "store/trace/process-store.h"
#include "tests/fuzz/index-seal.h"
#include "tests/support/archives.h"
#include "tests/support/scratch.h"
#include "tests/support/traces.h"
#include "views/catalog.h"
#include "views/scene/scene.h"

#include <glib/gstdio.h>

enum { MUTANTS = 24, THOROUGH_MUTANTS = 300, LARGEST_RECORD = 80 };

static const char *const sources[] = {
    "small/relay",
    "onesided",
    "threads",
    "sampled",
    "formats/slackline-1.csv",
    "formats/chrome-ranks",
    "formats/nsys",
    "formats/paraver/run.prv",
    "formats/memory/samples.csv",
    "formats/memory/partitions.csv",
    "formats/memory/objects.csv",
    "dhat/dhat.out.json",
    "otf2/overlapped-io",
    "otf2/rma-lock",
    "otf2/untied-task",
};

static void add_stretch(GArray *stretches, const char *file, gconstpointer start, gsize size) {
  if (size >= sizeof(guint32))
    g_array_append_vals(stretches, &(SlExtent){(guint64)((const char *)start - file), size}, 1);
}

/* The tables of the first process, and some more. Each gets as many mutants, whatever its size. */
static GArray *list_stretches(const SlTrace *trace, gsize file_size) {
  const SlProcessStore *store = trace->processes->store;
  gsize count, size;
  const SlExtent *extents = sl_spool_extents(store->spool, &count);
  const char *file = (const char *)sl_spool_blob(store->spool, 0, &size) - extents->offset;
  GArray *stretches = g_array_new(FALSE, FALSE, sizeof(SlExtent));
#define ADD_RECORDS(Type, name) \
  add_stretch(stretches, file, store->records.name, store->records.n_##name * sizeof(Type));
#define ADD_LAYOUT(Type, name) add_stretch(stretches, file, store->name, store->n_##name * sizeof(Type));
  SL_RECORD_TABLES(ADD_RECORDS)
  SL_LAYOUT_TABLES(ADD_LAYOUT)
  add_stretch(stretches, file, file + extents[store->blob].offset, sizeof(SlProcessFacts));
  add_stretch(stretches, file, file + extents->offset, extents->size);
  /* The directory and the list of extents. */
  add_stretch(stretches, file, file + extents[count - 1].offset, file_size - extents[count - 1].offset);
  return stretches;
}

static void mutate(guint8 *stretch, gsize size, GRand *random) {
  guint8 *word =
      stretch + sizeof(guint32) * (gsize)g_rand_int_range(random, 0, (gint32)(size / sizeof(guint32)));
  guint32 old;
  memcpy(&old, word, sizeof old);
  const guint32 values[] = {0,          1,           old + 1,
                            old - 1,    old + 100,   old ^ 1U << g_rand_int_range(random, 0, 32),
                            G_MAXINT32, SL_NONE - 1, SL_NONE};
  memcpy(word, &values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))], sizeof old);
}

static gboolean discard_text(const char *text, gpointer none, GError **error) {
  g_assert_true(g_utf8_validate(text, -1, NULL));
  return TRUE;
}

static void use_in_every_way(const SlTrace *trace) {
  g_autoptr(SlFilter) filter = sl_filter_new(trace);
  SlRequest request = {.trace = trace, .filter = filter, .focus = SL_NOWHERE};
  for (const SlView *const *view = sl_views(); *view; view++)
    if ((*view)->tabulate && !(*view)->compares_runs) {
      g_autoptr(SlTable) table = (*view)->tabulate(&request, NULL);
    }
  g_autoptr(SlScene) scene = sl_scene_new(NULL);
  sl_view_find("timeline")->draw(&request, scene, NULL);
  g_autoptr(SlSql) database = sl_sql_new(&(SlSqlSource){trace, filter}, 0);
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++) {
    g_autofree char *query = g_strconcat("SELECT count(*) FROM ", (*table)->name, NULL);
    g_autoptr(SlTable) rows = sl_sql_query(database, query, NULL);
  }
  g_autoptr(SlProblems) left_out = sl_problems_new();
  sl_write_slackline_csv(trace, discard_text, NULL, left_out, NULL, NULL);
}

/* Takes `forged`. TRUE if it opened. */
static gboolean try_forgery(guint8 *forged, gsize size) {
  g_autofree char *path = g_build_filename(test_scratch(), "forged", NULL);
  fuzz_seal_index(forged, size);
  g_unlink(path);
  test_write_file(path, NULL, forged, size);
  g_free(forged);
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTrace) trace = sl_index_file_open(path, NULL, SL_INDEX_FOREIGN, "forged", NULL, &error);
  g_assert_true(trace ? !error : strstr(error->message, "damaged") != NULL);
  if (trace)
    use_in_every_way(trace);
  return trace != NULL;
}

/* The checks let "unknown" pass in many fields, so the readers must expect it in each of them. */
static void try_unknown_values(const guint8 *bytes, gsize size, const SlExtent *stretch) {
  for (gsize at = 0; at + sizeof(guint32) <= MIN(stretch->size, LARGEST_RECORD); at += sizeof(guint32)) {
    guint8 *forged = g_memdup2(bytes, size);
    memcpy(forged + stretch->offset + at, &(guint32){SL_NONE}, sizeof(guint32));
    try_forgery(forged, size);
    if (at % sizeof(SlTicks) == 0) {
      forged = g_memdup2(bytes, size);
      memcpy(forged + stretch->offset + at, &(SlTicks){SL_NO_TIME}, sizeof(SlTicks));
      try_forgery(forged, size);
    }
  }
}

/* As a shard has them: only then does a mutant change a single field of a record. */
static void index_with_plain_records(const char *const *paths, const char *output) {
  g_autoptr(SlIndexWriter) writer = sl_index_writer_new(output, NULL);
  g_autoptr(SlImport) import = sl_import_new("plain", NULL);
  sl_import_set_spool(import, sl_index_writer_spool(writer));
  sl_import_keep_records_plain(import);
  g_assert_true(sl_importer_for(paths, NULL)->read(paths, NULL, import, NULL));
  g_autoptr(SlTrace) trace = sl_import_finish(import, NULL);
  g_assert_true(sl_index_writer_commit(writer, trace, NULL, SL_INDEX_DISPOSABLE, NULL));
}

static void test_packed_records(void) {
  g_autofree char *path = test_trace_path("onesided"),
                  *index = g_build_filename(test_scratch(), "sound", NULL);
  sl_trace_unref(sl_index_trace((const char *[]){path, NULL}, NULL, index, NULL, NULL));
  g_autoptr(SlTrace) sound = test_open_trace(index);
  const SlProcessStore *store = sound->processes->store;
  gsize count, size;
  gsize offset = sl_spool_extents(store->spool, &count)[store->blob].offset +
                 (gsize)((const char *)store->packed_records -
                         (const char *)sl_spool_blob(store->spool, store->blob, &size));
  g_autoptr(GBytes) file = test_read_file(index, NULL);
  const guint8 *bytes = g_bytes_get_data(file, &size);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint n_opened = 0;
  for (guint i = 0; i < MUTANTS; i++) {
    guint8 *forged = g_memdup2(bytes, size);
    mutate(forged + offset, store->n_packed_records * sizeof(guint64), random);
    n_opened += (guint)try_forgery(forged, size);
  }
  g_assert_cmpuint(n_opened, >, 0);
  g_assert_cmpuint(n_opened, <, MUTANTS);
}

static void test_forgeries(gconstpointer source) {
  g_autofree char *path = test_trace_path(source), *index = g_build_filename(test_scratch(), "sound", NULL);
  index_with_plain_records((const char *[]){path, NULL}, index);
  g_autoptr(SlTrace) sound = test_open_trace(index);
  g_autoptr(GBytes) file = test_read_file(index, NULL);
  gsize size;
  const guint8 *bytes = g_bytes_get_data(file, &size);
  g_autoptr(GArray) stretches = list_stretches(sound, size);
  for (guint i = 0; g_test_thorough() && i < stretches->len; i++)
    try_unknown_values(bytes, size, &g_array_index(stretches, SlExtent, i));
  g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 1);
  guint count = g_test_thorough() ? THOROUGH_MUTANTS : MUTANTS, n_opened = 0;
  for (guint i = 0; i < count; i++) {
    guint8 *forged = g_memdup2(bytes, size);
    const SlExtent *stretch = &g_array_index(stretches, SlExtent, i % stretches->len);
    mutate(forged + stretch->offset, stretch->size, random);
    n_opened += (guint)try_forgery(forged, size);
  }
  g_test_message("%u of %u opened", n_opened, count);
  g_assert_cmpuint(n_opened, >, 0);
  g_assert_cmpuint(n_opened, <, count);
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
    g_autofree char *name = g_strconcat("/forged/", sources[i], NULL);
    g_test_add_data_func(name, sources[i], test_forgeries);
  }
  g_test_add_func("/forged/packed-records", test_packed_records);
  return g_test_run();
}

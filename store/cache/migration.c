#include "store/cache/migration.h"

#include "store/trace/building/lane-writer.h"

/* A process's blob has its facts, the count of each table, and the tables. These follow those of records. */
enum { THREADS, LANES, PATHS, SUMMARIES, TALLIES, TALLY_ENDS, PAGE_BLOBS, NAMES, N_LAYOUT_TABLES };

typedef struct {
  guint64 n_changes;
  SlTicks end;
  guint64 first_page, first_summary, first_tally;
} Lane;

typedef struct {
  SlSpool *spool;
  const SlProcessFacts *facts;
  const guint64 *counts; /* Both begin at THREADS. */
  const gconstpointer *tables;
} Process;

static guint count_record_tables(guint64 version) {
  return (version == 1 ? SL_TABLE_launches : SL_TABLE_argument_lists) + 1;
}

guint sl_unpacked_item_sizes(guint64 version, guint64 sizes[SL_N_TABLES]) {
  static const guint64 layout[] = {sizeof(SlStoredThread), sizeof(Lane),    sizeof(SlPath),
                                   sizeof(SlSummary),      sizeof(SlTally), sizeof(guint64),
                                   sizeof(guint32),        sizeof(char)};
  guint n_record_tables = count_record_tables(version);
  for (guint table = 0; table < n_record_tables; table++)
    sizes[table] = sl_table_item_size(table);
  memcpy(sizes + n_record_tables, layout, sizeof layout);
  return n_record_tables + N_LAYOUT_TABLES;
}

static gboolean locate_tables(guint64 version, const SlProcessFacts *facts, gsize size,
                              gconstpointer *tables) {
  guint64 sizes[SL_N_TABLES];
  guint n_tables = sl_unpacked_item_sizes(version, sizes);
  gsize header_size = sizeof *facts + n_tables * sizeof(guint64);
  SlTicks length;
  return size >= header_size &&
         sl_locate_tables((const char *)facts + header_size, size - header_size, (const guint64 *)(facts + 1),
                          sizes, n_tables, tables) &&
         !__builtin_sub_overflow(facts->span.to, facts->span.from, &length);
}

static void copy_table(const Process *process, guint table, GArray *copy) {
  g_array_append_vals(copy, process->tables[table], (guint)process->counts[table]);
}

static gboolean grow_tree(const Process *process, SlCallTree *tree) {
  const SlPath *paths = process->tables[PATHS];
  for (gsize i = 1; i < process->counts[PATHS]; i++)
    if (paths[i].parent >= i || sl_call_tree_child(tree, paths[i].parent, paths[i].region) != i)
      return FALSE;
  return TRUE;
}

static gboolean write_lane(const Process *process, const Lane *lane, SlLaneWriter *writer) {
  const guint64 *counts = process->counts;
  if (lane->first_page != SL_DRAFT_TABLE(writer->draft, page_blobs)->len ||
      lane->first_summary > counts[SUMMARIES] ||
      lane->n_changes > (counts[PAGE_BLOBS] - lane->first_page) << SL_PAGE_SHIFT ||
      lane->n_changes > (counts[SUMMARIES] - lane->first_summary) << SL_BLOCK_SHIFT)
    return FALSE;
  const guint32 *blobs = (const guint32 *)process->tables[PAGE_BLOBS] + lane->first_page;
  const SlSummary *blocks = (const SlSummary *)process->tables[SUMMARIES] + lane->first_summary;
  SlRange left = process->facts->span;
  for (guint64 first = 0; first < lane->n_changes; first += SL_PAGE_SIZE) {
    gsize size = 0, count = MIN(SL_PAGE_SIZE, lane->n_changes - first);
    const SlChange *changes = sl_spool_blob(process->spool, blobs[first >> SL_PAGE_SHIFT], &size);
    if (size != count * sizeof *changes)
      return FALSE;
    for (gsize i = 0; i < count; i++) {
      SlTicks time;
      if (__builtin_add_overflow(blocks[(first + i) >> SL_BLOCK_SHIFT].start, changes[i].offset, &time) ||
          time < left.from || time > left.to || changes[i].state >> 1 >= counts[PATHS])
        return FALSE;
      sl_lane_writer_append(writer, left.from = time, changes[i].state);
    }
    sl_spool_pass(process->spool, blobs[first >> SL_PAGE_SHIFT]);
  }
  sl_lane_writer_end_lane(writer);
  return SL_DRAFT_TABLE(writer->draft, page_blobs)->len <= counts[PAGE_BLOBS];
}

SlProcessStore *sl_migrate_process(guint64 version, SlSpool *source, guint32 blob, SlSpool *target) {
  gsize size = 0;
  const SlProcessFacts *facts = sl_spool_blob(source, blob, &size);
  gconstpointer tables[SL_N_TABLES];
  if (!locate_tables(version, facts, size, tables))
    return NULL;
  const guint64 *counts = (const guint64 *)(facts + 1);
  guint n_record_tables = count_record_tables(version);
  Process process = {source, facts, counts + n_record_tables, tables + n_record_tables};
  g_autoptr(SlCallTree) tree = sl_call_tree_new();
  if (!grow_tree(&process, tree))
    return NULL;
  SlProcessDraft draft;
  sl_process_draft_init(&draft, target);
  draft.facts = *facts;
  for (guint table = 0; table < n_record_tables; table++)
    g_array_append_vals(draft.tables[table], tables[table], (guint)counts[table]);
  copy_table(&process, THREADS, SL_DRAFT_TABLE(&draft, threads));
  copy_table(&process, PATHS, SL_DRAFT_TABLE(&draft, paths));
  copy_table(&process, NAMES, SL_DRAFT_TABLE(&draft, names));
  SlLaneWriter *writer = sl_lane_writer_new(&draft, tree);
  gboolean is_sound = TRUE;
  for (gsize i = 0; is_sound && i < process.counts[LANES]; i++)
    is_sound = write_lane(&process, (const Lane *)process.tables[LANES] + i, writer);
  sl_lane_writer_free(writer);
  SlProcessStore *store = is_sound ? sl_process_draft_seal(&draft) : NULL;
  sl_process_draft_clear(&draft);
  return store;
}

#include "store/trace/process-store.h"

#include "store/trace/packing/columns.h"

/* The start of a process's blob. The tables that are not packed follow, each padded to a multiple of 8 bytes.
 */
typedef struct {
  SlProcessFacts facts;
  guint64 packed_tables;
  guint64 counts[SL_N_TABLES];
} Header;

G_STATIC_ASSERT(SL_N_TABLES <= 64);

gsize sl_table_item_size(guint table) {
#define ITEM_SIZE(Type, name) sizeof(Type),
  static const gsize sizes[] = {SL_RECORD_TABLES(ITEM_SIZE) SL_LAYOUT_TABLES(ITEM_SIZE)};
#undef ITEM_SIZE
  return sizes[table];
}

static gsize padding_after(gsize size) {
  return -size & 7;
}

static gboolean is_packed(guint64 packed_tables, guint table) {
  return (gboolean)(packed_tables >> table & 1);
}

void sl_process_draft_init(SlProcessDraft *draft, SlSpool *spool) {
  *draft = (SlProcessDraft){.spool = spool, .facts.span = SL_NO_SPAN};
  for (guint table = 0; table < SL_N_TABLES; table++)
    draft->tables[table] = g_array_new(FALSE, FALSE, (guint)sl_table_item_size(table));
}

void sl_process_draft_clear(SlProcessDraft *draft) {
  for (guint table = 0; table < SL_N_TABLES; table++)
    g_clear_pointer(&draft->tables[table], g_array_unref);
}

/* Accesses come in no order, so they would gain little, and be held twice. */
static guint64 pack_records(const SlProcessDraft *draft) {
  SlByteSink sink = {SL_DRAFT_TABLE(draft, packed_records)};
  guint64 packed_tables = 0;
  for (guint table = 0; table < SL_N_RECORD_TABLES; table++)
    if (draft->tables[table]->len > 0 && table != SL_TABLE_accesses) {
      sl_columns_pack(draft->tables[table]->data, draft->tables[table]->len, sl_table_item_size(table),
                      &sink);
      packed_tables |= G_GUINT64_CONSTANT(1) << table;
    }
  sl_sink_close(&sink);
  return packed_tables;
}

SlProcessStore *sl_process_draft_seal(const SlProcessDraft *draft) {
  guint64 padding = 0;
  Header header = {draft->facts, draft->packs_records ? pack_records(draft) : 0};
  struct iovec parts[1 + 2 * SL_N_TABLES] = {{&header, sizeof header}};
  for (guint table = 0; table < SL_N_TABLES; table++) {
    header.counts[table] = draft->tables[table]->len;
    gsize size =
        is_packed(header.packed_tables, table) ? 0 : header.counts[table] * sl_table_item_size(table);
    parts[1 + 2 * table] = (struct iovec){draft->tables[table]->data, size};
    parts[2 + 2 * table] = (struct iovec){&padding, padding_after(size)};
  }
  return sl_process_store_open(draft->spool, sl_spool_append(draft->spool, parts, G_N_ELEMENTS(parts)));
}

gboolean sl_locate_tables(gconstpointer bytes, gsize size, const guint64 *counts, const guint64 *item_sizes,
                          guint n_tables, gconstpointer *starts) {
  gsize offset = 0;
  for (guint table = 0; table < n_tables; table++) {
    if (offset > size || counts[table] > G_MAXUINT32)
      return FALSE;
    starts[table] = (const char *)bytes + offset;
    offset += counts[table] * item_sizes[table];
    offset += padding_after(offset);
  }
  return offset == size;
}

static gboolean locate_tables(const Header *header, gsize size, gconstpointer *starts) {
  if (size < sizeof *header || header->packed_tables >> SL_N_RECORD_TABLES)
    return FALSE;
  guint64 sizes[SL_N_TABLES], least_packed = header->packed_tables ? SL_BITS_SLACK : 0;
  for (guint table = 0; table < SL_N_TABLES; table++) {
    sizes[table] = is_packed(header->packed_tables, table) ? 0 : sl_table_item_size(table);
    least_packed +=
        sizes[table] ? 0 : sl_columns_least_size(header->counts[table], sl_table_item_size(table));
  }
  return sl_locate_tables(header + 1, size - sizeof *header, header->counts, sizes, SL_N_TABLES, starts) &&
         least_packed <= header->counts[SL_TABLE_packed_records] * sizeof(guint64);
}

SlProcessStore *sl_process_store_open(SlSpool *spool, guint32 blob) {
  gsize size = 0;
  const Header *header = sl_spool_blob(spool, blob, &size);
  gconstpointer starts[SL_N_TABLES];
  if (!locate_tables(header, size, starts))
    return NULL;

  SlProcessStore *store = g_atomic_rc_box_new0(SlProcessStore);
  store->spool = sl_spool_ref(spool);
  store->blob = blob;
  store->facts = header->facts;
  store->packed_tables = header->packed_tables;
  store->is_unpacked = header->packed_tables == 0;
  g_mutex_init(&store->unpacking);
#define POINT_AT(owner, name)                                                                        \
  (owner).name = is_packed(header->packed_tables, SL_TABLE_##name) ? NULL : starts[SL_TABLE_##name]; \
  (owner).n_##name = header->counts[SL_TABLE_##name];
#define POINT_AT_RECORDS(Type, name) POINT_AT(store->records, name)
#define POINT_AT_LAYOUT(Type, name) POINT_AT(*store, name)
  SL_RECORD_TABLES(POINT_AT_RECORDS)
  SL_LAYOUT_TABLES(POINT_AT_LAYOUT)

  store->pages = g_new(const SlBlockShape *, store->n_page_blobs + 1);
  for (gsize page = 0; page < store->n_page_blobs; page++) {
    store->pages[page] = sl_spool_blob(spool, store->page_blobs[page], &size);
    if (!store->pages[page]) {
      sl_process_store_unref(store);
      return NULL;
    }
  }
  return store;
}

SlLane sl_process_store_lane(const SlProcessStore *store, gsize index, const guint32 *states) {
  const SlStoredLane *stored = &store->lanes[index];
  return (SlLane){.n_changes = stored->n_changes,
                  .end = stored->end,
                  .pages = store->pages + stored->first_page,
                  .renamings = stored->n_renamings ? store->renamings + stored->first_renaming : NULL,
                  .summaries = store->summaries + stored->first_summary,
                  .tally_bytes = (const guint8 *)(store->tallies + stored->first_tally),
                  .page_tally_ends = store->tally_ends + stored->first_page,
                  .local_paths = store->paths,
                  .states = states};
}

/* Where the unpacking of a process stands. `at` is NULL once it has failed. */
typedef struct {
  const guint8 *at, *end;
  SlScratch *scratch;
} Unpacking;

static gconstpointer unpack_table(Unpacking *unpacking, gsize count, gsize item_size) {
  gpointer items = sl_scratch_allocate_zeros(unpacking->scratch, count, item_size);
  if (unpacking->at)
    unpacking->at = sl_columns_unpack(unpacking->at, unpacking->end, items, count, item_size);
  return items;
}

gboolean sl_process_store_unpack(const SlProcessStore *store, SlScratch *scratch, SlRecords *records) {
  if (!store->packed_tables)
    return TRUE;
  const guint8 *start = (const guint8 *)store->packed_records;
  Unpacking unpacking = {start, start + store->n_packed_records * sizeof(guint64) - SL_BITS_SLACK, scratch};
#define UNPACK(Type, name)                              \
  if (is_packed(store->packed_tables, SL_TABLE_##name)) \
    records->name = unpack_table(&unpacking, store->records.n_##name, sizeof(Type));
  SL_RECORD_TABLES(UNPACK)
#undef UNPACK
  return unpacking.at != NULL;
}

const SlRecords *sl_process_store_records(SlProcessStore *store) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&store->unpacking);
  if (!store->is_unpacked)
    sl_process_store_unpack(store, sl_spool_scratch(store->spool), &store->records);
  store->is_unpacked = TRUE;
  return &store->records;
}

SlProcessStore *sl_process_store_derive(SlProcessStore *base) {
  sl_process_store_records(base);
  SlProcessStore *store = g_atomic_rc_box_dup(sizeof *base, base);
  g_mutex_init(&store->unpacking);
  store->packed_tables = 0;
  store->base = sl_process_store_ref(base);
  store->added = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  return store;
}

SlProcessStore *sl_process_store_ref(SlProcessStore *store) {
  return g_atomic_rc_box_acquire(store);
}

static void clear_store(gpointer data) {
  SlProcessStore *store = data;
  g_mutex_clear(&store->unpacking);
  if (store->base) {
    g_ptr_array_unref(store->added);
    sl_process_store_unref(store->base);
    return;
  }
  g_free(store->pages);
  sl_spool_unref(store->spool);
}

void sl_process_store_unref(SlProcessStore *store) {
  g_atomic_rc_box_release_full(store, clear_store);
}

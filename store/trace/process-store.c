#include "store/trace/process-store.h"

/* The start of a process's blob. The tables follow, each padded to a multiple of 8 bytes. */
typedef struct {
  SlProcessFacts facts;
  guint64 counts[SL_N_TABLES];
} Header;

gsize sl_table_item_size(guint table) {
#define ITEM_SIZE(Type, name) sizeof(Type),
  static const gsize sizes[] = {SL_RECORD_TABLES(ITEM_SIZE) SL_LAYOUT_TABLES(ITEM_SIZE)};
#undef ITEM_SIZE
  return sizes[table];
}

static gsize padding_after(gsize size) {
  return -size & 7;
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

SlProcessStore *sl_process_draft_seal(const SlProcessDraft *draft) {
  guint64 padding = 0;
  Header header = {.facts = draft->facts};
  struct iovec parts[1 + 2 * SL_N_TABLES] = {{&header, sizeof header}};
  for (guint table = 0; table < SL_N_TABLES; table++) {
    header.counts[table] = draft->tables[table]->len;
    gsize size = header.counts[table] * sl_table_item_size(table);
    parts[1 + 2 * table] = (struct iovec){draft->tables[table]->data, size};
    parts[2 + 2 * table] = (struct iovec){&padding, padding_after(size)};
  }
  return sl_process_store_open(draft->spool, sl_spool_append(draft->spool, parts, G_N_ELEMENTS(parts)),
                               SL_N_RECORD_TABLES);
}

/* Finds where each table starts. FALSE if they do not fill the blob exactly. */
static gboolean locate_tables(const Header *header, gsize blob_size, guint n_record_tables,
                              gconstpointer *starts, guint64 *counts) {
  gsize offset = sizeof *header - (SL_N_RECORD_TABLES - n_record_tables) * sizeof(guint64);
  for (guint table = 0, stored = 0; table < SL_N_TABLES; table++) {
    if (offset > blob_size)
      return FALSE;
    counts[table] = table < n_record_tables || table >= SL_N_RECORD_TABLES ? header->counts[stored++] : 0;
    if (counts[table] > blob_size)
      return FALSE;
    starts[table] = (const char *)header + offset;
    gsize size = counts[table] * sl_table_item_size(table);
    offset += size + padding_after(size);
  }
  return offset == blob_size;
}

SlProcessStore *sl_process_store_open(SlSpool *spool, guint32 blob, guint n_record_tables) {
  gsize size = 0;
  const Header *header = sl_spool_blob(spool, blob, &size);
  gconstpointer starts[SL_N_TABLES];
  guint64 counts[SL_N_TABLES];
  if (!header || !locate_tables(header, size, n_record_tables, starts, counts))
    return NULL;

  SlProcessStore *store = g_atomic_rc_box_new0(SlProcessStore);
  store->spool = sl_spool_ref(spool);
  store->blob = blob;
  store->facts = header->facts;
#define POINT_AT(owner, name)             \
  (owner).name = starts[SL_TABLE_##name]; \
  (owner).n_##name = counts[SL_TABLE_##name];
#define POINT_AT_RECORDS(Type, name) POINT_AT(store->records, name)
#define POINT_AT_LAYOUT(Type, name) POINT_AT(*store, name)
  SL_RECORD_TABLES(POINT_AT_RECORDS)
  SL_LAYOUT_TABLES(POINT_AT_LAYOUT)

  store->pages = g_new(const SlChange *, store->n_page_blobs + 1);
  for (gsize page = 0; page < store->n_page_blobs; page++) {
    store->pages[page] = sl_spool_blob(spool, store->page_blobs[page], &size);
    if (!store->pages[page]) {
      sl_process_store_unref(store);
      return NULL;
    }
  }
  return store;
}

SlProcessStore *sl_process_store_derive(SlProcessStore *base) {
  SlProcessStore *store = g_atomic_rc_box_dup(sizeof *base, base);
  store->base = sl_process_store_ref(base);
  store->added = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  return store;
}

SlProcessStore *sl_process_store_ref(SlProcessStore *store) {
  return g_atomic_rc_box_acquire(store);
}

static void clear_store(gpointer data) {
  SlProcessStore *store = data;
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

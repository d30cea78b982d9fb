#include "store/cache/result-file.h"

#include "core/output-file.h"

#include <sys/stat.h>
#include <xxhash.h>

static const char magic[] = "Slackline result";
enum { MAGIC_SIZE = sizeof magic - 1 };

typedef struct {
  char magic[MAGIC_SIZE];
  guint64 label;
  SlExtent entries;
} Header;

struct SlResultWriter {
  const SlResultKind *kind;
  guint64 label;
  guint32 n_processes;
  SlOutput *output;
  SlSpool *spool;
  SlResultEntry *entries;
  guint32 *blobs; /* For each process, counted from 1. */
};

/* Differs between byte orders too. */
static guint64 hash_label(const SlResultLabel *label) {
  g_autofree char *text = g_strdup_printf("%s %u %s", label->kind->name, label->n_processes, label->stamp);
  return XXH3_64bits_withSeed(text, strlen(text),
                              XXH3_64bits(label->kind->item_sizes, sizeof label->kind->item_sizes));
}

SlResultWriter *sl_result_writer_new(const char *path, const SlResultLabel *label, GError **error) {
  SlOutput *output = sl_output_open(path, SL_OUTPUT_IN_ANY_ORDER, error);
  if (!output)
    return NULL;
  SlResultWriter writer = {label->kind,
                           hash_label(label),
                           label->n_processes,
                           output,
                           sl_spool_new_writing(sl_output_descriptor(output), sizeof(Header)),
                           g_new0(SlResultEntry, label->n_processes + 1),
                           g_new0(guint32, label->n_processes + 1)};
  return g_memdup2(&writer, sizeof writer);
}

void sl_result_writer_free(SlResultWriter *writer) {
  sl_output_free(writer->output);
  sl_spool_unref(writer->spool);
  g_free(writer->entries);
  g_free(writer->blobs);
  g_free(writer);
}

const char *sl_result_writer_add(SlResultWriter *writer, guint32 process, const gconstpointer *tables,
                                 const guint64 *counts) {
  guint64 padding = 0;
  struct iovec parts[2 * SL_MOST_RESULT_TABLES];
  guint n_parts = 0;
  for (guint table = 0; table < SL_MOST_RESULT_TABLES; table++) {
    gsize size = counts[table] * writer->kind->item_sizes[table];
    parts[n_parts++] = (struct iovec){(gpointer)tables[table], size};
    parts[n_parts++] = (struct iovec){&padding, -size % sizeof padding};
    writer->entries[process].counts[table] = counts[table];
  }
  guint32 blob = sl_spool_append(writer->spool, parts, n_parts);
  writer->blobs[process] = blob + 1;
  gsize size;
  return sl_spool_blob(writer->spool, blob, &size);
}

guint64 sl_result_writer_size(const SlResultWriter *writer) {
  struct stat status;
  return fstat(sl_output_descriptor(writer->output), &status) == 0 ? (guint64)status.st_size : 0;
}

gboolean sl_result_writer_commit(SlResultWriter *writer, gboolean is_disposable, GError **error) {
  gsize count;
  const SlExtent *extents = sl_spool_extents(writer->spool, &count);
  for (guint32 i = 0; i < writer->n_processes; i++)
    if (writer->blobs[i])
      writer->entries[i].extent = extents[writer->blobs[i] - 1];
  guint32 list = sl_spool_append(
      writer->spool, &(struct iovec){writer->entries, writer->n_processes * sizeof(SlResultEntry)}, 1);
  if (sl_spool_failure(writer->spool))
    return sl_output_fail(writer->output, g_strerror(sl_spool_failure(writer->spool)), error);
  Header header = {.label = writer->label, .entries = sl_spool_extents(writer->spool, &count)[list]};
  memcpy(header.magic, magic, MAGIC_SIZE);
  if (is_disposable)
    sl_output_make_disposable(writer->output);
  return sl_output_write(writer->output, &header, sizeof header, error) &&
         sl_output_commit(writer->output, error);
}

static gboolean lies_within(GMappedFile *file, const SlExtent *extent) {
  gsize length = g_mapped_file_get_length(file);
  return extent->offset <= length && extent->size <= length - extent->offset && extent->offset % 8 == 0;
}

static gboolean has_hash(GMappedFile *file, const SlExtent *extent) {
  return extent->size == 0 ||
         XXH3_64bits(g_mapped_file_get_contents(file) + extent->offset, extent->size) == extent->hash;
}

static gboolean fills_extent(const SlResultKind *kind, const SlResultEntry *entry) {
  guint64 size = 0;
  for (guint table = 0; table < SL_MOST_RESULT_TABLES; table++) {
    if (entry->counts[table] > MIN(entry->extent.size, G_MAXUINT32))
      return FALSE;
    size += sl_result_table_size(kind, table, entry->counts[table]);
  }
  return size == entry->extent.size;
}

const SlResultEntry *sl_result_file_entries(GMappedFile *file, const SlResultLabel *label) {
  const char *start = g_mapped_file_get_contents(file);
  const Header *header = (const Header *)start;
  if (g_mapped_file_get_length(file) < sizeof *header || memcmp(header->magic, magic, MAGIC_SIZE) != 0 ||
      header->label != hash_label(label) || !lies_within(file, &header->entries) ||
      header->entries.size != label->n_processes * sizeof(SlResultEntry) || !has_hash(file, &header->entries))
    return NULL;
  const SlResultEntry *entries = (const SlResultEntry *)(start + header->entries.offset);
  guint64 total = 0;
  for (guint32 i = 0; i < label->n_processes; i++) {
    total += entries[i].extent.size;
    if (!lies_within(file, &entries[i].extent) || !fills_extent(label->kind, &entries[i]) ||
        total > g_mapped_file_get_length(file))
      return NULL;
  }
  return entries;
}

gboolean sl_result_entry_has_hash(GMappedFile *file, const SlResultEntry *entry) {
  return has_hash(file, &entry->extent);
}

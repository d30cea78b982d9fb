#include "store/cache/index-file.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "store/cache/cache.h"
#include "store/cache/directory.h"
#include "store/cache/migration.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <xxhash.h>

/* Raise it when a stored struct, an enumeration in one, or the directory changes its meaning. */
enum { FORMAT_VERSION = 3 };

static const char magic[] = "Slackline index\n";
enum { MAGIC_SIZE = sizeof magic - 1 };

/* The blobs follow. The last one lists the extents of the others, of which the last is the directory. */
typedef struct {
  char magic[MAGIC_SIZE];
  guint64 version;
  guint64 layout;
  SlExtent extent_list;
} Header;

struct SlIndexWriter {
  SlOutput *output;
  SlSpool *spool;
};

/* Differs between byte orders, and where a struct has changed its size. */
static guint64 layout_hash(guint64 version) {
  guint64 sizes[SL_N_TABLES];
  for (guint table = 0; table < SL_N_TABLES; table++)
    sizes[table] = sl_table_item_size(table);
  gsize count = version < SL_FIRST_PACKED_VERSION ? sl_unpacked_item_sizes(version, sizes) : SL_N_TABLES;
  return XXH3_64bits(sizes, count * sizeof *sizes);
}

SlIndexWriter *sl_index_writer_new(const char *path, GError **error) {
  SlOutput *output = sl_output_open(path, SL_OUTPUT_IN_ANY_ORDER, error);
  if (!output)
    return NULL;
  SlIndexWriter writer = {output, sl_spool_new_writing(sl_output_descriptor(output), sizeof(Header))};
  g_autofree char *folder = g_path_get_dirname(path);
  sl_spool_set_scratch_folder(writer.spool, folder);
  return g_memdup2(&writer, sizeof writer);
}

void sl_index_writer_free(SlIndexWriter *writer) {
  sl_output_free(writer->output);
  sl_spool_unref(writer->spool);
  g_free(writer);
}

SlSpool *sl_index_writer_spool(SlIndexWriter *writer) {
  return writer->spool;
}

guint64 sl_index_writer_size(const SlIndexWriter *writer) {
  struct stat status;
  return fstat(sl_output_descriptor(writer->output), &status) == 0 ? (guint64)status.st_size : 0;
}

static void append_blob(SlSpool *spool, GBytes *bytes) {
  gsize size;
  gconstpointer data = g_bytes_get_data(bytes, &size);
  sl_spool_append(spool, &(struct iovec){(gpointer)data, size}, 1);
}

gboolean sl_index_writer_commit(SlIndexWriter *writer, const SlTrace *trace, const char *stamp,
                                SlIndexLife life, GError **error) {
  g_autoptr(GBytes) directory = sl_directory_write(trace, stamp ? stamp : "");
  append_blob(writer->spool, directory);
  gsize count;
  const SlExtent *extents = sl_spool_extents(writer->spool, &count);
  g_autoptr(GBytes) extent_list = g_bytes_new(extents, count * sizeof *extents);
  append_blob(writer->spool, extent_list);
  if (sl_spool_failure(writer->spool))
    return sl_output_fail(writer->output, g_strerror(sl_spool_failure(writer->spool)), error);

  extents = sl_spool_extents(writer->spool, &count);
  Header header = {
      .version = FORMAT_VERSION, .layout = layout_hash(FORMAT_VERSION), .extent_list = extents[count - 1]};
  memcpy(header.magic, magic, MAGIC_SIZE);
  if (life == SL_INDEX_DISPOSABLE)
    sl_output_make_disposable(writer->output);
  return sl_output_write(writer->output, &header, sizeof header, error) &&
         sl_output_commit(writer->output, error);
}

gboolean sl_is_index_file(const char *path) {
  char start[MAGIC_SIZE] = {0};
  int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0)
    return FALSE;
  gboolean has_magic = read(descriptor, start, sizeof start) > 0 && memcmp(start, magic, MAGIC_SIZE) == 0;
  close(descriptor);
  return has_magic;
}

/* NULL unless the extent lies in the file and has its hash. */
static GBytes *read_checked(GMappedFile *file, const SlExtent *extent) {
  g_autoptr(SlSpool) spool = sl_spool_new_reading(file, extent, 1);
  if (!spool || !sl_spool_verify(spool, NULL))
    return NULL;
  return g_bytes_new(g_mapped_file_get_contents(file) + extent->offset, extent->size);
}

static SlTrace *read_trace(GMappedFile *file, const char *stamp, SlIndexAuthor author, const char *name,
                           SlJob *job) {
  const Header *header = (const Header *)g_mapped_file_get_contents(file);
  g_autoptr(GBytes) extent_list = read_checked(file, &header->extent_list);
  gsize count = extent_list ? g_bytes_get_size(extent_list) / sizeof(SlExtent) : 0;
  if (count == 0)
    return NULL;
  const SlExtent *extents = g_bytes_get_data(extent_list, NULL);
  g_autoptr(GBytes) bytes = read_checked(file, &extents[count - 1]);
  g_autoptr(GVariant) directory = bytes ? sl_directory_parse(bytes, header->version) : NULL;
  if (!directory || (stamp && !g_str_equal(stamp, sl_directory_stamp(directory))))
    return NULL;
  g_autoptr(SlSpool) spool = sl_spool_new_reading(file, extents, count);
  if (!spool || (author != SL_INDEX_FRESH && !sl_spool_verify(spool, job)))
    return NULL;
  g_autofree char *folder = sl_cache_folder();
  sl_spool_set_scratch_folder(spool, folder);
  g_autoptr(SlTrace) trace =
      sl_directory_read_trace(directory, spool, header->version, author == SL_INDEX_FOREIGN, name, job);
  /* Only a shard may be empty. */
  return trace && (trace->n_processes > 0 || stamp) ? g_steal_pointer(&trace) : NULL;
}

SlTrace *sl_index_file_open(const char *path, const char *stamp, SlIndexAuthor author, const char *name,
                            SlJob *job, GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (!file)
    return NULL;
  g_autofree char *shown = g_filename_display_name(path);
  const Header *header = (const Header *)g_mapped_file_get_contents(file);
  gboolean has_header =
      g_mapped_file_get_length(file) >= sizeof *header && memcmp(header->magic, magic, MAGIC_SIZE) == 0;
  if (has_header && (header->version < 1 || header->version > FORMAT_VERSION ||
                     header->layout != layout_hash(header->version))) {
    sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s was written by another version of Slackline, or on a machine of another byte order. Index the "
          "trace again with this version."),
        shown);
    return NULL;
  }
  SlTrace *trace = has_header ? read_trace(file, stamp, author, name, job) : NULL;
  /* Only a shard may be empty. */
  if (trace && trace->n_processes == 0 && !stamp)
    g_clear_pointer(&trace, sl_trace_unref);
  if (!trace && sl_job_continue(job, error))
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("The index file %s is cut short or damaged. Copy or write it again."), shown);
  return trace;
}

#include "analysis/cache/index-file.h"

#include "analysis/cache/directory.h"
#include "analysis/core/error.h"
#include "analysis/core/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <xxhash.h>

/* Raise it when a stored struct, an enumeration in one, or the directory changes its meaning. */
enum { FORMAT_VERSION = 2 };

/* Version 1 lacks the tables that follow the launches. */
static guint count_record_tables(guint64 version) {
  return version == 1 ? SL_TABLE_launches + 1 : SL_N_RECORD_TABLES;
}

static const char magic[16] = "Slackline index\n";

/* The blobs follow. The last one lists the extents of the others, of which the last is the directory. */
typedef struct {
  char magic[sizeof magic];
  guint64 version;
  guint64 layout;
  SlExtent extent_list;
} Header;

struct SlIndexWriter {
  char *path, *unfinished_path;
  int descriptor; /* The spool's. */
  SlSpool *spool;
};

/* Differs between byte orders, and where a struct has changed its size. */
static guint64 layout_hash(guint64 version) {
  guint64 sizes[SL_N_TABLES];
  gsize count = 0;
  for (guint table = 0; table < SL_N_TABLES; table++)
    if (table < count_record_tables(version) || table >= SL_N_RECORD_TABLES)
      sizes[count++] = sl_table_item_size(table);
  return XXH3_64bits(sizes, count * sizeof *sizes);
}

static gboolean fail_to_write(const char *path, int number, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(number), _("%s cannot be written: %s."), name,
              g_strerror(number));
  return FALSE;
}

SlIndexWriter *sl_index_writer_new(const char *path, GError **error) {
  g_autofree char *unfinished_path = g_strconcat(path, ".XXXXXX" SL_UNFINISHED_SUFFIX, NULL);
  int descriptor = g_mkstemp_full(unfinished_path, O_RDWR | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    fail_to_write(path, errno, error);
    return NULL;
  }
  flock(descriptor, LOCK_EX | LOCK_NB);
  /* Under `ulimit -f`, a write should fail, not end the program. */
  (void)signal(SIGXFSZ, SIG_IGN);
  SlIndexWriter writer = {g_strdup(path), g_steal_pointer(&unfinished_path), descriptor,
                          sl_spool_new_writing(descriptor, sizeof(Header))};
  return g_memdup2(&writer, sizeof writer);
}

void sl_index_writer_free(SlIndexWriter *writer) {
  g_unlink(writer->unfinished_path);
  sl_spool_unref(writer->spool);
  g_free(writer->unfinished_path);
  g_free(writer->path);
  g_free(writer);
}

SlSpool *sl_index_writer_spool(SlIndexWriter *writer) {
  return writer->spool;
}

guint64 sl_index_writer_size(const SlIndexWriter *writer) {
  struct stat status;
  return fstat(writer->descriptor, &status) == 0 ? (guint64)status.st_size : 0;
}

/* Hashing gigabytes at every opening would undo the cache. So an entry known to be sound carries a mark in
 * the nanoseconds of its modification time. Any write removes the mark, and so does a restart of the machine,
 * which may have lost pages that were never flushed. */
static long soundness_mark(const Header *header) {
  g_autofree char *boot = NULL;
  gsize length = 0;
  if (!g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, &length, NULL))
    return (long)(g_random_int() % 1000000000);
  return (long)(XXH3_64bits_withSeed(boot, length, header->extent_list.hash) % 1000000000);
}

/* The seconds tell eviction when the entry was last used. */
static void mark_sound(const char *path, const Header *header) {
  struct timespec now = {g_get_real_time() / G_USEC_PER_SEC, soundness_mark(header)};
  utimensat(AT_FDCWD, path, (struct timespec[]){now, now}, 0);
}

static gboolean is_marked_sound(const char *path, const Header *header) {
  struct stat status;
  return stat(path, &status) == 0 && status.st_mtim.tv_nsec == soundness_mark(header);
}

static void append_blob(SlSpool *spool, GBytes *bytes) {
  gsize size;
  gconstpointer data = g_bytes_get_data(bytes, &size);
  sl_spool_append(spool, &(struct iovec){(gpointer)data, size}, 1);
}

gboolean sl_index_writer_commit(SlIndexWriter *writer, const SlTrace *trace, const char *stamp,
                                GError **error) {
  g_autoptr(GBytes) directory = sl_directory_write(trace, stamp ? stamp : "");
  append_blob(writer->spool, directory);
  gsize count;
  const SlExtent *extents = sl_spool_extents(writer->spool, &count);
  g_autoptr(GBytes) extent_list = g_bytes_new(extents, count * sizeof *extents);
  append_blob(writer->spool, extent_list);
  if (sl_spool_failure(writer->spool))
    return fail_to_write(writer->path, sl_spool_failure(writer->spool), error);

  extents = sl_spool_extents(writer->spool, &count);
  Header header = {
      .version = FORMAT_VERSION, .layout = layout_hash(FORMAT_VERSION), .extent_list = extents[count - 1]};
  memcpy(header.magic, magic, sizeof magic);
  /* Renaming over a file would make ext4 flush the new one, which takes longer than the import. */
  if (stamp)
    g_unlink(writer->path);
  if (pwrite(writer->descriptor, &header, sizeof header, 0) != sizeof header ||
      (!stamp && g_fsync(writer->descriptor) != 0) || g_rename(writer->unfinished_path, writer->path) != 0)
    return fail_to_write(writer->path, errno, error);
  if (stamp)
    mark_sound(writer->path, &header);
  return TRUE;
}

gboolean sl_is_index_file(const char *path) {
  char start[sizeof magic] = {0};
  int descriptor = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (descriptor < 0)
    return FALSE;
  gboolean has_magic = read(descriptor, start, sizeof start) > 0 && memcmp(start, magic, sizeof magic) == 0;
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

static SlTrace *read_trace(GMappedFile *file, const char *path, const char *stamp, const char *name,
                           SlJob *job) {
  const Header *header = (const Header *)g_mapped_file_get_contents(file);
  g_autoptr(GBytes) extent_list = read_checked(file, &header->extent_list);
  gsize count = extent_list ? g_bytes_get_size(extent_list) / sizeof(SlExtent) : 0;
  if (count == 0)
    return NULL;
  const SlExtent *extents = g_bytes_get_data(extent_list, NULL);
  g_autoptr(GBytes) directory = read_checked(file, &extents[count - 1]);
  g_autofree char *own_stamp = directory ? sl_directory_read_stamp(directory) : NULL;
  if (!own_stamp || (stamp && !g_str_equal(stamp, own_stamp)))
    return NULL;
  g_autoptr(SlSpool) spool = sl_spool_new_reading(file, extents, count);
  if (!spool || !((stamp && is_marked_sound(path, header)) || sl_spool_verify(spool, job)))
    return NULL;
  if (stamp)
    mark_sound(path, header);
  return sl_directory_read_trace(directory, spool, count_record_tables(header->version), name);
}

SlTrace *sl_index_file_open(const char *path, const char *stamp, const char *name, SlJob *job,
                            GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (!file)
    return NULL;
  g_autofree char *shown = g_filename_display_name(path);
  const Header *header = (const Header *)g_mapped_file_get_contents(file);
  gboolean has_header =
      g_mapped_file_get_length(file) >= sizeof *header && memcmp(header->magic, magic, sizeof magic) == 0;
  if (has_header && (header->version < 1 || header->version > FORMAT_VERSION ||
                     header->layout != layout_hash(header->version))) {
    sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s was written by another version of Slackline, or on a machine of another byte order. Index the "
          "trace again with this version."),
        shown);
    return NULL;
  }
  SlTrace *trace = has_header ? read_trace(file, path, stamp, name, job) : NULL;
  if (!trace && sl_job_continue(job, error))
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("The index file %s is cut short or damaged. Copy or write it again."), shown);
  return trace;
}

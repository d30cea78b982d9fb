#include "store/cache/cache.h"

#include "core/i18n.h"
#include "core/listing.h"
#include "core/order.h"
#include "core/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <utime.h>
#include <xxhash.h>

enum { MIB_SHIFT = 20, DEFAULT_LIMIT_MIB = 32 << 10, ALWAYS_CHECKED_MIB = 16 };

static const char entry_suffix[] = ".slx";

typedef struct {
  char *path;
  guint64 size;
  gint64 last_use;
} Entry;

char *sl_cache_folder(void) {
  return g_build_filename(g_get_user_cache_dir(), "slackline", NULL);
}

char *sl_cache_entry_path(const char *key) {
  g_autofree char *folder = sl_cache_folder(),
                  *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
  g_mkdir_with_parents(folder, 0700);
  return g_strconcat(folder, G_DIR_SEPARATOR_S, digest, entry_suffix, NULL);
}

/* The mark lies in the nanoseconds of the file's time, where any write replaces it. It holds for one start of
 * the machine, since entries are not flushed to the disk and a crash may lose a part of one. */
static long mark_for(const struct stat *status) {
  g_autofree char *boot = NULL;
  if (!g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL))
    return UTIME_NOW;
  guint64 facts[] = {XXH3_64bits(boot, strlen(boot)), status->st_ino, (guint64)status->st_size};
  return (long)(XXH3_64bits(facts, sizeof facts) % 1000000000);
}

void sl_cache_note_use(const char *path) {
  struct stat status;
  if (stat(path, &status) == 0)
    utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, {time(NULL), mark_for(&status)}},
              0);
}

gboolean sl_cache_needs_check(const char *path) {
  struct stat status;
  /* A program that puts the old time back still moves the time of the last change of status. */
  return stat(path, &status) != 0 || status.st_size >> MIB_SHIFT < ALWAYS_CHECKED_MIB ||
         status.st_mtim.tv_nsec != mark_for(&status) || status.st_ctime > status.st_mtime + 1;
}

SlSpool *sl_cache_new_spool(void) {
  g_autofree char *folder = sl_cache_folder();
  int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  SlSpool *spool = sl_spool_new_writing(descriptor, 0);
  if (descriptor >= 0)
    close(descriptor);
  return spool;
}

void sl_cache_vouch(const char *claim) {
  g_autofree char *path = sl_cache_entry_path(claim);
  sl_save_file(path, "", 0, NULL);
}

gboolean sl_cache_vouches(const char *claim) {
  g_autofree char *path = sl_cache_entry_path(claim);
  return g_utime(path, NULL) == 0;
}

guint64 sl_cache_limit(void) {
  const char *chosen = g_getenv("SLACKLINE_CACHE_MIB");
  guint64 mib = DEFAULT_LIMIT_MIB;
  if (chosen && !g_ascii_string_to_unsigned(chosen, 10, 0, G_MAXUINT64 >> MIB_SHIFT, &mib, NULL)) {
    g_message(_("SLACKLINE_CACHE_MIB is no whole number, so the limit of the cache stays %d MiB."),
              DEFAULT_LIMIT_MIB);
    mib = DEFAULT_LIMIT_MIB;
  }
  return mib << MIB_SHIFT;
}

static void clear_entry(gpointer entry) {
  g_free(((Entry *)entry)->path);
}

static GArray *list_files(const char *suffix) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(entries, clear_entry);
  g_autofree char *folder = sl_cache_folder();
  g_autoptr(GPtrArray) paths = sl_files_ending_in(folder, suffix);
  for (guint i = 0; i < paths->len; i++) {
    GStatBuf status;
    if (g_stat(paths->pdata[i], &status) == 0) {
      Entry entry = {g_strdup(paths->pdata[i]), (guint64)status.st_size, status.st_mtime};
      g_array_append_val(entries, entry);
    }
  }
  return entries;
}

static guint64 total_size(const GArray *entries) {
  guint64 total = 0;
  for (guint i = 0; i < entries->len; i++)
    total += g_array_index(entries, Entry, i).size;
  return total;
}

guint64 sl_cache_size(void) {
  g_autoptr(GArray) entries = list_files(entry_suffix);
  g_autoptr(GArray) unfinished = list_files(SL_UNFINISHED_SUFFIX);
  return total_size(entries) + total_size(unfinished);
}

static void remove_abandoned_files(void) {
  g_autoptr(GArray) unfinished = list_files(SL_UNFINISHED_SUFFIX);
  for (guint i = 0; i < unfinished->len; i++) {
    const char *path = g_array_index(unfinished, Entry, i).path;
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
      continue;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      g_unlink(path);
    close(descriptor);
  }
}

static int compare_last_use(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Entry *)a)->last_use, ((const Entry *)b)->last_use);
}

gboolean sl_cache_shrink(guint64 size, const char *spared, GError **error) {
  remove_abandoned_files();
  g_autoptr(GArray) entries = list_files(entry_suffix);
  g_array_sort(entries, compare_last_use);
  guint64 total = total_size(entries);
  for (guint i = 0; i < entries->len && (total > size || size == 0); i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    if (spared && g_str_has_prefix(spared, entry->path))
      continue;
    if (g_unlink(entry->path) != 0 && errno != ENOENT) {
      int number = errno;
      g_autofree char *name = g_filename_display_name(entry->path);
      g_set_error(error, G_IO_ERROR, g_io_error_from_errno(number), _("%s cannot be removed: %s."), name,
                  g_strerror(number));
      return FALSE;
    }
    total -= entry->size;
  }
  return TRUE;
}

gboolean sl_cache_clear(GError **error) {
  return sl_cache_shrink(0, NULL, error);
}

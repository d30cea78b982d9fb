#include "store/cache/source-stamp.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Links are followed, so a circle of them must end somewhere. */
enum { MOST_DEPTH = 3 };

typedef struct {
  guint64 sum; /* A sum, so that the order of a folder's listing does not matter. */
  gboolean has_stream;
} Stamp;

static void add_entry(Stamp *stamp, int folder, const char *name, guint depth) {
  struct stat status;
  if (fstatat(folder, name, &status, 0) != 0)
    return;
  if (!S_ISDIR(status.st_mode)) {
    /* The change time also catches a file that was replaced with its old modification time. */
    gint64 facts[] = {status.st_size,         (gint64)status.st_ino, status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    stamp->sum += XXH3_64bits_withSeed(facts, sizeof facts, g_str_hash(name));
    stamp->has_stream |= !S_ISREG(status.st_mode);
    return;
  }
  int descriptor = depth < MOST_DEPTH ? openat(folder, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  DIR *listing = descriptor >= 0 ? fdopendir(descriptor) : NULL;
  if (!listing)
    return;
  for (const struct dirent *entry; (entry = readdir(listing));)
    if (entry->d_name[0] != '.')
      add_entry(stamp, descriptor, entry->d_name, depth + 1);
  closedir(listing);
}

char *sl_source_stamp(const GPtrArray *sources) {
  Stamp stamp = {0};
  for (guint i = 0; i < sources->len; i++)
    add_entry(&stamp, AT_FDCWD, g_ptr_array_index(sources, i), 0);
  return stamp.has_stream ? NULL : g_strdup_printf("%" G_GINT64_MODIFIER "x", stamp.sum);
}

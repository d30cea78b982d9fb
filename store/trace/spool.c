#include "store/trace/spool.h"

#include "core/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

/* The file is mapped ahead of its end in windows, so that a blob's address never changes. */
#define WINDOW_SIZE ((gsize)256 << 20)

typedef struct {
  char *address;
  guint64 offset, size;
} Window;

struct SlSpool {
  GMutex lock;
  int descriptor;
  atomic_int failure;
  guint64 end;
  GArray *extents, *windows;
  GPtrArray *addresses, *heap_blobs;
  GMappedFile *file;
  SlScratch *scratch;
};

static void unmap_window(gpointer data) {
  Window *window = data;
  munmap(window->address, window->size);
}

SlSpool *sl_spool_new_writing(int descriptor, guint64 offset) {
  SlSpool *spool = g_atomic_rc_box_new0(SlSpool);
  g_mutex_init(&spool->lock);
  spool->descriptor = descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  spool->failure = descriptor >= 0 && spool->descriptor < 0 ? errno : 0;
  spool->end = offset;
  spool->scratch = sl_scratch_new(NULL);
  spool->extents = g_array_new(FALSE, FALSE, sizeof(SlExtent));
  spool->windows = g_array_new(FALSE, FALSE, sizeof(Window));
  g_array_set_clear_func(spool->windows, unmap_window);
  spool->addresses = g_ptr_array_new();
  spool->heap_blobs = g_ptr_array_new_with_free_func(g_free);
  return spool;
}

SlSpool *sl_spool_new_in_memory(void) {
  return sl_spool_new_writing(-1, 0);
}

SlSpool *sl_spool_new_reading(GMappedFile *file, const SlExtent *extents, gsize n_extents) {
  g_autoptr(SlSpool) spool = sl_spool_new_in_memory();
  spool->file = g_mapped_file_ref(file);
  gsize length = g_mapped_file_get_length(file);
  guint64 total = 0;
  for (gsize i = 0; i < n_extents; i++) {
    if (extents[i].offset > length || extents[i].size > length - extents[i].offset || extents[i].offset % 8)
      return NULL;
    /* Extents that lie over each other could make a small file take hours to hash. */
    total += extents[i].size;
    if (total > length)
      return NULL;
    g_ptr_array_add(spool->addresses, g_mapped_file_get_contents(file) + extents[i].offset);
  }
  g_array_append_vals(spool->extents, extents, (guint)n_extents);
  return g_steal_pointer(&spool);
}

SlSpool *sl_spool_ref(SlSpool *spool) {
  return g_atomic_rc_box_acquire(spool);
}

static void (*on_release)(void);

void sl_spools_on_release(void (*notify)(void)) {
  on_release = notify;
}

static void clear_spool(gpointer data) {
  SlSpool *spool = data;
  sl_scratch_free(spool->scratch);
  g_array_unref(spool->extents);
  g_array_unref(spool->windows);
  g_ptr_array_unref(spool->addresses);
  g_ptr_array_unref(spool->heap_blobs);
  g_clear_pointer(&spool->file, g_mapped_file_unref);
  if (spool->descriptor >= 0)
    close(spool->descriptor);
  g_mutex_clear(&spool->lock);
  if (on_release)
    on_release();
}

void sl_spool_unref(SlSpool *spool) {
  g_atomic_rc_box_release_full(spool, clear_spool);
}

/* Gives the extent its offset. Returns its address, or NULL if it cannot be mapped. */
static char *reserve(SlSpool *spool, SlExtent *extent) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  extent->offset = spool->end;
  spool->end += (extent->size + 7) & ~(guint64)7;
  Window window =
      spool->windows->len ? g_array_index(spool->windows, Window, spool->windows->len - 1) : (Window){0};
  if (!window.address || spool->end > window.offset + window.size) {
    window.offset = extent->offset - extent->offset % (guint64)sysconf(_SC_PAGESIZE);
    window.size = MAX(WINDOW_SIZE, spool->end - window.offset);
    window.address = mmap(NULL, window.size, PROT_READ, MAP_SHARED, spool->descriptor, (off_t)window.offset);
    if (window.address == MAP_FAILED)
      return NULL;
    g_array_append_val(spool->windows, window);
  }
  return window.address + (extent->offset - window.offset);
}

static gboolean write_parts(int descriptor, const struct iovec *parts, guint n_parts, SlExtent extent) {
  g_autofree struct iovec *rest = g_memdup2(parts, n_parts * sizeof *parts);
  while (extent.size > 0) {
    ssize_t written = pwritev(descriptor, rest, (int)n_parts, (off_t)extent.offset);
    if (written < 0)
      return FALSE;
    extent.offset += (gsize)written;
    extent.size -= (gsize)written;
    for (struct iovec *part = rest; written > 0; part++) {
      gsize done = MIN((gsize)written, part->iov_len);
      if (done)
        *part = (struct iovec){(char *)part->iov_base + done, part->iov_len - done};
      written -= (ssize_t)done;
    }
  }
  return TRUE;
}

static char *write_blob(SlSpool *spool, const struct iovec *parts, guint n_parts, SlExtent *extent) {
  XXH3_state_t hash;
  XXH3_64bits_reset(&hash);
  for (guint i = 0; i < n_parts; i++)
    XXH3_64bits_update(&hash, parts[i].iov_base, parts[i].iov_len);
  extent->hash = XXH3_64bits_digest(&hash);
  char *address = reserve(spool, extent);
  if (address && write_parts(spool->descriptor, parts, n_parts, *extent))
    return address;
  spool->failure = errno;
  return NULL;
}

static char *copy_blob(const struct iovec *parts, guint n_parts, gsize size) {
  char *copy = g_malloc(size + 1), *next = copy;
  for (guint i = 0; i < n_parts; i++)
    if (parts[i].iov_len)
      next = mempcpy(next, parts[i].iov_base, parts[i].iov_len);
  return copy;
}

guint32 sl_spool_append(SlSpool *spool, const struct iovec *parts, guint n_parts) {
  SlExtent extent = {0};
  for (guint i = 0; i < n_parts; i++)
    extent.size += parts[i].iov_len;
  char *mapped =
      spool->descriptor >= 0 && !spool->failure ? write_blob(spool, parts, n_parts, &extent) : NULL;
  char *address = mapped ? mapped : copy_blob(parts, n_parts, extent.size);

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  if (!mapped)
    g_ptr_array_add(spool->heap_blobs, address);
  g_ptr_array_add(spool->addresses, address);
  return g_array_append_val(spool->extents, extent)->len - 1;
}

gconstpointer sl_spool_blob(SlSpool *spool, guint32 blob, gsize *size) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  if (blob >= spool->extents->len)
    return NULL;
  *size = g_array_index(spool->extents, SlExtent, blob).size;
  return g_ptr_array_index(spool->addresses, blob);
}

SlScratch *sl_spool_scratch(SlSpool *spool) {
  return spool->scratch;
}

void sl_spool_set_scratch_folder(SlSpool *spool, const char *folder) {
  sl_scratch_free(spool->scratch);
  spool->scratch = sl_scratch_new(folder);
}

const SlExtent *sl_spool_extents(const SlSpool *spool, gsize *count) {
  *count = spool->extents->len;
  return (const SlExtent *)spool->extents->data;
}

int sl_spool_failure(const SlSpool *spool) {
  return spool->failure;
}

void sl_spool_pass(SlSpool *spool, guint32 blob) {
  enum { STRETCH_SHIFT = 25 };
  if (!spool->file)
    return;
  const SlExtent *extent = &g_array_index(spool->extents, SlExtent, blob);
  if (extent->offset >> STRETCH_SHIFT != (extent->offset + extent->size) >> STRETCH_SHIFT)
    madvise(g_mapped_file_get_contents(spool->file), g_mapped_file_get_length(spool->file), MADV_DONTNEED);
}

typedef struct {
  SlSpool *spool;
  SlJob *job;
  atomic_bool is_damaged;
} Verification;

static void verify_blob(guint index, guint worker, gpointer data) {
  Verification *verification = data;
  const SlExtent *extent = &g_array_index(verification->spool->extents, SlExtent, index);
  if (XXH3_64bits(g_ptr_array_index(verification->spool->addresses, index), extent->size) != extent->hash)
    verification->is_damaged = TRUE;
  sl_spool_pass(verification->spool, index);
  sl_job_advance(verification->job, 1);
}

gboolean sl_spool_verify(SlSpool *spool, SlJob *job) {
  Verification verification = {spool, job};
  sl_job_begin_stage(job, spool->extents->len);
  return sl_parallel_for(spool->extents->len, verify_blob, &verification, job, NULL) &&
         !verification.is_damaged;
}

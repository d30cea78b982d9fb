#include "store/trace/scratch.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DEFAULT_HEAP_MIB = 448, WINDOW_SIZE = 256 << 20, ALIGNMENT = 64 };

typedef struct {
  char *address;
  gsize offset, size;
} Window;

struct SlScratch {
  GMutex lock;
  char *folder; /* NULL where it may have no file. */
  int descriptor;
  gsize file_size, heap_size;
  GArray *windows;
  GPtrArray *blocks;
};

static atomic_size_t all_on_heap;

SlScratch *sl_scratch_new(const char *folder) {
  SlScratch *scratch = g_new0(SlScratch, 1);
  g_mutex_init(&scratch->lock);
  scratch->folder = g_strdup(folder);
  scratch->descriptor = -1;
  scratch->windows = g_array_new(FALSE, FALSE, sizeof(Window));
  scratch->blocks = g_ptr_array_new_with_free_func(g_free);
  return scratch;
}

SlScratch *sl_scratch_new_beside(const SlScratch *other) {
  return sl_scratch_new(other->folder);
}

void sl_scratch_free(SlScratch *scratch) {
  for (guint i = 0; i < scratch->windows->len; i++)
    munmap(g_array_index(scratch->windows, Window, i).address,
           g_array_index(scratch->windows, Window, i).size);
  if (scratch->descriptor >= 0)
    close(scratch->descriptor);
  all_on_heap -= scratch->heap_size;
  g_array_unref(scratch->windows);
  g_ptr_array_unref(scratch->blocks);
  g_free(scratch->folder);
  g_mutex_clear(&scratch->lock);
  g_free(scratch);
}

static gboolean fits_heap(gsize size) {
  const char *chosen = g_getenv("SLACKLINE_SCRATCH_MIB");
  return size == 0 ||
         (all_on_heap + size) >> 20 < (chosen ? g_ascii_strtoull(chosen, NULL, 10) : DEFAULT_HEAP_MIB);
}

static gboolean open_file(SlScratch *scratch) {
  g_autofree char *path = g_build_filename(scratch->folder, "scratch-XXXXXX", NULL);
  g_mkdir_with_parents(scratch->folder, 0700);
  scratch->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  return scratch->descriptor >= 0 && unlink(path) == 0;
}

/* Zeros in the file, at `offset`. The disk is reserved first, since a write through a mapping cannot fail in
 * any other way than by ending the program. NULL where there is no room. */
static char *reserve(SlScratch *scratch, gsize size, gsize *offset) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&scratch->lock);
  *offset = scratch->file_size;
  if (!scratch->folder || (scratch->descriptor < 0 && !open_file(scratch)) ||
      posix_fallocate(scratch->descriptor, (off_t)*offset, (off_t)size) != 0)
    return NULL;
  Window window = scratch->windows->len ? g_array_index(scratch->windows, Window, scratch->windows->len - 1)
                                        : (Window){0};
  if (*offset + size > window.offset + window.size) {
    window.offset = *offset - *offset % (gsize)sysconf(_SC_PAGESIZE);
    window.size = MAX(WINDOW_SIZE, *offset + size - window.offset);
    window.address = mmap(NULL, window.size, PROT_READ | PROT_WRITE, MAP_SHARED, scratch->descriptor,
                          (off_t)window.offset);
    if (window.address == MAP_FAILED)
      return NULL;
    g_array_append_val(scratch->windows, window);
  }
  scratch->file_size += size + -size % ALIGNMENT;
  return window.address + (*offset - window.offset);
}

static gpointer keep_block(SlScratch *scratch, gpointer block, gsize size) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&scratch->lock);
  g_ptr_array_add(scratch->blocks, block);
  scratch->heap_size += size;
  all_on_heap += size;
  return block;
}

gpointer sl_scratch_allocate_zeros(SlScratch *scratch, gsize count, gsize item_size) {
  gsize size = count * item_size, offset;
  char *mapped = fits_heap(size) ? NULL : reserve(scratch, size, &offset);
  return mapped ? mapped : keep_block(scratch, g_malloc0(MAX(size, 1)), size);
}

gpointer sl_scratch_take(SlScratch *scratch, GArray *array) {
  gsize size = (gsize)array->len * g_array_get_element_size(array), offset;
  char *mapped = fits_heap(size) ? NULL : reserve(scratch, size, &offset);
  if (!mapped)
    return keep_block(scratch, g_realloc(g_array_free(array, FALSE), MAX(size, 1)), size);
  /* A write spares a page fault for each page. */
  ssize_t written = pwrite(scratch->descriptor, array->data, size, (off_t)offset);
  written = MAX(written, 0);
  memcpy(mapped + written, array->data + written, size - (gsize)written);
  g_array_unref(array);
  return mapped;
}

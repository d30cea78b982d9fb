#include "app/memory-limit/out-of-memory.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

static char *last_words;

static void give_up(void) {
  static atomic_flag is_giving_up = ATOMIC_FLAG_INIT;
  /* Workers tend to run out together, and one of them is enough to say so. */
  while (atomic_flag_test_and_set(&is_giving_up))
    pause();
  G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
  _exit(EXIT_FAILURE);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {
  if (strstr(message, "failed to allocate") || strstr(message, "overflow") ||
      strstr(message, "creating thread"))
    give_up();
  g_log_default_handler(domain, level, message, data);
}

void sl_exit_when_out_of_memory(const char *message) {
  last_words = g_strconcat(message, "\n", NULL);
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
}

/* The handler alone is not enough: GLib needs memory to call it, and other libraries use the NULL that they
 * get or take it for a damaged file. So these stand in front of glibc's functions, unless a sanitizer does.
 */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

/* A greater size may come from a damaged file, which its reader can say better. */
#define LARGEST_PLAUSIBLE ((size_t)1 << 30)

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *memory, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static void *insist(void *memory, size_t size) {
  if (G_UNLIKELY(!memory) && size > 0 && size <= LARGEST_PLAUSIBLE && last_words)
    give_up();
  return memory;
}

void *malloc(size_t size) {
  return insist(glibc_malloc(size), size);
}

void *calloc(size_t nmemb, size_t size) {
  return insist(glibc_calloc(nmemb, size), nmemb * size);
}

void *realloc(void *ptr, size_t size) {
  return insist(glibc_realloc(ptr, size), size);
}

int posix_memalign(void **memptr, size_t alignment, size_t size) {
  *memptr = insist(glibc_memalign(alignment, size), size);
  return *memptr ? 0 : ENOMEM;
}

#endif

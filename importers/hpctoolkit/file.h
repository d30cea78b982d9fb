/* One .db file of a database: structures of little-endian numbers that point at each other by offset. */
#pragma once

#include <glib.h>

#define SL_HPC_MAGIC "HPCTOOLKIT"

typedef struct {
  GMappedFile *mapping;
  char *name; /* For messages. */
  const guint8 *bytes;
  guint64 size;
  gboolean is_damaged; /* Something was asked for that lies outside it. */
} SlHpcFile;

/* `format` is the four letters after the magic. Clear the file also after a failure. */
gboolean sl_hpc_open(SlHpcFile *file, const char *folder, const char *name, const char *format,
                     GError **error);
void sl_hpc_close(SlHpcFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlHpcFile, sl_hpc_close)

/* Each of these marks the file as damaged where it does not hold what is asked for, and gives 0 or NULL. */
gboolean sl_hpc_holds(SlHpcFile *file, guint64 offset, guint64 size);
/* A field of `width` bytes in the structure at `base`. */
guint64 sl_hpc_number(SlHpcFile *file, guint64 base, guint field, guint width);
/* What that field points at; NULL for the pointer 0. */
const char *sl_hpc_string(SlHpcFile *file, guint64 base, guint field);

static inline guint64 sl_hpc_pointer(SlHpcFile *file, guint64 base, guint field) {
  return sl_hpc_number(file, base, field, 8);
}

/* Where the `index`-th section begins. */
static inline guint64 sl_hpc_section(SlHpcFile *file, guint index) {
  return sl_hpc_pointer(file, 0x10 + 0x10 * (guint64)index, 8);
}

/* Fails if the file is marked as damaged. */
gboolean sl_hpc_check(const SlHpcFile *file, GError **error);

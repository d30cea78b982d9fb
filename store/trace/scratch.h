/* Room for the large arrays that are freed together. Once all such arrays hold
 * SLACKLINE_SCRATCH_MIB of the heap, further ones lie in a mapped file without a name, which the system
 * can put aside. Thread-safe. */
#pragma once

#include <glib.h>

typedef struct SlScratch SlScratch;

/* Without a `folder` for the file, all stays on the heap. */
SlScratch *sl_scratch_new(const char *folder);
/* With the same folder. */
SlScratch *sl_scratch_new_beside(const SlScratch *other);
void sl_scratch_free(SlScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlScratch, sl_scratch_free)

/* Never NULL. */
gpointer sl_scratch_allocate_zeros(SlScratch *scratch, gsize count, gsize item_size);
#define sl_scratch_zeros(scratch, Type, count) \
  ((Type *)sl_scratch_allocate_zeros((scratch), (count), sizeof(Type)))

/* Takes the array, and returns where its items are now. Never NULL. */
gpointer sl_scratch_take(SlScratch *scratch, GArray *array);

/* Goes through the waits of all threads. */
#pragma once

#include "analysis/waits/waits.h"

/* The first wait for NULL, and NULL after the last. */
static inline const SlWait *test_next_wait(const SlWaits *waits, const SlWait *wait) {
  if (wait && wait + 1 < sl_thread_waits(waits, wait->thread).end)
    return wait + 1;
  for (guint32 thread = wait ? wait->thread + 1 : 0; thread < waits->n_threads; thread++)
    if (waits->threads[thread].count > 0)
      return waits->threads[thread].waits;
  return NULL;
}

/* Finds one thread's records in the tables of its process, by binary search. */
#pragma once

#include "core/order.h"
#include "store/trace/trace.h"

/* Indices from `first` up to, but without, `end`. */
typedef struct {
  guint32 first, end;
} SlSlice;

/* The thread's sends that start within `range`. */
SlSlice sl_thread_sends(const SlThread *thread, SlRange range);
/* The thread's receives and collectives that complete within `range`. */
SlSlice sl_thread_receives(const SlThread *thread, SlRange range);
SlSlice sl_thread_collectives(const SlThread *thread, SlRange range);

static inline const SlCall *sl_process_call(const SlProcess *process, guint32 call) {
  return &sl_process_records(process)->calls[call];
}

/* That of the region as it was recorded. */
SlRole sl_call_role(const SlTrace *trace, const SlProcess *process, guint32 call);

static inline const SlThread *sl_call_thread(const SlProcess *process, guint32 call) {
  return sl_process_thread(process, sl_process_records(process)->calls[call].thread);
}

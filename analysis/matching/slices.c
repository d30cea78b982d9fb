#include "analysis/matching/slices.h"

#define FIRST_FROM(thread, table, field, time)                                         \
  SL_FIRST_WHERE(i, 0, (thread)->process->counts.table,                                \
                 is_from(thread, sl_process_records((thread)->process)->table[i].call, \
                         sl_process_records((thread)->process)->table[i].field, time))

static gboolean is_from(const SlThread *thread, guint32 call, SlTicks time, SlTicks from) {
  guint32 number = sl_process_call(thread->process, call)->thread;
  return number > thread->number || (number == thread->number && time >= from);
}

SlSlice sl_thread_sends(const SlThread *thread, SlRange range) {
  return (SlSlice){FIRST_FROM(thread, sends, time, range.from), FIRST_FROM(thread, sends, time, range.to)};
}

SlSlice sl_thread_receives(const SlThread *thread, SlRange range) {
  return (SlSlice){FIRST_FROM(thread, receives, time, range.from),
                   FIRST_FROM(thread, receives, time, range.to)};
}

SlSlice sl_thread_collectives(const SlThread *thread, SlRange range) {
  return (SlSlice){FIRST_FROM(thread, collectives, end, range.from),
                   FIRST_FROM(thread, collectives, end, range.to)};
}

SlRole sl_call_role(const SlTrace *trace, const SlProcess *process, guint32 call) {
  const SlRegion *region =
      sl_process_recorded_region(trace, process, sl_process_call(process, call)->local_path);
  return region ? region->role : SL_ROLE_PLAIN;
}

/* Teams, tasks, locks and POSIX threads. The records named Omp… are those of OTF2 before 1.2. */
#include "importers/otf2/events.h"

static OTF2_CallbackCode on_fork(SL_OTF2_EVENT, OTF2_Paradigm model, uint32_t n_threads) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time), &(SlEvent){SL_EVENT_FORK});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_join(SL_OTF2_EVENT, OTF2_Paradigm model) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time), &(SlEvent){SL_EVENT_JOIN});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_team_begin(SL_OTF2_EVENT, OTF2_CommRef team) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_BEGIN_TEAM, .key = team});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_team_end(SL_OTF2_EVENT, OTF2_CommRef team) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time), &(SlEvent){SL_EVENT_END_TEAM});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_omp_task_create(SL_OTF2_EVENT, uint64_t task) {
  sl_builder_create_task(sl_otf2_builder(data), sl_otf2_ticks(data, time), task);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_task_create(SL_OTF2_EVENT, OTF2_CommRef team, uint32_t creator,
                                        uint32_t generation) {
  return on_omp_task_create(location, time, position, data, attributes,
                            sl_otf2_task_id(team, creator, generation));
}

static OTF2_CallbackCode on_omp_task_switch(SL_OTF2_EVENT, uint64_t task) {
  SlOtf2Stream *stream = data;
  SlTicks ticks = sl_otf2_ticks(stream, time);
  guint32 thread = stream->location->thread;
  for (guint i = sl_otf2_departing_calls(stream->migrations, thread, position); i > 0; i--)
    sl_builder_leave(stream->builder, ticks, SL_NONE);
  sl_builder_switch_task(stream->builder, ticks, task);
  guint count;
  const guint32 *regions = sl_otf2_arriving_calls(stream->migrations, thread, position, &count);
  for (guint i = 0; i < count; i++)
    sl_builder_resume(stream->builder, ticks, regions[i]);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_task_switch(SL_OTF2_EVENT, OTF2_CommRef team, uint32_t creator,
                                        uint32_t generation) {
  return on_omp_task_switch(location, time, position, data, attributes,
                            sl_otf2_task_id(team, creator, generation));
}

static OTF2_CallbackCode on_omp_task_complete(SL_OTF2_EVENT, uint64_t task) {
  sl_builder_complete_task(sl_otf2_builder(data), sl_otf2_ticks(data, time), task);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_task_complete(SL_OTF2_EVENT, OTF2_CommRef team, uint32_t creator,
                                          uint32_t generation) {
  return on_omp_task_complete(location, time, position, data, attributes,
                              sl_otf2_task_id(team, creator, generation));
}

static OTF2_CallbackCode on_acquire(SL_OTF2_EVENT, OTF2_Paradigm model, uint32_t lock, uint32_t order) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_ACQUIRE, .key = sl_id_pair(model, lock), .tag = order});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_release(SL_OTF2_EVENT, OTF2_Paradigm model, uint32_t lock, uint32_t order) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_RELEASE, .key = sl_id_pair(model, lock), .tag = order});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_omp_acquire(SL_OTF2_EVENT, uint32_t lock, uint32_t order) {
  return on_acquire(location, time, position, data, attributes, OTF2_PARADIGM_OPENMP, lock, order);
}

static OTF2_CallbackCode on_omp_release(SL_OTF2_EVENT, uint32_t lock, uint32_t order) {
  return on_release(location, time, position, data, attributes, OTF2_PARADIGM_OPENMP, lock, order);
}

/* A detached thread ends with an undefined sequence count, and nothing waits for it. */
static OTF2_CallbackCode read_life(void *data, OTF2_TimeStamp time, SlThreadEventKind kind,
                                   OTF2_CommRef contingent, uint64_t sequence) {
  if (sequence == OTF2_UNDEFINED_UINT64)
    sl_builder_note(sl_otf2_builder(data), sl_otf2_ticks(data, time));
  else
    sl_builder_event(
        sl_otf2_builder(data), sl_otf2_ticks(data, time),
        &(SlEvent){SL_EVENT_THREAD, .variant = kind, .key = sequence ^ (guint64)contingent << 40});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_create(SL_OTF2_EVENT, OTF2_CommRef contingent, uint64_t sequence) {
  return read_life(data, time, SL_THREAD_CREATE, contingent, sequence);
}

static OTF2_CallbackCode on_begin(SL_OTF2_EVENT, OTF2_CommRef contingent, uint64_t sequence) {
  return read_life(data, time, SL_THREAD_BEGIN, contingent, sequence);
}

static OTF2_CallbackCode on_end(SL_OTF2_EVENT, OTF2_CommRef contingent, uint64_t sequence) {
  return read_life(data, time, SL_THREAD_END, contingent, sequence);
}

static OTF2_CallbackCode on_wait(SL_OTF2_EVENT, OTF2_CommRef contingent, uint64_t sequence) {
  return read_life(data, time, SL_THREAD_JOIN, contingent, sequence);
}

void sl_otf2_listen_for_threading(SlOtf2Handlers *handlers) {
  handlers->ThreadFork = on_fork;
  handlers->ThreadJoin = on_join;
  handlers->ThreadTeamBegin = on_team_begin;
  handlers->ThreadTeamEnd = on_team_end;
  handlers->OmpTaskCreate = on_omp_task_create;
  handlers->OmpTaskSwitch = on_omp_task_switch;
  handlers->OmpTaskComplete = on_omp_task_complete;
  handlers->ThreadTaskCreate = on_task_create;
  handlers->ThreadTaskSwitch = on_task_switch;
  handlers->ThreadTaskComplete = on_task_complete;
  handlers->ThreadAcquireLock = on_acquire;
  handlers->ThreadReleaseLock = on_release;
  handlers->OmpAcquireLock = on_omp_acquire;
  handlers->OmpReleaseLock = on_omp_release;
  handlers->ThreadCreate = on_create;
  handlers->ThreadBegin = on_begin;
  handlers->ThreadEnd = on_end;
  handlers->ThreadWait = on_wait;
}

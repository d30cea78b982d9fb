/* The sources of edges. graph.c lists the order in which they run. */
#pragma once

#include "analysis/sync/emitter.h"

/* These go through the whole run, on one thread, and on every rank of a crew. */
void sl_emit_init_and_finalize(const SlEmitter *emitter);
void sl_emit_unrecorded_collectives(const SlEmitter *emitter);
void sl_emit_epochs(const SlEmitter *emitter);
void sl_emit_window_locks(const SlEmitter *emitter);
void sl_emit_ccl(const SlEmitter *emitter);

/* These run for each process, in parallel. */
void sl_emit_collectives(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_messages(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_teams(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_tasks(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_locks(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_thread_lives(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_devices(const SlEmitter *emitter, const SlProcess *process);
void sl_emit_handovers(const SlEmitter *emitter, const SlProcess *process);

/* These too, once the process's edges are sorted and each call's `since` is set. */
void sl_emit_progress(const SlEmitter *emitter, const SlProcess *process);
void sl_leave_clues(const SlEmitter *emitter, const SlProcess *process);

/* These come before all sources. */
gint64 sl_largest_buffered_message(const SlTrace *trace, const SlMatching *matching,
                                   const SlProcess *process);
/* Appends SlUnrecordedVisit, and marks the calls that complete one. */
void sl_find_unrecorded_visits(const SlThread *thread, const SlSyncCalls *calls, GArray *visits);

/* Extrae writes a GPU's stream as one more thread of its task, and a launch as a message to it. */
#pragma once

#include "importers/paraver/meanings.h"

/* For events in time order. Sets each thread's `is_stream`. */
void sl_prv_find_streams(SlPrv *prv);
/* Turns the states of a stream into kernels and copies. */
void sl_prv_translate_stream(const SlPrv *prv, SlPrvMeanings *meanings, SlPrvThread *stream);
/* Once the threads are translated. `message` is between a thread and a stream. */
gboolean sl_prv_add_launch(SlPrv *prv, const SlPrvMessage *message);
/* The call that `thread` has just left waited for the `number`-th thread of its task, from 1. */
void sl_prv_add_stream_wait(SlPrv *prv, const SlPrvThread *thread, guint64 number);

/* What the gathering and the writing of moments share. */
#pragma once

#include "importers/csv/writing/moments.h"

/* Within a tick, what starts an operation comes before what completes one. */
typedef enum {
  SEND,
  RECEIVE_POSTED,
  COLLECTIVE_STARTED,
  ACQUIRE,
  THREAD_EVENT,
  TRANSFER,
  WINDOW_SYNC,
  SEND_COMPLETED,
  RECEIVE,
  COLLECTIVE,
  RELEASE,
  COUNTER,
  TASK_EVENT,
  TRANSFER_COMPLETED,
} Kind;

/* One that was posted as its own call was entered needs no row to say so. */
static inline gboolean is_posted_apart(const SlRecords *records, const SlReceive *receive) {
  return receive->posting_call != receive->call || receive->posted != records->calls[receive->call].enter;
}

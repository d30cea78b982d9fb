/* What a file holds of one process. It is kept until its end, since names may follow the events. */
#pragma once

#include "store/unordered/unordered.h"

/* The numbers of a record. -1 where it has none. */
typedef enum {
  SL_ROCPROF_KIND,
  SL_ROCPROF_OPERATION,
  SL_ROCPROF_THREAD,
  SL_ROCPROF_CORRELATION,
  SL_ROCPROF_START,
  SL_ROCPROF_END,
  SL_ROCPROF_AGENT, /* Of a copy, its destination. */
  SL_ROCPROF_SOURCE_AGENT,
  SL_ROCPROF_QUEUE,
  SL_ROCPROF_STREAM,
  SL_ROCPROF_ID,    /* Of a kernel's symbol, an agent or a marker's text; an allocation's address. */
  SL_ROCPROF_BYTES, /* Of a kernel, its shared memory. */
  SL_ROCPROF_GRID,
  SL_ROCPROF_BLOCK = SL_ROCPROF_GRID + 3,
  SL_ROCPROF_DETAIL = SL_ROCPROF_BLOCK + 3, /* A symbol's registers, or an agent's number within its type. */
  SL_ROCPROF_N_NUMBERS
} SlRocprofNumber;

typedef enum {
  SL_ROCPROF_KERNELS,
  SL_ROCPROF_COPIES,
  SL_ROCPROF_CALLS,
  SL_ROCPROF_MARKERS,
  SL_ROCPROF_ALLOCATIONS,
  SL_ROCPROF_AGENTS, /* From here on, they define what an id stands for. */
  SL_ROCPROF_SYMBOLS,
  SL_ROCPROF_MARKER_TEXTS,
  SL_ROCPROF_N_LISTS
} SlRocprofList;

typedef struct {
  gint64 numbers[SL_ROCPROF_N_NUMBERS];
  const char *text; /* Of a symbol or a marker; otherwise NULL. */
} SlRocprofRecord;

typedef struct {
  const char *path, *pid, *host; /* The last two may be NULL. */
  GStringChunk *text;
  GArray *lists[SL_ROCPROF_N_LISTS]; /* SlRocprofRecord */
  GPtrArray *operations;             /* By kind: a GPtrArray of their names. */
} SlRocprofRecording;

void sl_rocprof_add_recording(SlUnordered *run, const SlRocprofRecording *recording);

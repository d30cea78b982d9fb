/* One recording in a rocpd file: the tables whose names end in its id. A merged file has several. */
#pragma once

#include "importers/database/database.h"
#include "store/unordered/unordered.h"

/* Where something happens: ids of rows of the tables rocpd_info_*, or -1. */
typedef struct {
  gint64 process, thread, agent, queue, stream;
} SlRocpdTrack;

typedef struct {
  gint64 correlation;
  char *message; /* Of a marker, or NULL. */
} SlRocpdEvent;

typedef struct {
  SlUnordered *run;
  SlDatabase *database;
  const char *suffix;
  GArray *allocations; /* SlGpuAllocation */
  /* All by id. */
  GHashTable *strings, *processes, *threads, *gpus, *events;
  GHashTable *tracks, *times; /* Empty before version 4 of the schema, whose rows refer to these. */
} SlCapture;

/* `table` is named without "rocpd_" and the suffix. */
void sl_capture_scan(const SlCapture *capture, const char *table, const char *columns);
void sl_capture_read_events(const SlCapture *capture);

/* Where in a trace a number came from. Table rows and shapes carry one, so that a click can lead there. */
#pragma once

#include "store/trace/trace.h"

/* Each field may be unset: SL_NONE, SL_NO_TIME or NULL. */
typedef struct {
  SlRange range;
  guint32 process, thread; /* Indices in the trace. */
  guint32 path, region;
  guint32 cluster;
  const char *variable; /* Owned by the table or scene that holds the place. */
} SlPlace;

#define SL_NOWHERE ((SlPlace){{SL_NO_TIME, SL_NO_TIME}, SL_NONE, SL_NONE, SL_NONE, SL_NONE, SL_NONE, NULL})

/* A stretch of a thread, with its process, and the path with its region. */
SlPlace sl_thread_place(const SlTrace *trace, guint32 thread, guint32 path, SlRange range);
/* With its region. */
SlPlace sl_place_of_path(const SlTrace *trace, guint32 path);
SlPlace sl_place_of_region(guint32 region);
SlPlace sl_place_of_process(guint32 process);
SlPlace sl_place_of_cluster(guint32 cluster);
SlPlace sl_place_of_range(SlRange range);

/* Moves the events of a trace in time: for a repaired clock, or a predicted run. */
#pragma once

#include "store/trace/trace.h"

typedef struct {
  SlTicks from, to;
} SlKnot;

/* The callbacks are called from workers. */
typedef struct {
  /* A new array of SlKnot, with `from` strictly rising and `to` never falling. Times between two knots are
   * interpolated and rounded down; outside them, they keep their distance to the nearest. */
  GArray *(*knots)(const SlThread *thread, gpointer data);
  /* NULL keeps all. */
  gboolean (*keeps_send)(const SlProcess *process, guint32 index, gpointer data);
  gboolean (*keeps_receive)(const SlProcess *process, guint32 index, gpointer data);
  gpointer data;
  const SlProblems *problems; /* In place of those of the trace; may be NULL. */
} SlRetiming;

/* A trace with new columns, in memory. Thread ids, path ids and the origin stay as they are. */
SlTrace *sl_trace_retime(const SlTrace *trace, const SlRetiming *retiming, SlJob *job, GError **error);

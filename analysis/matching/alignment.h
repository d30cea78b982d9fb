/* A trace may start while some members have a collective behind them that others are still in. */
#pragma once

#include "store/trace/ticks.h"

/* The operations of several members, each of which holds all of them at some moment. */
typedef struct {
  guint32 n_members;
  const guint32 *lengths;
  SlRange (*range)(guint32 member, guint32 position, gconstpointer data);
  gconstpointer data;
} SlTimedSeries;

/* How far into a series this looks. */
enum { SL_MOST_ALIGNED = 64 };

/* Sets `skips` to how many operations each member has before the first that all share, where the times then
 * agree better than without; and otherwise to 0. Returns whether any is skipped. */
gboolean sl_align_series(const SlTimedSeries *series, guint32 *skips);

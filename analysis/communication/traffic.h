/* Point-to-point messages, by who sends to whom and by size. A message counts where its send starts and
 * passes the filter, whether or not it was matched. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

typedef enum { SL_TRAFFIC_BY_PROCESS, SL_TRAFFIC_BY_NODE } SlTrafficKey;

typedef struct {
  guint32 sender, receiver; /* Process numbers, or ids of system nodes; SL_NONE where unknown. */
  guint64 messages, bytes;
  SlTicks waiting; /* For a late sender or a late receiver, in waits that start within the filter. */
  SlPlace place;   /* Of the longest wait; without one, of the first send. */
  SlTicks longest_wait;
  gboolean has_match; /* Without a matched message, its waiting is unknown. */
} SlLink;

/* An array of SlLink, by sender and then by receiver. Fails only if the job is cancelled. */
GArray *sl_traffic_links(const SlTrace *trace, const SlFilter *filter, SlTrafficKey key, SlJob *job,
                         GError **error);
/* That order. */
int sl_compare_links(gconstpointer a, gconstpointer b);

/* Class 0 holds empty messages, and class i those from 2^(i-1) bytes to below twice that. */
enum { SL_N_SIZE_CLASSES = 64 };

typedef struct {
  guint64 messages, bytes;
  SlPlace place; /* Of one of the sends. */
} SlSizeClass;

/* Adds to `classes`. Fails only if the job is cancelled. */
gboolean sl_traffic_sizes(const SlTrace *trace, const SlFilter *filter,
                          SlSizeClass classes[SL_N_SIZE_CLASSES], SlJob *job, GError **error);

static inline guint64 sl_size_class_start(guint size_class) {
  return size_class == 0 ? 0 : G_GUINT64_CONSTANT(1) << (size_class - 1);
}

/* A site is one call path on one thread. What holds between two sites in some of their visits, and is
 * possible in all, is taken to hold in all: the k-th visit of one needs the k-th of the other. */
#pragma once

#include "analysis/sync/inference/clues.h"

typedef struct {
  const guint32 *by_site; /* The thread's sync calls, by path and then in time order. */
  const guint32 *visits;  /* For each of them, how many of its path come before it. */
} SlThreadSites;

typedef struct {
  const SlEmitter *emitter;
  SlThreadSites *threads;
  SlTicks *shortest; /* For each path, its shortest call on any thread. */
  SlResults *results;
} SlSites;

/* NULL if the job is cancelled. */
SlSites *sl_sites_new(const SlEmitter *emitter, SlJob *job, GError **error);
void sl_sites_free(SlSites *sites);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlSites, sl_sites_free)

static inline guint32 sl_sync_call_path(const SlEmitter *emitter, guint32 thread, guint32 call) {
  return sl_process_path(emitter->trace->threads[thread].process,
                         emitter->calls[thread].calls[call].local_path);
}

/* Each visit of the first site needs the one of the second that is `lead` visits further. */
typedef struct {
  guint32 thread, path, pattern;
  guint32 partner, partner_path;
  gint32 lead;
} SlRelation;

int sl_relation_compare(gconstpointer left, gconstpointer right);
/* What an inferred edge of this pattern is marked with. */
SlEdgeFlags sl_inferred_flags(SlPattern pattern);

/* `relations` are SlRelation that have been seen. Adds the edges of those that no visit contradicts, and of
 * their mirror images in an exchange. FALSE if the job is cancelled. */
gboolean sl_emit_relations(const SlSites *sites, GArray *relations, SlJob *job, GError **error);

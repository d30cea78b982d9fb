/* What all members of a recorded collective need to know of it. It is found once, by the process that holds
 * the instance, so that each member can then make its own edges. */
#pragma once

#include "analysis/sync/inference/clues.h"

typedef struct {
  SlMoment supply; /* When those that supply have all started. SL_NO_TIME if none does. */
  SlMoment whole;  /* When all have, where the root of a broadcast needs that; otherwise SL_NO_TIME. */
  SlMoment root_start;
  guint32 root;         /* Its rank, or SL_NONE. */
  guint32 first_supply; /* Private: of a scan. */
  guint8 guessed;       /* The SlPattern of what only the times tell, or SL_NO_PATTERN. */
  guint8 may_lack_progress;
} SlOperation;

gboolean sl_find_operations(SlEmitter *emitter, SlJob *job, GError **error);
const SlOperation *sl_operation(const SlEmitter *emitter, guint32 instance);
/* In a scan, when the suppliers below `rank` have started. */
SlMoment sl_scan_supply(const SlEmitter *emitter, guint32 instance, guint32 rank);
/* Adds the meetings of the instances that the process holds. */
void sl_emit_meetings(const SlEmitter *emitter, const SlProcess *process);

static inline guint64 sl_operation_channel(guint32 instance, SlPattern pattern) {
  return sl_channel(0, 2 * instance + (pattern == SL_PATTERN_LATE_PROGRESS));
}

/* Offers by channel and time, among which are all of this one. NULL unless it is an operation's. */
const SlOffer *sl_operation_offers(const SlEmitter *emitter, guint64 channel, gsize *count);

SlPattern sl_collective_pattern(const SlCollective *collective);
/* FALSE where its start and its end are not among the sync calls of one thread. */
gboolean sl_find_member(const SlEmitter *emitter, SlRecordRef record, SlMember *member);

static inline gboolean sl_instance_is_rooted(const SlInstance *instance) {
  return instance->kind == SL_COLLECTIVE_ONE_TO_ALL || instance->kind == SL_COLLECTIVE_ALL_TO_ONE;
}

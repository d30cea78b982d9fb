/* What a location's own definitions say about its events: which global id each of its ids stands for, and how
 * far its clock is off. All zeros means no correction. */
#pragma once

#include <glib.h>
#include <math.h>
#include <otf2/otf2.h>

/* From one measured offset to the next. */
typedef struct {
  OTF2_TimeStamp from, to;
  gint64 offset;
  double slope;
} SlOtf2ClockStretch;

typedef struct {
  OTF2_IdMap *maps[OTF2_MAPPING_MAX];
  GArray *stretches;
  const SlOtf2ClockStretch *stretch; /* The one that the events have reached. */
} SlOtf2Corrections;

/* FALSE if the definitions are damaged. `reader` learns them too. */
gboolean sl_otf2_corrections_read(SlOtf2Corrections *corrections, OTF2_Reader *reader,
                                  OTF2_LocationRef location);
void sl_otf2_corrections_clear(SlOtf2Corrections *corrections);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlOtf2Corrections, sl_otf2_corrections_clear)

/* An id that the map lacks is global already. */
static inline guint64 sl_otf2_global_id(const SlOtf2Corrections *corrections, OTF2_MappingType type,
                                        guint64 id) {
  if (!corrections->maps[type])
    return id;
  uint64_t global;
  OTF2_IdMap_GetGlobalId(corrections->maps[type], id, &global);
  return global;
}

/* Rounds as libotf2 does, and like it never returns to an earlier stretch. The first and the last stretch
 * also hold for the time before and after them. */
static inline OTF2_TimeStamp sl_otf2_global_time(SlOtf2Corrections *corrections, OTF2_TimeStamp time) {
  if (!corrections->stretch)
    return time;
  while (G_UNLIKELY(time > corrections->stretch->to))
    corrections->stretch++;
  const SlOtf2ClockStretch *stretch = corrections->stretch;
  double elapsed = time >= stretch->from ? (double)(time - stretch->from) : -(double)(stretch->from - time);
  return time + (guint64)stretch->offset + (guint64)llrint(stretch->slope * elapsed);
}

/* The decoder's short way: enters and leaves go from their bytes straight into the builder. */
#include "importers/otf2/cursor.h"
#include "importers/otf2/events.h"
#include "store/trace/building/call-run.h"

enum {
  MOST_BYTES_TOUCHED = 9 + 2 + 8, /* A timestamp, the code and the size, and one load. */
  MOST_PLAIN_IDS = 1 << 20,
};

G_NO_INLINE static void learn_region(const SlOtf2Stream *stream, const SlOtf2Corrections *corrections,
                                     guint32 id) {
  guint32 region = sl_otf2_region(stream->archive,
                                  (OTF2_RegionRef)sl_otf2_global_id(corrections, OTF2_MAPPING_REGION, id));
  if (id >= MOST_PLAIN_IDS || region == SL_NONE ||
      sl_role_keeps_call(sl_definitions_region(stream->archive->definitions, region)->role))
    return;
  g_array_set_size(stream->plain_regions, MAX(stream->plain_regions->len, id + 1));
  g_array_index(stream->plain_regions, guint32, id) = region + 1;
}

guint64 sl_otf2_take_plain_calls(void *data, SlOtf2Place *place, guint64 n_wanted) {
  const SlOtf2Stream *stream = data;
  SlCallRun run;
  if (stream->allocators->len > 0 || stream->archive->stamps_per_tick > 1 ||
      !sl_call_run_begin(&run, stream->builder))
    return 0;
  const guint32 *regions = (const guint32 *)stream->plain_regions->data;
  guint n_regions = stream->plain_regions->len;
  gboolean is_corrected = place->corrections->stretch != NULL;
  const guint8 *at = place->cursor.at;
  OTF2_TimeStamp stamp = place->local_time;
  guint64 n_sure = MIN((guint64)(place->cursor.end - at) / MOST_BYTES_TOUCHED, n_wanted), n_left = n_sure;
  for (; n_left > 0; n_left--) {
    SlOtf2Cursor roomy = {at, .has_room = TRUE};
    guint8 code = sl_otf2_take_code(&roomy, &stamp);
    if (G_UNLIKELY((code != SL_OTF2_ENTER && code != SL_OTF2_LEAVE) || *roomy.at > sizeof(OTF2_RegionRef)))
      break;
    guint32 id = (guint32)sl_otf2_take_packed(&roomy, sizeof(OTF2_RegionRef));
    if (G_UNLIKELY(id >= n_regions || !regions[id])) {
      learn_region(stream, place->corrections, id);
      break;
    }
    SlTicks time = (SlTicks)(is_corrected ? sl_otf2_global_time(place->corrections, stamp) : stamp);
    /* A stamp that is too large for ticks comes out below 0, and so takes the careful way too. */
    if (G_UNLIKELY(time == G_MAXINT64 ||
                   !(code == SL_OTF2_ENTER ? sl_call_run_enter(&run, time, regions[id] - 1)
                                           : sl_call_run_leave(&run, time, regions[id] - 1))))
      break;
    at = roomy.at;
  }
  sl_call_run_end(&run);
  place->cursor.at = at;
  place->local_time = stamp;
  return n_sure - n_left;
}

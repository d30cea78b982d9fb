/* The decoder's short way: enters and leaves go from their bytes straight into the builder. */
#include "importers/otf2/cursor.h"
#include "importers/otf2/events.h"
#include "store/trace/call-run.h"

enum { MOST_BYTES_TOUCHED = 9 + 2 + 8 }; /* A timestamp, the code and the size, and one load. */

guint64 sl_otf2_take_plain_calls(void *data, SlOtf2Place *place, guint64 n_wanted) {
  const SlOtf2Stream *stream = data;
  SlCallRun run;
  if (stream->allocators->len > 0 || !sl_call_run_begin(&run, stream->builder))
    return 0;
  const guint32 *regions = (const guint32 *)stream->archive->dense_regions->data;
  guint n_regions = stream->archive->dense_regions->len;
  const guint8 *at = place->cursor.at;
  OTF2_TimeStamp stamp = place->local_time;
  guint64 n_sure = MIN((guint64)(place->cursor.end - at) / MOST_BYTES_TOUCHED, n_wanted), n_left = n_sure;
  for (; n_left > 0; n_left--) {
    SlOtf2Cursor roomy = {at, .has_room = TRUE};
    guint8 code = sl_otf2_take_code(&roomy, &stamp);
    if (G_UNLIKELY((code != SL_OTF2_ENTER && code != SL_OTF2_LEAVE) || *roomy.at > sizeof(OTF2_RegionRef)))
      break;
    guint64 id = sl_otf2_take(&roomy, OTF2_TYPE_REGION, place->corrections);
    if (G_UNLIKELY(id >= n_regions || regions[id] == SL_NONE))
      break;
    SlTicks time = sl_otf2_ticks(stream, sl_otf2_global_time(place->corrections, stamp));
    if (!(code == SL_OTF2_ENTER ? sl_call_run_enter(&run, time, regions[id])
                                : sl_call_run_leave(&run, time, regions[id])))
      break;
    at = roomy.at;
  }
  sl_call_run_end(&run);
  place->cursor.at = at;
  place->local_time = stamp;
  return n_sure - n_left;
}

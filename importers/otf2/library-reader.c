#include "importers/otf2/library-reader.h"

#include <glib-object.h>

/* Between two looks at Cancel. */
enum { EVENTS_PER_BATCH = 1 << 16 };

/* As with GObject's signals, a callback may leave out the trailing arguments. */
static GCallback either(GCallback own, const SlOtf2Handlers *handlers) {
  return own ? own : G_CALLBACK(handlers->Other);
}

static void register_handlers(OTF2_Reader *reader, OTF2_EvtReader *events, const SlOtf2Order *order) {
  const SlOtf2Handlers *handlers = order->handlers;
  OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New();
#define REGISTER(code, Kind, ...)              \
  OTF2_EvtReaderCallbacks_Set##Kind##Callback( \
      callbacks, (OTF2_EvtReaderCallback_##Kind)either(G_CALLBACK(handlers->Kind), handlers));
  SL_OTF2_RECORDS(REGISTER)
  OTF2_EvtReaderCallbacks_SetUnknownCallback(callbacks, handlers->Unknown);
  OTF2_Reader_RegisterEvtCallbacks(reader, events, callbacks, order->data);
  OTF2_EvtReaderCallbacks_Delete(callbacks);
}

guint64 sl_otf2_read_with_library(OTF2_Reader *reader, const SlOtf2Order *order) {
  OTF2_EvtReader *events = OTF2_Reader_GetEvtReader(reader, order->location);
  if (!events)
    return 0;
  register_handlers(reader, events, order);
  guint64 total = 0;
  for (gboolean has_more = TRUE; has_more && total < order->n_wanted;) {
    uint64_t batch = MIN(EVENTS_PER_BATCH, order->n_wanted - total), count = 0;
    has_more = OTF2_Reader_ReadLocalEvents(reader, events, batch, &count) == OTF2_SUCCESS && count == batch;
    total += count;
    has_more &= order->advance(total, order->owner);
  }
  OTF2_Reader_CloseEvtReader(reader, events);
  return total;
}

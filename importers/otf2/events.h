/* Hands the event records of one location to the builder. */
#pragma once

#include "importers/otf2/archive.h"

/* The user data of all event callbacks. */
typedef struct {
  const SlOtf2Archive *archive;
  SlBuilder *builder; /* NULL while only `last_time` is wanted. */
  guint32 process;    /* Its number. */
  SlTicks last_time;
  GArray *context;             /* Scratch: regions. */
  GHashTable *requested_locks; /* RMA locks that are asked for and not yet acquired. */

  /* The allocator call that is open. */
  SlTicks allocator_enter;
  guint64 allocation_size, released_address;
} SlOtf2Stream;

/* What every event callback begins with. */
#define SL_OTF2_EVENT                                                            \
  OTF2_LocationRef location, OTF2_TimeStamp time, uint64_t position, void *data, \
      OTF2_AttributeList *attributes

static inline SlTicks sl_otf2_ticks(OTF2_TimeStamp time) {
  return (SlTicks)MIN(time, G_MAXINT64 - 1);
}

static inline SlBuilder *sl_otf2_builder(void *data) {
  return ((SlOtf2Stream *)data)->builder;
}

/* Every kind of record, for its time alone. The others then replace the callbacks of their kinds. */
void sl_otf2_listen_for_times(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_calls(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_messages(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_window_use(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_threading(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_counters(OTF2_EvtReaderCallbacks *callbacks);
void sl_otf2_listen_for_io(OTF2_EvtReaderCallbacks *callbacks);

SlCollectiveKind sl_otf2_collective_kind(OTF2_CollectiveOp operation);
/* The root of `collective` is still a rank. */
OTF2_CallbackCode sl_otf2_end_collective(SlOtf2Stream *stream, OTF2_TimeStamp time, SlCollective collective,
                                         guint64 request);

/* Counts and skips a record that refers to something undefined. */
OTF2_CallbackCode sl_otf2_skip_undefined(SlOtf2Stream *stream, OTF2_TimeStamp time);

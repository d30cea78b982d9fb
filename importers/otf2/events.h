/* Hands the event records of one location to the builder. */
#pragma once

#include "importers/otf2/migrations.h"
#include "importers/otf2/reading.h"
#include "store/trace/arguments.h"

/* As the archive has them. */
typedef struct {
  OTF2_TimeStamp first, last;
} SlOtf2Stamps;

/* An open call of an allocator. */
typedef struct {
  SlTicks enter;
  guint32 region;
  guint64 size, released_address;
} SlOtf2Allocator;

/* The user data of all handlers. */
typedef struct {
  const SlOtf2Archive *archive;
  SlBuilder *builder; /* NULL while only `stamps` are wanted. */
  const SlOtf2Location *location;
  guint32 process; /* Its number. */
  const SlOtf2Migrations *migrations;
  SlArgumentLog *arguments;
  GArray *scratch_regions, *scratch_arguments;
  GArray *allocators;          /* SlOtf2Allocator, the innermost last. */
  GHashTable *requested_locks; /* RMA locks that are asked for and not yet acquired. */
  GArray *plain_regions;       /* By the location's own id: 1 + a region whose calls need no care, or 0. */
  gboolean is_copying;
  SlOtf2Stamps stamps;
  gboolean stops_at_first;
} SlOtf2Stream;

static inline SlTicks sl_otf2_to_ticks(const SlOtf2Archive *archive, OTF2_TimeStamp time) {
  if (G_UNLIKELY(archive->stamps_per_tick > 1))
    time /= archive->stamps_per_tick;
  return (SlTicks)MIN(time, G_MAXINT64 - 1);
}

static inline SlTicks sl_otf2_ticks(const void *data, OTF2_TimeStamp time) {
  return sl_otf2_to_ticks(((const SlOtf2Stream *)data)->archive, time);
}

static inline SlBuilder *sl_otf2_builder(void *data) {
  return ((SlOtf2Stream *)data)->builder;
}

/* Of the whole run. Without `wants_last`, only the first event of each location is read. */
gboolean sl_otf2_find_stamps(const SlOtf2Archive *archive, gboolean wants_last, SlOtf2Stamps *stamps,
                             GError **error);

/* Every kind of record, for its time alone. The others then take over their kinds. */
void sl_otf2_listen_for_times(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_calls(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_device_work(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_parameters(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_messages(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_window_use(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_threading(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_counters(SlOtf2Handlers *handlers);
void sl_otf2_listen_for_io(SlOtf2Handlers *handlers);

guint64 sl_otf2_take_plain_calls(void *data, SlOtf2Place *place, guint64 n_wanted);

SlCollectiveKind sl_otf2_collective_kind(OTF2_CollectiveOp operation);
/* The root of `collective` is still a rank. */
OTF2_CallbackCode sl_otf2_end_collective(SlOtf2Stream *stream, OTF2_TimeStamp time, SlCollective collective,
                                         guint64 request);

/* The attributes of one record, by their meaning. */
typedef struct {
  guint64 values[SL_OTF2_N_MEANINGS]; /* 0 where absent. */
  guint8 has[SL_OTF2_N_MEANINGS];
} SlOtf2Hints;

static inline gboolean sl_otf2_has_attributes(const SlOtf2Stream *stream,
                                              const OTF2_AttributeList *attributes) {
  return attributes && stream->archive->has_attributes &&
         OTF2_AttributeList_GetNumberOfElements(attributes) > 0;
}

/* Keeps them as arguments of the open call. */
SlOtf2Hints sl_otf2_read_attributes(SlOtf2Stream *stream, OTF2_TimeStamp time,
                                    const OTF2_AttributeList *attributes);

/* These three are about the open call. */
void sl_otf2_read_device_hints(SlOtf2Stream *stream, SlTicks time, const SlOtf2Hints *hints);
void sl_otf2_read_call_site(SlOtf2Stream *stream, SlTicks time, guint64 site);
void sl_otf2_read_stream_enter(SlOtf2Stream *stream, SlTicks time);
/* Score-P writes a stream's copy as a transfer outside any call. It gets one, so that the GPU is not idle. */
void sl_otf2_begin_copy(SlOtf2Stream *stream, SlTicks time, SlTransferKind kind);
void sl_otf2_end_copy(SlOtf2Stream *stream, SlTicks time, gboolean is_complete);

/* Counts and skips a record that refers to something undefined. */
OTF2_CallbackCode sl_otf2_skip_undefined(SlOtf2Stream *stream, OTF2_TimeStamp time);

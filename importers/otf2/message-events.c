/* Messages and collectives. */
#include "importers/otf2/events.h"

/* `message` has the peer and the communicator as they were recorded. */
static OTF2_CallbackCode read_message(SlOtf2Stream *stream, OTF2_TimeStamp time, SlEvent *message) {
  message->communicator = sl_id_map_get(stream->archive->communicator_ids, message->communicator);
  message->peer = sl_otf2_peer(stream->archive, message->communicator, message->peer, stream->process);
  if (message->peer == SL_NONE)
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_event(stream->builder, sl_otf2_ticks(stream, time), message);
  return OTF2_CALLBACK_SUCCESS;
}

#define MESSAGE uint32_t rank, OTF2_CommRef communicator, uint32_t tag, uint64_t bytes
#define EVENT(kind, request) (&(SlEvent){kind, .peer = rank, communicator, .tag = tag, request, bytes})

static OTF2_CallbackCode on_isend(SL_OTF2_EVENT, MESSAGE, uint64_t request) {
  return read_message(data, time, EVENT(SL_EVENT_SEND, request));
}

static OTF2_CallbackCode on_send(SL_OTF2_EVENT, MESSAGE) {
  return read_message(data, time, EVENT(SL_EVENT_SEND, SL_NO_REQUEST));
}

static OTF2_CallbackCode on_irecv(SL_OTF2_EVENT, MESSAGE, uint64_t request) {
  return read_message(data, time, EVENT(SL_EVENT_RECEIVE, request));
}

static OTF2_CallbackCode on_receive(SL_OTF2_EVENT, MESSAGE) {
  return read_message(data, time, EVENT(SL_EVENT_RECEIVE, SL_NO_REQUEST));
}

static OTF2_CallbackCode on_send_complete(SL_OTF2_EVENT, uint64_t request) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_COMPLETE_SEND, .key = request});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_post(SL_OTF2_EVENT, uint64_t request) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_POST, .key = request});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_cancel(SL_OTF2_EVENT, uint64_t request) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_CANCEL, .key = request});
  return OTF2_CALLBACK_SUCCESS;
}

SlCollectiveKind sl_otf2_collective_kind(OTF2_CollectiveOp operation) {
  static const SlCollectiveKind kinds[] = {
      [OTF2_COLLECTIVE_OP_BARRIER] = SL_COLLECTIVE_BARRIER,
      [OTF2_COLLECTIVE_OP_BCAST] = SL_COLLECTIVE_ONE_TO_ALL,
      [OTF2_COLLECTIVE_OP_GATHER] = SL_COLLECTIVE_ALL_TO_ONE,
      [OTF2_COLLECTIVE_OP_GATHERV] = SL_COLLECTIVE_ALL_TO_ONE,
      [OTF2_COLLECTIVE_OP_SCATTER] = SL_COLLECTIVE_ONE_TO_ALL,
      [OTF2_COLLECTIVE_OP_SCATTERV] = SL_COLLECTIVE_ONE_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLGATHER] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLGATHERV] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLTOALL] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLTOALLV] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLTOALLW] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_ALLREDUCE] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_REDUCE] = SL_COLLECTIVE_ALL_TO_ONE,
      [OTF2_COLLECTIVE_OP_REDUCE_SCATTER] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_SCAN] = SL_COLLECTIVE_SCAN,
      [OTF2_COLLECTIVE_OP_EXSCAN] = SL_COLLECTIVE_SCAN,
      [OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK] = SL_COLLECTIVE_ALL_TO_ALL,
      [OTF2_COLLECTIVE_OP_CREATE_HANDLE] = SL_COLLECTIVE_CREATE,
      [OTF2_COLLECTIVE_OP_DESTROY_HANDLE] = SL_COLLECTIVE_DESTROY,
      [OTF2_COLLECTIVE_OP_ALLOCATE] = SL_COLLECTIVE_CREATE,
      [OTF2_COLLECTIVE_OP_DEALLOCATE] = SL_COLLECTIVE_DESTROY,
      [OTF2_COLLECTIVE_OP_CREATE_HANDLE_AND_ALLOCATE] = SL_COLLECTIVE_CREATE,
      [OTF2_COLLECTIVE_OP_DESTROY_HANDLE_AND_DEALLOCATE] = SL_COLLECTIVE_DESTROY,
  };
  return operation < G_N_ELEMENTS(kinds) ? kinds[operation] : SL_COLLECTIVE_OTHER;
}

OTF2_CallbackCode sl_otf2_end_collective(SlOtf2Stream *stream, OTF2_TimeStamp time, SlCollective collective,
                                         guint64 request) {
  if (collective.communicator == SL_NONE)
    return sl_otf2_skip_undefined(stream, time);
  if (collective.root == OTF2_COLLECTIVE_ROOT_SELF)
    collective.root = stream->process;
  else
    collective.root =
        sl_otf2_peer(stream->archive, collective.communicator, collective.root, stream->process);
  sl_builder_event(stream->builder, sl_otf2_ticks(stream, time),
                   &(SlEvent){SL_EVENT_END_COLLECTIVE, collective.kind, collective.root,
                              collective.communicator, collective.window, .key = request,
                              collective.bytes_sent, collective.bytes_received});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_collective_begin(SL_OTF2_EVENT) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time), &(SlEvent){SL_EVENT_BEGIN_COLLECTIVE});
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_collective_complete(SL_OTF2_EVENT, OTF2_CollectiveOp operation,
                                                OTF2_CommRef communicator, uint32_t root, uint64_t sent,
                                                uint64_t received, uint64_t request) {
  SlOtf2Stream *stream = data;
  SlCollective collective = {.bytes_sent = sent,
                             .bytes_received = received,
                             .communicator = sl_id_map_get(stream->archive->communicator_ids, communicator),
                             .window = SL_NONE,
                             .root = root,
                             .kind = sl_otf2_collective_kind(operation)};
  return sl_otf2_end_collective(stream, time, collective, request);
}

static OTF2_CallbackCode on_collective_end(SL_OTF2_EVENT, OTF2_CollectiveOp operation,
                                           OTF2_CommRef communicator, uint32_t root, uint64_t sent,
                                           uint64_t received) {
  return on_collective_complete(location, time, position, data, attributes, operation, communicator, root,
                                sent, received, SL_NO_REQUEST);
}

void sl_otf2_listen_for_messages(SlOtf2Handlers *handlers) {
  handlers->MpiSend = on_send;
  handlers->MpiIsend = on_isend;
  handlers->MpiIsendComplete = on_send_complete;
  handlers->MpiRecv = on_receive;
  handlers->MpiIrecvRequest = on_post;
  handlers->MpiIrecv = on_irecv;
  handlers->MpiRequestCancelled = on_cancel;
  handlers->MpiCollectiveBegin = on_collective_begin;
  handlers->MpiCollectiveEnd = on_collective_end;
  handlers->NonBlockingCollectiveRequest = on_post;
  handlers->NonBlockingCollectiveComplete = on_collective_complete;
  handlers->RmaCollectiveBegin = on_collective_begin;
}

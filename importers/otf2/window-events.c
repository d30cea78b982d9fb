/* What happens on RMA windows: collectives, transfers, epochs and locks. */
#include "importers/otf2/events.h"

static guint32 window_communicator(const SlOtf2Stream *stream, guint32 window) {
  const GArray *windows = stream->archive->definitions->windows;
  return window == SL_NONE ? SL_NONE : g_array_index(windows, SlRmaWindow, window).communicator;
}

static OTF2_CallbackCode on_window_collective_end(SL_OTF2_EVENT, OTF2_CollectiveOp operation,
                                                  OTF2_RmaSyncLevel level, OTF2_RmaWinRef window_id,
                                                  uint32_t root, uint64_t sent, uint64_t received) {
  SlOtf2Stream *stream = data;
  guint32 window = sl_id_map_get(stream->archive->window_ids, window_id);
  SlCollective collective = {.bytes_sent = sent,
                             .bytes_received = received,
                             .communicator = window_communicator(stream, window),
                             .window = window,
                             .root = root,
                             .kind = sl_otf2_collective_kind(operation)};
  return sl_otf2_end_collective(stream, time, collective, SL_NO_REQUEST);
}

static guint64 transfer_match(OTF2_RmaWinRef window, guint64 match) {
  return match ^ (guint64)window << 40;
}

static OTF2_CallbackCode read_transfer(SlOtf2Stream *stream, OTF2_TimeStamp time, OTF2_RmaWinRef window,
                                       guint32 rank, SlEvent transfer, guint64 match) {
  transfer.kind = SL_EVENT_TRANSFER;
  transfer.key = transfer_match(window, match);
  transfer.window = sl_id_map_get(stream->archive->window_ids, window);
  if (transfer.window == SL_NONE)
    return sl_otf2_skip_undefined(stream, time);
  /* Writers count the ranks of a device's window in several ways, but its copies never leave the process. */
  if (g_array_index(stream->archive->definitions->windows, SlRmaWindow, transfer.window).is_device_memory) {
    transfer.peer = stream->process;
    sl_otf2_begin_copy(stream, sl_otf2_ticks(stream, time), transfer.variant);
  } else {
    transfer.peer =
        sl_otf2_peer(stream->archive, window_communicator(stream, transfer.window), rank, stream->process);
  }
  if (transfer.peer == SL_NONE)
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_event(stream->builder, sl_otf2_ticks(stream, time), &transfer);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_put(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank, uint64_t bytes,
                                uint64_t match) {
  return read_transfer(data, time, window, rank, (SlEvent){.bytes = bytes, .variant = SL_TRANSFER_PUT},
                       match);
}

static OTF2_CallbackCode on_get(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank, uint64_t bytes,
                                uint64_t match) {
  return read_transfer(data, time, window, rank,
                       (SlEvent){.bytes_received = bytes, .variant = SL_TRANSFER_GET}, match);
}

static OTF2_CallbackCode on_atomic(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank,
                                   OTF2_RmaAtomicType type, uint64_t sent, uint64_t received,
                                   uint64_t match) {
  SlEvent transfer = {.bytes = sent, .bytes_received = received, .variant = SL_TRANSFER_ATOMIC};
  return read_transfer(data, time, window, rank, transfer, match);
}

static OTF2_CallbackCode on_transfer_complete(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint64_t match) {
  sl_builder_event(sl_otf2_builder(data), sl_otf2_ticks(data, time),
                   &(SlEvent){SL_EVENT_COMPLETE_TRANSFER, .key = transfer_match(window, match)});
  sl_otf2_end_copy(data, sl_otf2_ticks(data, time), TRUE);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_group_sync(SL_OTF2_EVENT, OTF2_RmaSyncLevel level, OTF2_RmaWinRef window_id,
                                       OTF2_GroupRef group_id) {
  SlOtf2Stream *stream = data;
  guint32 window = sl_id_map_get(stream->archive->window_ids, window_id);
  const SlOtf2Group *group = sl_otf2_find(stream->archive->group_ids, stream->archive->groups, group_id);
  if (window == SL_NONE || !group)
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_note(stream->builder, sl_otf2_ticks(stream, time));
  /* An MPI_Win_test that fails synchronises nothing. */
  if (level == OTF2_RMA_SYNC_LEVEL_NONE)
    return OTF2_CALLBACK_SUCCESS;
  g_autoptr(GArray) peers = sl_otf2_group_processes(stream->archive, group);
  if (group->type == OTF2_GROUP_TYPE_COMM_SELF)
    g_array_append_val(peers, stream->process);
  for (guint i = 0; i < peers->len; i++) {
    guint32 peer = g_array_index(peers, guint32, i);
    if (peer == SL_NONE)
      sl_otf2_skip_undefined(stream, time);
    else
      sl_builder_event(
          stream->builder, sl_otf2_ticks(stream, time),
          &(SlEvent){SL_EVENT_WINDOW_SYNC, .variant = SL_WINDOW_GROUP, .window = window, .peer = peer});
  }
  return OTF2_CALLBACK_SUCCESS;
}

/* An undefined rank means all the processes of the window. */
static OTF2_CallbackCode read_lock(SlOtf2Stream *stream, OTF2_TimeStamp time, OTF2_RmaWinRef window_id,
                                   guint32 rank, SlWindowSyncKind kind) {
  guint32 window = sl_id_map_get(stream->archive->window_ids, window_id);
  guint32 peer = sl_otf2_peer(stream->archive, window_communicator(stream, window), rank, stream->process);
  if (window == SL_NONE || (peer == SL_NONE && rank != OTF2_UNDEFINED_UINT32))
    return sl_otf2_skip_undefined(stream, time);
  sl_builder_event(stream->builder, sl_otf2_ticks(stream, time),
                   &(SlEvent){SL_EVENT_WINDOW_SYNC, .variant = kind, .window = window, .peer = peer});
  return OTF2_CALLBACK_SUCCESS;
}

static guint64 lock_key(OTF2_RmaWinRef window, guint32 rank, guint64 lock) {
  return sl_id_pair(window, rank) ^ lock * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
}

static SlWindowSyncKind lock_kind(OTF2_LockType type) {
  return type == OTF2_LOCK_SHARED ? SL_WINDOW_LOCK_SHARED : SL_WINDOW_LOCK_EXCLUSIVE;
}

static OTF2_CallbackCode on_request_lock(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank, uint64_t lock,
                                         OTF2_LockType type) {
  sl_id_map_set(((SlOtf2Stream *)data)->requested_locks, lock_key(window, rank, lock), TRUE);
  return read_lock(data, time, window, rank, lock_kind(type));
}

/* Writers record the request, the acquisition or both. The first of them is the lock. */
static OTF2_CallbackCode on_acquire_lock(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank, uint64_t lock,
                                         OTF2_LockType type) {
  SlOtf2Stream *stream = data;
  if (sl_id_map_take(stream->requested_locks, lock_key(window, rank, lock)) == SL_NONE)
    return read_lock(stream, time, window, rank, lock_kind(type));
  sl_builder_note(stream->builder, sl_otf2_ticks(stream, time));
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_release_lock(SL_OTF2_EVENT, OTF2_RmaWinRef window, uint32_t rank, uint64_t lock) {
  sl_id_map_take(((SlOtf2Stream *)data)->requested_locks, lock_key(window, rank, lock));
  return read_lock(data, time, window, rank, SL_WINDOW_UNLOCK);
}

void sl_otf2_listen_for_window_use(SlOtf2Handlers *handlers) {
  handlers->RmaGroupSync = on_group_sync;
  handlers->RmaRequestLock = on_request_lock;
  handlers->RmaAcquireLock = on_acquire_lock;
  handlers->RmaReleaseLock = on_release_lock;
  handlers->RmaCollectiveEnd = on_window_collective_end;
  handlers->RmaPut = on_put;
  handlers->RmaGet = on_get;
  handlers->RmaAtomic = on_atomic;
  handlers->RmaOpCompleteBlocking = on_transfer_complete;
  handlers->RmaOpCompleteNonBlocking = on_transfer_complete;
  handlers->RmaOpCompleteRemote = on_transfer_complete;
}

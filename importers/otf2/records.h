/* The kinds of event records, and who handles them. The decoder and libotf2 call the same handlers. */
#pragma once

#include <glib.h>
#include <otf2/otf2.h>

/* The byte that opens a record, its kind, the number of its fields, and the OTF2_Type of each. */
// clang-format off
#define SL_OTF2_PLAIN_RECORDS(X) \
  X(11, MeasurementOnOff, 1, UINT8) \
  X(12, Enter, 1, REGION) \
  X(13, Leave, 1, REGION) \
  X(14, MpiSend, 4, UINT32, COMM, UINT32, UINT64) \
  X(15, MpiIsend, 5, UINT32, COMM, UINT32, UINT64, UINT64) \
  X(16, MpiIsendComplete, 1, UINT64) \
  X(17, MpiIrecvRequest, 1, UINT64) \
  X(18, MpiRecv, 4, UINT32, COMM, UINT32, UINT64) \
  X(19, MpiIrecv, 5, UINT32, COMM, UINT32, UINT64, UINT64) \
  X(20, MpiRequestTest, 1, UINT64) \
  X(21, MpiRequestCancelled, 1, UINT64) \
  X(22, MpiCollectiveBegin, 0, NONE) \
  X(23, MpiCollectiveEnd, 5, UINT8, COMM, UINT32, UINT64, UINT64) \
  X(24, OmpFork, 1, UINT32) \
  X(25, OmpJoin, 0, NONE) \
  X(26, OmpAcquireLock, 2, UINT32, UINT32) \
  X(27, OmpReleaseLock, 2, UINT32, UINT32) \
  X(28, OmpTaskCreate, 1, UINT64) \
  X(29, OmpTaskSwitch, 1, UINT64) \
  X(30, OmpTaskComplete, 1, UINT64) \
  X(32, ParameterString, 2, PARAMETER, STRING) \
  X(33, ParameterInt, 2, PARAMETER, INT64) \
  X(34, ParameterUnsignedInt, 2, PARAMETER, UINT64) \
  X(35, RmaWinCreate, 1, RMA_WIN) \
  X(36, RmaWinDestroy, 1, RMA_WIN) \
  X(37, RmaCollectiveBegin, 0, NONE) \
  X(38, RmaCollectiveEnd, 6, UINT8, UINT32, RMA_WIN, UINT32, UINT64, UINT64) \
  X(39, RmaGroupSync, 3, UINT32, RMA_WIN, GROUP) \
  X(40, RmaRequestLock, 4, RMA_WIN, UINT32, UINT64, UINT8) \
  X(41, RmaAcquireLock, 4, RMA_WIN, UINT32, UINT64, UINT8) \
  X(42, RmaTryLock, 4, RMA_WIN, UINT32, UINT64, UINT8) \
  X(43, RmaReleaseLock, 3, RMA_WIN, UINT32, UINT64) \
  X(44, RmaSync, 3, RMA_WIN, UINT32, UINT8) \
  X(45, RmaWaitChange, 1, RMA_WIN) \
  X(46, RmaPut, 4, RMA_WIN, UINT32, UINT64, UINT64) \
  X(47, RmaGet, 4, RMA_WIN, UINT32, UINT64, UINT64) \
  X(48, RmaAtomic, 6, RMA_WIN, UINT32, UINT8, UINT64, UINT64, UINT64) \
  X(49, RmaOpCompleteBlocking, 2, RMA_WIN, UINT64) \
  X(50, RmaOpCompleteNonBlocking, 2, RMA_WIN, UINT64) \
  X(51, RmaOpTest, 2, RMA_WIN, UINT64) \
  X(52, RmaOpCompleteRemote, 2, RMA_WIN, UINT64) \
  X(53, ThreadFork, 2, UINT8, UINT32) \
  X(54, ThreadJoin, 1, UINT8) \
  X(55, ThreadTeamBegin, 1, COMM) \
  X(56, ThreadTeamEnd, 1, COMM) \
  X(57, ThreadAcquireLock, 3, UINT8, UINT32, UINT32) \
  X(58, ThreadReleaseLock, 3, UINT8, UINT32, UINT32) \
  X(59, ThreadTaskCreate, 3, COMM, UINT32, UINT32) \
  X(60, ThreadTaskSwitch, 3, COMM, UINT32, UINT32) \
  X(61, ThreadTaskComplete, 3, COMM, UINT32, UINT32) \
  X(62, ThreadCreate, 2, COMM, UINT64) \
  X(63, ThreadBegin, 2, COMM, UINT64) \
  X(64, ThreadWait, 2, COMM, UINT64) \
  X(65, ThreadEnd, 2, COMM, UINT64) \
  X(66, CallingContextEnter, 2, CALLING_CONTEXT, UINT32) \
  X(67, CallingContextLeave, 1, CALLING_CONTEXT) \
  X(68, CallingContextSample, 3, CALLING_CONTEXT, UINT32, INTERRUPT_GENERATOR) \
  X(69, IoCreateHandle, 4, IO_HANDLE, UINT8, UINT32, UINT32) \
  X(70, IoDestroyHandle, 1, IO_HANDLE) \
  X(71, IoDuplicateHandle, 3, IO_HANDLE, IO_HANDLE, UINT32) \
  X(72, IoSeek, 4, IO_HANDLE, INT64, UINT8, UINT64) \
  X(73, IoChangeStatusFlags, 2, IO_HANDLE, UINT32) \
  X(74, IoDeleteFile, 2, UINT8, IO_FILE) \
  X(75, IoOperationBegin, 5, IO_HANDLE, UINT8, UINT32, UINT64, UINT64) \
  X(76, IoOperationTest, 2, IO_HANDLE, UINT64) \
  X(77, IoOperationIssued, 2, IO_HANDLE, UINT64) \
  X(78, IoOperationComplete, 3, IO_HANDLE, UINT64, UINT64) \
  X(79, IoOperationCancelled, 2, IO_HANDLE, UINT64) \
  X(80, IoAcquireLock, 2, IO_HANDLE, UINT8) \
  X(81, IoReleaseLock, 2, IO_HANDLE, UINT8) \
  X(82, IoTryLock, 2, IO_HANDLE, UINT8) \
  X(84, ProgramEnd, 1, INT64) \
  X(85, NonBlockingCollectiveRequest, 1, UINT64) \
  X(86, NonBlockingCollectiveComplete, 6, UINT8, COMM, UINT32, UINT64, UINT64, UINT64) \
  X(87, CommCreate, 1, COMM) \
  X(88, CommDestroy, 1, COMM)

/* These hold a time, or a list. */
#define SL_OTF2_SPECIAL_RECORDS(X) X(10, BufferFlush, ) X(31, Metric, ) X(83, ProgramBegin, )
// clang-format on

#define SL_OTF2_RECORDS(X) SL_OTF2_PLAIN_RECORDS(X) SL_OTF2_SPECIAL_RECORDS(X)

/* The first items of an array, as further arguments of a call. */
#define SL_OTF2_FIELDS_0(array)
#define SL_OTF2_FIELDS_1(array) , (array)[0]
#define SL_OTF2_FIELDS_2(array) SL_OTF2_FIELDS_1(array), (array)[1]
#define SL_OTF2_FIELDS_3(array) SL_OTF2_FIELDS_2(array), (array)[2]
#define SL_OTF2_FIELDS_4(array) SL_OTF2_FIELDS_3(array), (array)[3]
#define SL_OTF2_FIELDS_5(array) SL_OTF2_FIELDS_4(array), (array)[4]
#define SL_OTF2_FIELDS_6(array) SL_OTF2_FIELDS_5(array), (array)[5]

/* What every handler begins with. `attributes` may be NULL where there are none. */
#define SL_OTF2_EVENT                                                            \
  OTF2_LocationRef location, OTF2_TimeStamp time, uint64_t position, void *data, \
      OTF2_AttributeList *attributes

typedef struct SlOtf2Place SlOtf2Place;

/* Any of them may be NULL. */
typedef struct {
#define SL_OTF2_DECLARE_HANDLER(code, Kind, ...) OTF2_EvtReaderCallback_##Kind Kind;
  SL_OTF2_RECORDS(SL_OTF2_DECLARE_HANDLER)
#undef SL_OTF2_DECLARE_HANDLER
  OTF2_EvtReaderCallback_Unknown Unknown;
  OTF2_EvtReaderCallback_Unknown Other; /* For the known kinds that have no handler. */
  /* For the decoder alone. Does what Enter and Leave would for as many of the next events as it likes, and
   * returns their number. The chunk is little-endian, and no attributes are pending. */
  guint64 (*take_calls)(void *data, SlOtf2Place *place, guint64 n_wanted);
} SlOtf2Handlers;

/* What a reader of one location's events is to do. It stops early at damage, or when a handler interrupts. */
typedef struct {
  OTF2_LocationRef location;
  guint64 n_wanted;
  const SlOtf2Handlers *handlers;
  gpointer data;
  /* Called now and then, and at the end. FALSE stops the reader. */
  gboolean (*advance)(guint64 n_read, gpointer owner);
  gpointer owner;
} SlOtf2Order;

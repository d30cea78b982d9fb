/* Which send met which receive, and which collective records are one instance. What cannot be paired with
 * confidence stays unmatched and is counted as a problem. */
#pragma once

#include "analysis/matching/slices.h"

typedef struct SlResults SlResults;

/* A record of some process. `process` is its index in the trace, or SL_NONE where there is no such record. */
typedef struct {
  guint32 process, index;
} SlRecordRef;

typedef struct {
  guint32 instance; /* SL_NONE where the record is unmatched, or has no other member. */
  guint32 rank;     /* Its place among the instance's members. */
} SlMembership;

typedef struct {
  const SlRecordRef *receive_of_send;
  const SlRecordRef *send_of_receive;
  const SlMembership *memberships;  /* For each collective. */
  guint32 init_call, finalize_call; /* Its MPI_Init and MPI_Finalize, or SL_NONE. */
  const SlTicks *latest_arrivals;   /* Private: see sl_matching_sends_in_flight(). */
} SlProcessMatches;

/* One collective operation. All its members are present and agree on its kind. */
typedef struct {
  const SlRecordRef *members; /* By rank. */
  guint32 n_members;
  guint8 kind;        /* SlCollectiveKind */
  guint8 all_overlap; /* No member ends before the last has started. */
} SlInstance;

typedef struct {
  guint32 n_processes;
  SlProcessMatches *processes; /* As the trace's. */
  guint32 n_instances;
  guint32 instances_per_process; /* Each process holds a run of that many, whoever their members are. */
  guint64 n_messages;
  guint64 n_clock_errors;    /* Receives and collectives that end before what they need has started. */
  SlTicks skew;              /* The largest of those errors: by so much at least, the clocks disagree. */
  SlRecordRef last_finalize; /* The MPI_Finalize that is entered last, among the `calls` of its process. */
  gboolean all_init;         /* It holds the MPI_Init of every process. */
  gboolean all_finalize;     /* The trace holds the MPI_Finalize of every MPI process. */
  SlProblems *problems;
  SlResults *results; /* Private. */
} SlMatching;

/* Ids of collective operations, and of the meetings that follow from them, have 32 bits. */
enum { SL_MOST_INSTANCES = 1 << 30 };

/* Computed once, or found in the trace's home, and lives as long as the trace. For workers only; fails if the
 * job is cancelled, and beyond SL_MOST_INSTANCES. */
const SlMatching *sl_matching_get(const SlTrace *trace, SlJob *job, GError **error);
/* NULL until it has been computed. Never blocks. */
const SlMatching *sl_matching_peek(const SlTrace *trace);

SlInstance sl_matching_instance(const SlMatching *matching, guint32 id);
/* The ids of the instances that lie with the process. */
SlSlice sl_matching_instances_of(const SlMatching *matching, const SlProcess *process);

typedef struct {
  const SlThread *sender, *receiver;
  const SlSend *send;
  const SlReceive *receive;
} SlMessage;

/* The message of the process's `index`-th send or receive. FALSE if that record is unmatched. */
gboolean sl_message_of_send(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                            guint32 index, SlMessage *message);
gboolean sl_message_of_receive(const SlTrace *trace, const SlMatching *matching, const SlProcess *process,
                               guint32 index, SlMessage *message);

/* Holds every send of the thread that is under way within `range`, also one that starts before it. Some of
 * those in the slice may have arrived already. Costs two binary searches. */
SlSlice sl_matching_sends_in_flight(const SlMatching *matching, const SlThread *thread, SlRange range);

/* NULL for collectives that no other process takes part in. `window` may be SL_NONE. */
const SlCommunicator *sl_shared_communicator(const SlTrace *trace, guint32 communicator, guint32 window);

/* Whether others need this member to have started, and whether it needs those that supply. In a scan it
 * needs only the lower ranks among them. */
gboolean sl_instance_supplies(const SlTrace *trace, const SlInstance *instance, SlRecordRef member);
gboolean sl_instance_needs(const SlTrace *trace, const SlInstance *instance, SlRecordRef member);

static inline gboolean sl_message_has_clock_error(const SlMessage *message) {
  return message->receive->time < sl_process_call(message->sender->process, message->send->call)->enter;
}

static inline const SlCollective *sl_trace_collective(const SlTrace *trace, SlRecordRef record) {
  return &sl_process_records(&trace->processes[record.process])->collectives[record.index];
}

/* The call that starts the collective. */
static inline const SlCall *sl_collective_start(const SlTrace *trace, SlRecordRef record) {
  return sl_process_call(&trace->processes[record.process],
                         sl_trace_collective(trace, record)->starting_call);
}

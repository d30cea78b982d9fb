/* A Paraver trace between its reading and its translation into calls. */
#pragma once

#include "importers/paraver/labels.h"
#include "importers/text/lines.h"
#include "store/unordered/unordered.h"

/* Extrae's event types. A level is added to the first type of a stack, 0 being the innermost frame. */
enum {
  SL_PRV_FIRST_RESERVED = 30000000,
  SL_PRV_SAMPLED_FUNCTION = 30000000,
  SL_PRV_SAMPLED_LINE = 30000100,
  SL_PRV_STACK_LEVELS = 100,
  SL_PRV_FLUSH = 40000003,
  SL_PRV_FIRST_MPI_CALL = 50000001,
  SL_PRV_LAST_MPI_CALL = 50000005,
  SL_PRV_BYTES_SENT = 50100001,
  SL_PRV_BYTES_RECEIVED = 50100002,
  SL_PRV_IS_ROOT = 50100003,
  SL_PRV_COMMUNICATOR = 50100004,
  SL_PRV_ROOT_RANK = 50100099, /* Not Extrae's: what a record of type 4 says. */
  SL_PRV_PARALLEL = 60000001,
  SL_PRV_TEAM_BARRIER = 60000005,
  SL_PRV_PARALLEL_FUNCTION = 60000018,
  SL_PRV_USER_FUNCTION = 60000019,
  SL_PRV_THREAD_FUNCTION = 60000020,
  SL_PRV_TASK_WAIT = 60000022,
  SL_PRV_TASK_FUNCTION = 60000023,
  SL_PRV_CUDA_CALL = 63000001,
  SL_PRV_CUDA_AWAITED_THREAD = 63300000,
  SL_PRV_OPENCL_CALL = 64000000,
  SL_PRV_OPENCL_AWAITED_THREAD = 64300000,
  SL_PRV_CALLER = 70000001,
  SL_PRV_LAST_RESERVED = 89999999,
};

enum { SL_PRV_IDLE = 0, SL_PRV_RUNNING = 1 };

typedef struct {
  SlTicks time;
  guint64 value;
  guint32 type;
  gboolean is_negative; /* `value` is then its two's complement. */
} SlPrvEvent;

typedef struct {
  SlRange extent;
  guint32 state;
} SlPrvState;

/* A call of MPI or of a GPU's runtime, or the work of a stream: what a message may leave from or arrive at.
 */
typedef struct {
  SlRange extent;
  guint32 region;
  guint32 correlation; /* 0 until it has one. */
} SlPrvCall;

typedef struct {
  SlLocation *location;
  guint32 process, number, application;
  GArray *states, *events;
  GArray *runtime_calls; /* SlPrvCall, in time order. */
  GArray *phases;        /* SlPrvPhase; NULL where there are none. */
  gboolean is_stream;
} SlPrvThread;

typedef struct {
  guint32 sender, receiver; /* Indices of threads. */
  SlTicks sent, posted, received;
  guint64 bytes;
  guint32 tag;
} SlPrvMessage;

typedef struct {
  const SlPrvThread *thread;
  SlTicks time;
  SlEvent event;
} SlPrvCollective;

typedef struct {
  const char *name; /* Of the file, for messages. */
  SlUnordered *run;
  SlDefinitions *definitions;
  const SlPrvLabels *labels;
  SlTicks duration, tick;    /* In nanoseconds. */
  GArray *threads;           /* SlPrvThread, application by application and task by task. */
  GArray *first_threads;     /* guint32 for each process, and one more for the end. */
  GArray *first_processes;   /* The same for each application. */
  GHashTable *communicators; /* An id map, from sl_prv_communicator_key(). */
  GArray *messages, *collectives;
  gboolean has_states;
  guint32 n_correlations;
  guint64 n_requests;
} SlPrv;

/* An id may be an address. */
static inline guint64 sl_prv_communicator_key(guint32 application, guint64 id) {
  return (guint64)application << 48 ^ id;
}

static inline gboolean sl_prv_is_own_type(guint32 type) {
  return type < SL_PRV_FIRST_RESERVED || type > SL_PRV_LAST_RESERVED;
}

static inline gboolean sl_prv_is_phase(const SlPrv *prv, guint32 type) {
  return type != 0 && sl_prv_is_own_type(type) && sl_prv_has_value_labels(prv->labels, type);
}

/* The runtime call that holds `time`, its ends included, or NULL. Two may touch there. */
SlPrvCall *sl_prv_call_at(const SlPrvThread *thread, SlTicks time, gboolean prefers_earlier);

gboolean sl_prv_read_header(SlPrv *prv, SlLines *lines, GError **error);
gboolean sl_prv_read_records(SlPrv *prv, SlLines *lines, GError **error);
/* Turns the states and events of each thread into calls, samples and counters, and frees them. */
gboolean sl_prv_translate_threads(SlPrv *prv, GError **error);
void sl_prv_add_messages(SlPrv *prv);
/* Adds what `event` tells of the open MPI call's collective. */
void sl_prv_describe_collective(const SlPrv *prv, const SlPrvThread *thread, SlEvent *collective,
                                const SlPrvEvent *event);
/* Keeps it for sl_prv_add_collectives(), if the call was one. */
void sl_prv_end_collective(SlPrv *prv, const SlPrvThread *thread, const SlPrvCall *call, SlEvent collective);
void sl_prv_add_collectives(SlPrv *prv);

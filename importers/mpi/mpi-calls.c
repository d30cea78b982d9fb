#include "importers/mpi/mpi-calls.h"

#include "analysis/sync/call-kinds.h"
#include "core/i18n.h"
#include "core/order.h"
#include "importers/text/known-names.h"

static const SlProblemKind assumed_completion = {
    "assumed_completion",
    N_("The report does not say which call completed a non-blocking receive. It is taken to be the next "
       "MPI_Waitall, or the next other wait, oldest receive first.")};
static const SlProblemKind unknown_communicator = {"unknown_communicator",
                                                   N_("The report names no communicators, and the ranks "
                                                      "differ in their collectives. These are not matched.")};
static const SlProblemKind unknown_partner = {"unknown_partner",
                                              N_("A send or receive names no rank, as with MPI_ANY_SOURCE or "
                                                 "MPI_PROC_NULL. It is shown as a call only.")};

typedef struct {
  guint64 handle;
  SlEvent start, completion;
  const SlMpiCall *last_test; /* Tests do not say whether they succeeded, but the last one did. */
  gboolean is_active, is_persistent;
} Request;

typedef struct {
  SlImport *import;
  const guint8 *kinds; /* By region. */
  SlCommunicators *communicators;
  gboolean matches_collectives; /* Those without a communicator. */
  GHashTable *requests;         /* Of the present rank, by handle. */
  GArray *pending;              /* SlEvent: its receives that have no handle. */
  guint n_completed;
  guint64 n_keys;
} Conversion;

static const char *name_of(const Conversion *conversion, const SlMpiCall *call) {
  return sl_definitions_region(sl_import_definitions(conversion->import), call->region)->name;
}

static const SlCallKind *kind_of(const Conversion *conversion, const SlMpiCall *call) {
  return &sl_call_kinds[conversion->kinds[call->region]];
}

static int compare_calls(gconstpointer a, gconstpointer b) {
  const SlMpiCall *one = a, *other = b;
  if (one->rank != other->rank)
    return SL_COMPARE(one->rank, other->rank);
  if (one->extent.from != other->extent.from)
    return SL_COMPARE(one->extent.from, other->extent.from);
  return SL_COMPARE((guintptr)one->location, (guintptr)other->location);
}

/* One that does not block counts only with its request. */
static gboolean is_collective(const Conversion *conversion, const SlMpiCall *call, SlCollectiveKind *kind) {
  const SlCallKind *own = kind_of(conversion, call);
  if (own->shape != SL_SHAPE_NONE && own->flags & SL_CALL_STARTS && call->request != SL_NO_REQUEST)
    return sl_collective_named(name_of(conversion, call) + strlen("MPI_I"), kind);
  return sl_call_kind_collective(own, kind);
}

/* Collectives can be taken to span all ranks only if each rank makes the same ones in the same order. */
static gboolean ranks_agree(const Conversion *conversion, const GArray *calls, guint *n_collectives) {
  g_autoptr(GPtrArray) first = g_ptr_array_new();
  gboolean agree = TRUE;
  for (guint i = 0, ordinal = 0; i < calls->len; i++) {
    const SlMpiCall *call = &g_array_index(calls, SlMpiCall, i);
    SlCollectiveKind kind;
    if (call->communicator == SL_NONE && is_collective(conversion, call, &kind)) {
      if (call->rank == g_array_index(calls, SlMpiCall, 0).rank)
        g_ptr_array_add(first, (gpointer)call);
      const SlMpiCall *model = ordinal < first->len ? g_ptr_array_index(first, ordinal) : NULL;
      agree &= model && model->region == call->region && model->root == call->root;
      ordinal++;
      ++*n_collectives;
    }
    if (i + 1 == calls->len || call[1].rank != call->rank) {
      agree &= ordinal == first->len;
      ordinal = 0;
    }
  }
  return agree;
}

static SlEvent message_of(const Conversion *conversion, const SlMpiCall *call, SlEventKind kind) {
  return (SlEvent){kind,
                   .peer = call->peer,
                   .communicator = call->communicator != SL_NONE
                                       ? call->communicator
                                       : sl_communicators_use(conversion->communicators, "", call->rank),
                   .window = SL_NONE,
                   .tag = call->tag,
                   .key = SL_NO_REQUEST,
                   .bytes = call->bytes};
}

static void complete(Request *request) {
  if (request->is_active && request->last_test)
    sl_location_event(request->last_test->location, request->last_test->extent.to, &request->completion);
  request->is_active = FALSE;
  request->last_test = NULL;
}

static void free_request(gpointer request) {
  complete(request);
  g_free(request);
}

static void start(Conversion *conversion, Request *request, const SlMpiCall *call) {
  complete(request);
  request->is_active = TRUE;
  request->start.key = request->completion.key = conversion->n_keys++;
  sl_location_event(call->location, call->extent.from, &request->start);
}

/* `operation` is the send, or the end of the receive or collective. */
static void add_request(Conversion *conversion, const SlMpiCall *call, SlEvent operation) {
  gboolean sends = operation.kind == SL_EVENT_SEND;
  Request *request = g_new(Request, 1);
  *request = (Request){call->request, sends ? operation : (SlEvent){SL_EVENT_POST},
                       sends ? (SlEvent){SL_EVENT_COMPLETE_SEND} : operation,
                       .is_persistent = (kind_of(conversion, call)->uses & SL_USE_PREPARES) != 0};
  g_hash_table_replace(conversion->requests, &request->handle, request);
  if (!request->is_persistent)
    start(conversion, request, call);
}

static void use_request(Conversion *conversion, const SlMpiCall *call) {
  Request *request = g_hash_table_lookup(conversion->requests, &call->request);
  if (request && request->is_persistent && kind_of(conversion, call)->uses & SL_USE_RESTARTS) {
    start(conversion, request, call);
  } else if (request && request->is_active) {
    request->last_test = call;
    if (kind_of(conversion, call)->uses & SL_USE_ENDS_EACH)
      complete(request);
  }
}

/* Sizes below half a kilobyte may read 0.000, but a member without bytes would not take part in the waits. */
static void add_collective(Conversion *conversion, const SlMpiCall *call, SlCollectiveKind kind) {
  SlEvent event = message_of(conversion, call, SL_EVENT_END_COLLECTIVE);
  gboolean is_root = call->root == call->rank, has_data = kind != SL_COLLECTIVE_BARRIER;
  event.variant = kind;
  event.peer = kind == SL_COLLECTIVE_ONE_TO_ALL || kind == SL_COLLECTIVE_ALL_TO_ONE ? call->root : SL_NONE;
  event.bytes = MAX(call->bytes, (guint64)(has_data && (kind != SL_COLLECTIVE_ONE_TO_ALL || is_root)));
  event.bytes_received =
      MAX(call->bytes_received, (guint64)(has_data && (kind != SL_COLLECTIVE_ALL_TO_ONE || is_root)));
  if (kind_of(conversion, call)->flags & SL_CALL_STARTS)
    add_request(conversion, call, event);
  else
    sl_location_event(call->location, call->extent.to, &event);
}

static void complete_receives(Conversion *conversion, const SlMpiCall *call, guint most) {
  for (; most > 0 && conversion->n_completed < conversion->pending->len; most--) {
    sl_location_event(call->location, call->extent.to,
                      &g_array_index(conversion->pending, SlEvent, conversion->n_completed++));
    sl_problems_add(sl_import_problems(conversion->import), &assumed_completion, 1);
  }
}

static void add_message(Conversion *conversion, const SlMpiCall *call, SlEventKind kind) {
  SlEvent message = message_of(conversion, call, kind);
  gboolean is_persistent = (kind_of(conversion, call)->uses & SL_USE_PREPARES) != 0,
           is_started = (kind_of(conversion, call)->flags & SL_CALL_STARTS) != 0;
  if (call->peer == SL_NONE) {
    sl_problems_add(sl_import_problems(conversion->import), &unknown_partner, 1);
    g_hash_table_remove(conversion->requests, &call->request);
  } else if (call->request != SL_NO_REQUEST && (is_persistent || is_started)) {
    add_request(conversion, call, message);
  } else if (kind == SL_EVENT_RECEIVE && is_started) {
    message.key = conversion->n_keys++;
    sl_location_event(call->location, call->extent.from, &(SlEvent){SL_EVENT_POST, .key = message.key});
    g_array_append_val(conversion->pending, message);
  } else if (!is_persistent) {
    sl_location_event(call->location, kind == SL_EVENT_SEND ? call->extent.from : call->extent.to, &message);
  }
}

static gboolean is_same_call(const SlMpiCall *one, const SlMpiCall *other) {
  return compare_calls(one, other) == 0 && one->extent.to == other->extent.to && one->region == other->region;
}

/* A call that sends and receives has two rows, the send first, unless the two would be alike. */
static void add_call(Conversion *conversion, const SlMpiCall *call, gboolean is_first_row,
                     gboolean is_last_row) {
  const SlCallKind *own = kind_of(conversion, call);
  gboolean does_both = own->uses & SL_USE_SENDS && own->uses & SL_USE_RECEIVES,
           completes = (own->flags & (SL_CALL_COMPLETES_ONE | SL_CALL_COMPLETES_ALL)) != 0;
  SlCollectiveKind kind;
  if (is_first_row)
    sl_location_call(call->location, call->extent, call->region);
  if (call->rank == SL_NONE)
    return;
  if (is_collective(conversion, call, &kind)) {
    if ((conversion->matches_collectives || call->communicator != SL_NONE) && is_first_row)
      add_collective(conversion, call, kind);
  } else if (completes || own->uses & SL_USE_RESTARTS) {
    use_request(conversion, call);
    if (completes && !(own->flags & SL_CALL_POLLS))
      complete_receives(conversion, call,
                        own->flags & SL_CALL_COMPLETES_ALL && own->uses & SL_USE_ENDS_EACH ? G_MAXUINT : 1);
  } else {
    if (own->uses & SL_USE_SENDS && (!does_both || is_first_row))
      add_message(conversion, call, SL_EVENT_SEND);
    if (own->uses & SL_USE_RECEIVES && (!does_both || is_last_row))
      add_message(conversion, call, SL_EVENT_RECEIVE);
  }
}

void sl_add_mpi_calls(SlUnordered *run, SlCommunicators *communicators, GArray *calls) {
  g_array_sort(calls, compare_calls);
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(SlEvent));
  g_autoptr(GHashTable) requests = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_request);
  const SlDefinitions *definitions = sl_import_definitions(sl_unordered_import(run));
  g_autofree guint8 *kinds = g_new(guint8, definitions->regions->len + 1);
  for (guint32 i = 0; i < definitions->regions->len; i++)
    kinds[i] = sl_call_kind_of(sl_definitions_region(definitions, i));
  Conversion conversion = {sl_unordered_import(run), kinds, communicators, .requests = requests,
                           .pending = pending};
  guint n_collectives = 0;
  conversion.matches_collectives = ranks_agree(&conversion, calls, &n_collectives);
  if (!conversion.matches_collectives)
    sl_problems_add(sl_import_problems(conversion.import), &unknown_communicator, n_collectives);
  for (guint i = 0; i < calls->len; i++) {
    const SlMpiCall *call = &g_array_index(calls, SlMpiCall, i);
    if (i > 0 && call[-1].rank != call->rank) {
      conversion.n_completed = pending->len;
      g_hash_table_remove_all(requests);
    }
    add_call(&conversion, call, i == 0 || !is_same_call(call - 1, call),
             i + 1 == calls->len || !is_same_call(call, call + 1));
  }
}

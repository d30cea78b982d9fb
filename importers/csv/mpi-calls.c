/* Tables such as Nsight Systems' MPI report, with a row for each call and partner, but neither requests nor
 * communicators. */
#include "importers/csv/rows.h"

#include "analysis/core/i18n.h"
#include "analysis/core/order.h"
#include "importers/text/known-names.h"

static const SlProblemKind assumed_completion = {
    "assumed_completion",
    N_("The report does not say which call completed a non-blocking receive. It is taken to be the next "
       "MPI_Waitall, or the next other wait, oldest receive first.")};
static const SlProblemKind unknown_communicator = {"unknown_communicator",
                                                   N_("The report names no communicators, and the ranks "
                                                      "differ in their collectives. These are not matched.")};

typedef struct {
  SlLocation *location;
  SlRange extent;
  guint32 rank, region, peer, root, tag;
  guint64 bytes, bytes_received;
} Call;

typedef struct {
  SlTableSet *set;
  SlImport *import;
  gboolean matches_collectives;
  GArray *pending; /* SlEvent: the receives that the present thread has posted. */
  guint n_completed;
  guint64 n_requests;
} Conversion;

gboolean sl_row_keep_mpi_call(SlEventTable *table, SlRange extent, guint32 region) {
  Call call = {table->location, extent, table->rank, region, SL_NONE, SL_NONE};
  gboolean has_sender = sl_row_has(table, SL_FIELD_SENDER) && sl_is_mpi_receive(sl_row_name(table));
  if (!sl_row_number(table, has_sender ? SL_FIELD_SENDER : SL_FIELD_PEER, &call.peer) ||
      !sl_row_number(table, SL_FIELD_ROOT, &call.root) || !sl_row_number(table, SL_FIELD_TAG, &call.tag) ||
      !sl_row_bytes(table, SL_FIELD_BYTES, &call.bytes) ||
      (table->mapping.dialect->keys[SL_FIELD_VALUE] && !sl_row_bytes(table, SL_FIELD_VALUE, &call.bytes)) ||
      !sl_row_bytes(table, SL_FIELD_BYTES_RECEIVED, &call.bytes_received))
    return FALSE;
  if (!table->set->mpi_calls)
    table->set->mpi_calls = g_array_new(FALSE, FALSE, sizeof(Call));
  g_array_append_val(table->set->mpi_calls, call);
  return TRUE;
}

static const char *name_of(const Conversion *conversion, const Call *call) {
  return sl_definitions_region(sl_import_definitions(conversion->import), call->region)->name;
}

static int compare_calls(gconstpointer a, gconstpointer b) {
  const Call *one = a, *other = b;
  if (one->rank != other->rank)
    return SL_COMPARE(one->rank, other->rank);
  if (one->location != other->location)
    return SL_COMPARE((guintptr)one->location, (guintptr)other->location);
  return SL_COMPARE(one->extent.from, other->extent.from);
}

/* Collectives can be taken to span all ranks only if each rank makes the same ones in the same order. */
static gboolean ranks_agree(const Conversion *conversion, guint *n_collectives) {
  const GArray *calls = conversion->set->mpi_calls;
  g_autoptr(GPtrArray) first = g_ptr_array_new();
  gboolean agree = TRUE;
  for (guint i = 0, ordinal = 0; i < calls->len; i++) {
    const Call *call = &g_array_index(calls, Call, i);
    SlCollectiveKind kind;
    if (sl_collective_named(name_of(conversion, call), &kind)) {
      if (call->rank == g_array_index(calls, Call, 0).rank)
        g_ptr_array_add(first, (gpointer)call);
      const Call *model = ordinal < first->len ? g_ptr_array_index(first, ordinal) : NULL;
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

static SlEvent message_of(const Conversion *conversion, const Call *call, SlEventKind kind) {
  return (SlEvent){kind,
                   .peer = call->peer,
                   .communicator = sl_communicators_use(conversion->set->communicators, "", call->rank),
                   .window = SL_NONE,
                   .tag = call->tag,
                   .key = SL_NO_REQUEST,
                   .bytes = call->bytes};
}

/* Sizes below half a kilobyte read 0.000, but a member without bytes would not take part in the waits. */
static void add_collective(const Conversion *conversion, const Call *call, SlCollectiveKind kind) {
  SlEvent event = message_of(conversion, call, SL_EVENT_END_COLLECTIVE);
  gboolean is_root = call->root == call->rank, has_data = kind != SL_COLLECTIVE_BARRIER;
  event.variant = kind;
  event.peer = call->root;
  event.bytes = MAX(call->bytes, (guint64)(has_data && (kind != SL_COLLECTIVE_ONE_TO_ALL || is_root)));
  event.bytes_received =
      MAX(call->bytes_received, (guint64)(has_data && (kind != SL_COLLECTIVE_ALL_TO_ONE || is_root)));
  sl_location_event(call->location, call->extent.to, &event);
}

static void complete_receives(Conversion *conversion, const Call *call, guint most) {
  for (; most > 0 && conversion->n_completed < conversion->pending->len; most--) {
    sl_location_event(call->location, call->extent.to,
                      &g_array_index(conversion->pending, SlEvent, conversion->n_completed++));
    sl_problems_add(sl_import_problems(conversion->import), &assumed_completion, 1);
  }
}

static void add_message(Conversion *conversion, const Call *call, gboolean sends, gboolean receives) {
  SlEvent send = message_of(conversion, call, SL_EVENT_SEND),
          receive = message_of(conversion, call, SL_EVENT_RECEIVE);
  if (sends)
    sl_location_event(call->location, call->extent.from, &send);
  if (receives && strcmp(name_of(conversion, call), "MPI_Irecv") == 0) {
    receive.key = conversion->n_requests++;
    sl_location_event(call->location, call->extent.from, &(SlEvent){SL_EVENT_POST, .key = receive.key});
    g_array_append_val(conversion->pending, receive);
  } else if (receives) {
    sl_location_event(call->location, call->extent.to, &receive);
  }
}

static gboolean is_same_call(const Call *one, const Call *other) {
  return compare_calls(one, other) == 0 && one->extent.to == other->extent.to && one->region == other->region;
}

/* A call that sends and receives has two rows, the send first, unless the two would be alike. */
static void add_call(Conversion *conversion, const Call *call, gboolean is_first_row, gboolean is_last_row) {
  const char *name = name_of(conversion, call);
  gboolean does_both = g_str_has_prefix(name, "MPI_Sendrecv");
  SlCollectiveKind kind;
  if (is_first_row)
    sl_location_call(call->location, call->extent, call->region);
  if (call->rank == SL_NONE)
    return;
  if (sl_collective_named(name, &kind)) {
    if (conversion->matches_collectives && is_first_row)
      add_collective(conversion, call, kind);
  } else if (g_str_has_prefix(name, "MPI_Wait")) {
    complete_receives(conversion, call, strcmp(name, "MPI_Waitall") == 0 ? G_MAXUINT : 1);
  } else if (call->peer != SL_NONE) {
    add_message(conversion, call, does_both ? is_first_row : sl_is_mpi_send(name),
                does_both ? is_last_row : sl_is_mpi_receive(name));
  }
}

void sl_table_set_add_mpi_calls(SlTableSet *set) {
  g_array_sort(set->mpi_calls, compare_calls);
  g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(SlEvent));
  Conversion conversion = {set, sl_unordered_import(set->run), .pending = pending};
  guint n_collectives = 0;
  conversion.matches_collectives = ranks_agree(&conversion, &n_collectives);
  if (!conversion.matches_collectives)
    sl_problems_add(sl_import_problems(conversion.import), &unknown_communicator, n_collectives);
  for (guint i = 0; i < set->mpi_calls->len; i++) {
    const Call *call = &g_array_index(set->mpi_calls, Call, i);
    if (i > 0 && call[-1].location != call->location)
      conversion.n_completed = pending->len;
    add_call(&conversion, call, i == 0 || !is_same_call(call - 1, call),
             i + 1 == set->mpi_calls->len || !is_same_call(call, call + 1));
  }
}

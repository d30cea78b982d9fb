/* Extrae describes a collective as its call is entered, and marks the root on the root alone. */
#include "analysis/sync/call-kinds.h"
#include "core/i18n.h"
#include "core/id-map.h"
#include "importers/paraver/prv.h"
#include "importers/text/known-names.h"

static const SlProblemKind undeclared_communicator = {
    "undeclared_communicator",
    N_("A collective names a communicator that the trace does not declare, so it is not matched.")};

void sl_prv_describe_collective(const SlPrv *prv, const SlPrvThread *thread, SlEvent *collective,
                                const SlPrvEvent *event) {
  if (event->type == SL_PRV_BYTES_SENT) {
    collective->bytes = event->value;
  } else if (event->type == SL_PRV_BYTES_RECEIVED) {
    collective->bytes_received = event->value;
  } else if (event->type == SL_PRV_IS_ROOT && event->value != 0) {
    collective->peer = thread->process;
  } else if (event->type == SL_PRV_COMMUNICATOR) {
    collective->communicator =
        sl_id_map_get(prv->communicators, sl_prv_communicator_key(thread->application, event->value));
    if (collective->communicator == SL_NONE)
      sl_problems_add(sl_import_problems(sl_unordered_import(prv->run)), &undeclared_communicator, 1);
  } else if (event->type == SL_PRV_ROOT_RANK && collective->communicator != SL_NONE) {
    const SlCommunicator *communicator =
        &g_array_index(prv->definitions->communicators, SlCommunicator, collective->communicator);
    collective->peer = event->value < communicator->n_members ? communicator->members[event->value] : SL_NONE;
  }
}

void sl_prv_end_collective(SlPrv *prv, const SlPrvThread *thread, const SlPrvCall *call, SlEvent collective) {
  if (collective.communicator == SL_NONE)
    return;
  const char *name = sl_definitions_region(prv->definitions, call->region)->name;
  SlCollectiveKind kind;
  if (sl_collective_named(name, &kind)) {
    collective.variant = kind;
    g_array_append_vals(prv->collectives, &(SlPrvCollective){thread, call->extent.to, collective}, 1);
  } else if (sl_call_kind_named(name)->flags & SL_CALL_STARTS) {
    /* No record tells which call completes it, and the builder says so. */
    sl_location_event(thread->location, call->extent.from,
                      &(SlEvent){SL_EVENT_POST, .key = prv->n_requests++});
  }
}

void sl_prv_add_collectives(SlPrv *prv) {
  g_autoptr(GHashTable) counts = sl_id_map_new();
  g_autoptr(GHashTable) roots = sl_id_map_new();
  g_autofree guint64 *instances = g_new(guint64, prv->collectives->len);
  for (guint i = 0; i < prv->collectives->len; i++) {
    const SlPrvCollective *collective = &g_array_index(prv->collectives, SlPrvCollective, i);
    guint64 member = sl_id_pair(collective->event.communicator, collective->thread->process);
    guint32 ordinal = sl_id_map_get(counts, member) + 1;
    sl_id_map_set(counts, member, ordinal);
    instances[i] = sl_id_pair(collective->event.communicator, ordinal);
    if (collective->event.peer != SL_NONE)
      sl_id_map_set(roots, instances[i], collective->event.peer);
  }
  for (guint i = 0; i < prv->collectives->len; i++) {
    SlPrvCollective *collective = &g_array_index(prv->collectives, SlPrvCollective, i);
    guint32 kind = collective->event.variant;
    if (kind != SL_COLLECTIVE_ONE_TO_ALL && kind != SL_COLLECTIVE_ALL_TO_ONE)
      collective->event.peer = SL_NONE;
    else if (collective->event.peer == SL_NONE)
      collective->event.peer = sl_id_map_get(roots, instances[i]);
    sl_location_event(collective->thread->location, collective->time, &collective->event);
  }
}

#include "views/inspection/facts.h"

#include "analysis/profile/calls.h"
#include "analysis/waits/waits.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/waits/wording.h"

/* A call may complete thousands of messages, and a long call holds millions that are its callees'. */
enum { MOST_LISTED = 8, MOST_SEARCHED = 100000 };

typedef struct {
  SlInspection *inspection;
  const SlTrace *trace;
  const SlPlace *call;
  const SlThread *thread;
  SlRange moments; /* The call's range, with its last tick. */
} Search;

static gboolean is_the_call(const Search *search, guint32 call) {
  if (call == SL_NONE)
    return FALSE;
  SlPlace place = sl_call_place(search->trace, search->thread->process, call);
  return place.path == search->call->path && sl_range_equal(place.range, search->call->range);
}

static char *describe_partner(const SlTrace *trace, const SlPlace *place) {
  g_autofree char *thread = sl_thread_label(&trace->threads[place->thread]);
  const SlRegion *region = sl_trace_path_region(trace, place->path);
  return region ? g_strdup_printf(_("%s on %s"), region->name, thread) : g_steal_pointer(&thread);
}

static const SlWait *longest_wait(const Search *search, const SlWaits *waits) {
  const SlWait *longest = NULL;
  SlWaitRun run = sl_waits_overlapping(waits, search->thread, search->call->range);
  for (const SlWait *wait = run.first; wait != run.end && wait - run.first < MOST_SEARCHED; wait++) {
    gboolean is_own = sl_pattern_is_idleness(wait->pattern) ? search->call->path == SL_ROOT_PATH
                                                            : wait->path == search->call->path;
    if (is_own && (!longest || sl_range_length(wait->range) > sl_range_length(longest->range)))
      longest = wait;
  }
  return longest;
}

static void add_wait(const Search *search, const SlWaits *waits) {
  SlInspection *inspection = search->inspection;
  const SlWait *wait = longest_wait(search, waits);
  if (!wait) {
    SlTicks waiting = sl_waits_time_within(waits, search->thread, search->call->range);
    if (waiting > 0)
      sl_inspection_add_time(inspection, _("Waiting within"), search->trace, waiting, NULL);
    return;
  }
  SlPattern pattern = wait->is_wrong_order ? SL_PATTERN_WRONG_ORDER : wait->pattern;
  SlPlace partner = sl_wait_partner_place(search->trace, wait);
  SlLocality locality = sl_wait_locality(search->trace, wait);
  inspection->wait = sl_wait_place(search->trace, wait);
  sl_inspection_add_section(inspection, sl_pattern_title(pattern), sl_pattern_description(pattern));
  sl_inspection_add_time(inspection, _("Waits"), search->trace, sl_range_length(wait->range), NULL);
  sl_inspection_add_fact(inspection, _("For"), describe_partner(search->trace, &partner), &partner);
  if (wait->is_inferred)
    sl_inspection_add_fact(inspection, _("Evidence"), g_strdup(_("Inferred from names and times")), NULL);
  if (locality != SL_LOCALITY_UNKNOWN)
    sl_inspection_add_fact(inspection, _("Distance"), g_strdup(sl_locality_title(locality)), NULL);
}

/* `message` is NULL where it is unmatched. `other_end` is then unused. */
static void add_message(const Search *search, const char *title, guint64 bytes, guint32 tag,
                        const SlMessage *message, const SlPlace *other_end) {
  g_autofree char *size = sl_format_bytes((double)bytes);
  g_autofree char *time =
      message
          ? sl_format_seconds(sl_trace_seconds(search->trace, message->receive->time - message->send->time))
          : g_strdup(_("unmatched"));
  sl_inspection_add_fact(search->inspection, title, g_strdup_printf(_("%s, tag %u, %s"), size, tag, time),
                         message ? other_end : NULL);
}

/* Opens the section at the first record. FALSE where the record is only counted. */
static gboolean is_listed(const Search *search, const char *heading, guint *count) {
  if (++*count == 1)
    sl_inspection_add_section(search->inspection, heading, NULL);
  return *count <= MOST_LISTED;
}

static void add_remainder(const Search *search, guint count) {
  if (count > MOST_LISTED)
    sl_inspection_add_fact(search->inspection, _("More"), sl_format_count(count - MOST_LISTED), NULL);
}

static void add_sends(const Search *search, const SlMatching *matching) {
  const SlProcess *process = search->thread->process;
  SlSlice slice = sl_thread_sends(search->thread, search->moments);
  guint count = 0;
  for (guint32 i = slice.first; i < slice.end && i - slice.first < MOST_SEARCHED; i++) {
    const SlSend *send = &sl_process_records(process)->sends[i];
    if (!is_the_call(search, send->call) || !is_listed(search, _("Messages sent"), &count))
      continue;
    SlMessage message;
    gboolean is_matched = sl_message_of_send(search->trace, matching, process, i, &message);
    SlPlace end = is_matched ? sl_call_place(search->trace, message.receiver->process, message.receive->call)
                             : SL_NOWHERE;
    g_autofree char *peer = sl_process_number_label(search->trace, send->peer);
    g_autofree char *title =
        send->peer == SL_NONE ? g_strdup(_("To an unknown process")) : g_strdup_printf(_("To %s"), peer);
    add_message(search, title, send->bytes, send->tag, is_matched ? &message : NULL, &end);
  }
  add_remainder(search, count);
}

static void add_receives(const Search *search, const SlMatching *matching) {
  const SlProcess *process = search->thread->process;
  SlSlice slice = sl_thread_receives(search->thread, search->moments);
  guint count = 0;
  for (guint32 i = slice.first; i < slice.end && i - slice.first < MOST_SEARCHED; i++) {
    const SlReceive *receive = &sl_process_records(process)->receives[i];
    if (!is_the_call(search, receive->call) || !is_listed(search, _("Messages received"), &count))
      continue;
    SlMessage message;
    gboolean is_matched = sl_message_of_receive(search->trace, matching, process, i, &message);
    SlPlace end =
        is_matched ? sl_call_place(search->trace, message.sender->process, message.send->call) : SL_NOWHERE;
    g_autofree char *peer = sl_process_number_label(search->trace, receive->peer);
    g_autofree char *title = receive->peer == SL_NONE ? g_strdup(_("From an unknown process"))
                                                      : g_strdup_printf(_("From %s"), peer);
    add_message(search, title, receive->bytes, receive->tag, is_matched ? &message : NULL, &end);
  }
  add_remainder(search, count);
}

static void add_collective(const Search *search, const SlCollective *collective) {
  SlInspection *inspection = search->inspection;
  const GArray *communicators = search->trace->definitions->communicators;
  if (collective->communicator < communicators->len) {
    const SlCommunicator *communicator =
        &g_array_index(communicators, SlCommunicator, collective->communicator);
    if (communicator->name && *communicator->name)
      sl_inspection_add_fact(inspection, _("Communicator"), g_strdup(communicator->name), NULL);
    sl_inspection_add_fact(inspection, _("Members"),
                           sl_format_count(communicator->is_self ? 1 : communicator->n_members), NULL);
  }
  if (collective->root != SL_NONE)
    sl_inspection_add_fact(inspection, _("Root"), sl_process_number_label(search->trace, collective->root),
                           NULL);
  sl_inspection_add_fact(inspection, _("Sent"), sl_format_bytes((double)collective->bytes_sent), NULL);
  sl_inspection_add_fact(inspection, _("Received"), sl_format_bytes((double)collective->bytes_received),
                         NULL);
}

static void add_collectives(const Search *search) {
  SlSlice slice = sl_thread_collectives(search->thread, search->moments);
  guint count = 0;
  for (guint32 i = slice.first; i < slice.end && i - slice.first < MOST_SEARCHED; i++) {
    const SlCollective *collective = &sl_process_records(search->thread->process)->collectives[i];
    if (is_the_call(search, collective->call) && is_listed(search, _("Collective"), &count))
      add_collective(search, collective);
  }
  add_remainder(search, count);
}

gboolean sl_inspection_add_partners(SlInspection *inspection, const SlRequest *request, const SlPlace *call,
                                    GError **error) {
  const SlTrace *trace = request->trace;
  /* Matching half a run would be work thrown away, and show partners as missing. */
  if (trace->is_preview)
    return TRUE;
  const SlWaits *waits = sl_waits_get(trace, request->job, error);
  if (!waits)
    return FALSE;
  Search search = {
      inspection, trace, call, &trace->threads[call->thread], {call->range.from, call->range.to + 1}};
  add_wait(&search, waits);
  add_sends(&search, sl_matching_peek(trace));
  add_receives(&search, sl_matching_peek(trace));
  add_collectives(&search);
  return TRUE;
}

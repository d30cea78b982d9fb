/* Paraver pairs each send with its receive. It draws launches and the dependencies of tasks in the same way.
 */
#include "analysis/sync/call-kinds.h"
#include "core/i18n.h"
#include "core/order.h"
#include "importers/paraver/streams.h"

static const SlProblemKind thread_link = {
    "thread_link",
    N_("A communication between two threads of a task is neither MPI's nor a launch, and was left out.")};

SlPrvCall *sl_prv_call_at(const SlPrvThread *thread, SlTicks time, gboolean prefers_earlier) {
  SlPrvCall *calls = (SlPrvCall *)thread->runtime_calls->data;
  guint end = SL_FIRST_WHERE(i, 0, thread->runtime_calls->len, calls[i].extent.from > time);
  if (end == 0 || calls[end - 1].extent.to < time)
    return NULL;
  return &calls[end - (prefers_earlier && end > 1 && calls[end - 2].extent.to == time ? 2 : 1)];
}

/* Messages name no communicator, so those of one channel may overtake each other. One that does goes on a
 * further communicator, where matching in order finds the recorded pairs again. */
enum { MOST_LAYERS = 16 };

typedef struct {
  guint32 sender, receiver, tag;
  SlTicks last_posted[MOST_LAYERS];
} Channel;

static guint hash_channel(gconstpointer key) {
  const Channel *channel = key;
  return (channel->sender * 1000003U + channel->receiver) * 1000003U + channel->tag;
}

static gboolean is_same_channel(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, offsetof(Channel, tag) + sizeof(guint32)) == 0;
}

static guint choose_layer(GHashTable *channels, const Channel *key, SlTicks posted) {
  Channel *channel = g_hash_table_lookup(channels, key);
  if (!channel)
    g_hash_table_add(channels, channel = g_memdup2(key, sizeof *key));
  guint layer = 0;
  while (layer + 1 < MOST_LAYERS && channel->last_posted[layer] > posted)
    layer++;
  channel->last_posted[layer] = posted;
  return layer;
}

static int compare_sends(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlPrvMessage *)a)->sent, ((const SlPrvMessage *)b)->sent);
}

static guint32 add_world(const SlPrv *prv) {
  guint32 n_processes = prv->first_threads->len - 1;
  g_autofree guint32 *members = g_new(guint32, n_processes);
  for (guint32 i = 0; i < n_processes; i++)
    members[i] = i;
  return sl_definitions_add_communicator(prv->definitions,
                                         &(SlCommunicator){"Messages", FALSE, n_processes, members});
}

/* NULL outside MPI. */
static const char *sending_call(const SlPrv *prv, const SlPrvThread *sender, SlTicks time) {
  const SlPrvCall *call = sl_prv_call_at(sender, time, FALSE);
  const SlRegion *region = call ? sl_definitions_region(prv->definitions, call->region) : NULL;
  return region && region->activity == SL_ACTIVITY_MPI ? region->name : NULL;
}

/* No record tells which call completes such a send. */
static gboolean only_starts(const char *call) {
  return call && sl_call_kind_named(call)->flags & SL_CALL_STARTS;
}

void sl_prv_add_messages(SlPrv *prv) {
  g_array_sort(prv->messages, compare_sends);
  g_autoptr(GHashTable) channels = g_hash_table_new_full(hash_channel, is_same_channel, g_free, NULL);
  guint32 layers[MOST_LAYERS] = {0};
  guint n_layers = 0;
  for (guint i = 0; i < prv->messages->len; i++) {
    const SlPrvMessage *message = &g_array_index(prv->messages, SlPrvMessage, i);
    const SlPrvThread *sender = &g_array_index(prv->threads, SlPrvThread, message->sender);
    const SlPrvThread *receiver = &g_array_index(prv->threads, SlPrvThread, message->receiver);
    const char *call = sending_call(prv, sender, message->sent);
    if (sender != receiver && sender->process == receiver->process && !call) {
      if (sender->is_stream == receiver->is_stream || !sl_prv_add_launch(prv, message))
        sl_problems_add(sl_import_problems(sl_unordered_import(prv->run)), &thread_link, 1);
      continue;
    }
    guint layer = choose_layer(channels, &(Channel){sender->process, receiver->process, message->tag},
                               MIN(message->posted, message->received));
    if (layer == n_layers)
      layers[n_layers++] = add_world(prv);
    SlEvent event = {SL_EVENT_SEND,
                     .peer = receiver->process,
                     .communicator = layers[layer],
                     .tag = message->tag,
                     .key = only_starts(call) ? prv->n_requests++ : SL_NO_REQUEST,
                     .bytes = message->bytes};
    sl_location_event(sender->location, message->sent, &event);
    event.kind = SL_EVENT_RECEIVE;
    event.peer = sender->process;
    event.key = SL_NO_REQUEST;
    if (message->posted < message->received) {
      event.key = prv->n_requests++;
      sl_location_event(receiver->location, message->posted, &(SlEvent){SL_EVENT_POST, .key = event.key});
    }
    sl_location_event(receiver->location, message->received, &event);
  }
}

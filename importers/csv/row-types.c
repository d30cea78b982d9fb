#include "importers/csv/row-types.h"

#include "store/trace/definitions.h"
#include "store/trace/records.h"

/* Of several words with one meaning, the first is Slackline's own. */
static const SlRowType types[] = {
    {"enter", SL_ROW_ENTER},
    {"leave", SL_ROW_LEAVE},
    {"call", SL_ROW_CALL},
    {"instant", SL_ROW_INSTANT},
    {"counter", SL_ROW_COUNTER},
    {"send", SL_ROW_EVENT, SL_EVENT_SEND},
    {"receive", SL_ROW_EVENT, SL_EVENT_RECEIVE},
    {"recv", SL_ROW_EVENT, SL_EVENT_RECEIVE},
    {"post", SL_ROW_EVENT, SL_EVENT_POST},
    {"send_complete", SL_ROW_EVENT, SL_EVENT_COMPLETE_SEND},
    {"cancel", SL_ROW_EVENT, SL_EVENT_CANCEL},
    {"collective_begin", SL_ROW_EVENT, SL_EVENT_BEGIN_COLLECTIVE},
    {"barrier", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_BARRIER},
    {"all_to_all", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_ALL_TO_ALL},
    {"one_to_all", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_ONE_TO_ALL},
    {"all_to_one", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_ALL_TO_ONE},
    {"scan", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_SCAN},
    {"collective_create", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_CREATE},
    {"collective_destroy", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_DESTROY},
    {"collective_other", SL_ROW_EVENT, SL_EVENT_END_COLLECTIVE, SL_COLLECTIVE_OTHER},
    {"fork", SL_ROW_EVENT, SL_EVENT_FORK},
    {"join", SL_ROW_EVENT, SL_EVENT_JOIN},
    {"team_begin", SL_ROW_EVENT, SL_EVENT_BEGIN_TEAM},
    {"team_end", SL_ROW_EVENT, SL_EVENT_END_TEAM},
    {"acquire", SL_ROW_EVENT, SL_EVENT_ACQUIRE},
    {"release", SL_ROW_EVENT, SL_EVENT_RELEASE},
    {"thread_create", SL_ROW_EVENT, SL_EVENT_THREAD, SL_THREAD_CREATE},
    {"thread_begin", SL_ROW_EVENT, SL_EVENT_THREAD, SL_THREAD_BEGIN},
    {"thread_end", SL_ROW_EVENT, SL_EVENT_THREAD, SL_THREAD_END},
    {"thread_join", SL_ROW_EVENT, SL_EVENT_THREAD, SL_THREAD_JOIN},
    {"task_create", SL_ROW_EVENT, SL_EVENT_TASK, SL_TASK_CREATE},
    {"task_run", SL_ROW_EVENT, SL_EVENT_TASK, SL_TASK_RUN},
    {"task_complete", SL_ROW_EVENT, SL_EVENT_TASK, SL_TASK_COMPLETE},
    {"window_group", SL_ROW_EVENT, SL_EVENT_WINDOW_SYNC, SL_WINDOW_GROUP},
    {"window_lock", SL_ROW_EVENT, SL_EVENT_WINDOW_SYNC, SL_WINDOW_LOCK_EXCLUSIVE},
    {"window_lock_shared", SL_ROW_EVENT, SL_EVENT_WINDOW_SYNC, SL_WINDOW_LOCK_SHARED},
    {"window_unlock", SL_ROW_EVENT, SL_EVENT_WINDOW_SYNC, SL_WINDOW_UNLOCK},
    {"window_put", SL_ROW_EVENT, SL_EVENT_TRANSFER, SL_TRANSFER_PUT},
    {"window_get", SL_ROW_EVENT, SL_EVENT_TRANSFER, SL_TRANSFER_GET},
    {"window_atomic", SL_ROW_EVENT, SL_EVENT_TRANSFER, SL_TRANSFER_ATOMIC},
    {"window_complete", SL_ROW_EVENT, SL_EVENT_COMPLETE_TRANSFER},
    {"device_wait", SL_ROW_DEVICE_WAIT},
    {"argument", SL_ROW_ARGUMENT},
    {"resume", SL_ROW_RESUME},
    {"launch", SL_ROW_LAUNCH},
    {"define_format", SL_ROW_DEFINE_FORMAT},
    {"define_clock", SL_ROW_DEFINE_CLOCK},
    {"define_process", SL_ROW_DEFINE_PROCESS},
    {"define_thread", SL_ROW_DEFINE_THREAD},
    {"define_region", SL_ROW_DEFINE_REGION},
    {"define_communicator", SL_ROW_DEFINE_COMMUNICATOR},
    {"define_counter", SL_ROW_DEFINE_COUNTER},
    {"begin", SL_ROW_ENTER},
    {"start", SL_ROW_ENTER},
    {"entry", SL_ROW_ENTER},
    {"b", SL_ROW_ENTER},
    {"exit", SL_ROW_LEAVE},
    {"end", SL_ROW_LEAVE},
    {"stop", SL_ROW_LEAVE},
    {"e", SL_ROW_LEAVE},
};

const char *const sl_role_words[] = {
    [SL_ROLE_PLAIN] = "plain",
    [SL_ROLE_MPI_INIT] = "mpi_init",
    [SL_ROLE_MPI_FINALIZE] = "mpi_finalize",
    [SL_ROLE_MPI_BLOCKING_SEND] = "mpi_blocking_send",
    [SL_ROLE_MPI_SENDRECV] = "mpi_sendrecv",
    [SL_ROLE_MPI_WAIT] = "mpi_wait",
    [SL_ROLE_MPI_TEST] = "mpi_test",
    [SL_ROLE_TEAM_BARRIER] = "team_barrier",
    [SL_ROLE_PARALLEL] = "parallel",
    [SL_ROLE_TASK] = "task",
    [SL_ROLE_DEVICE_SYNC] = "device_sync",
    [SL_ROLE_ALLOCATOR] = "allocator",
    [SL_ROLE_BLOCKING_COPY] = "blocking_copy",
    [SL_ROLE_USER_CODE] = "user_code",
    NULL,
};

const char *const sl_counter_mode_words[] = {[SL_COUNTER_ACCUMULATED] = "accumulated",
                                             [SL_COUNTER_ABSOLUTE] = "absolute",
                                             [SL_COUNTER_RELATIVE] = "relative",
                                             NULL};

const char *const sl_counter_timing_words[] = {[SL_COUNTER_AT_POINT] = "at_point",
                                               [SL_COUNTER_SINCE_LAST] = "since_last",
                                               [SL_COUNTER_UNTIL_NEXT] = "until_next",
                                               NULL};

const char *const sl_argument_type_words[] = {[SL_ARGUMENT_INTEGER] = "integer",
                                              [SL_ARGUMENT_UNSIGNED] = "unsigned",
                                              [SL_ARGUMENT_REAL] = "real",
                                              [SL_ARGUMENT_TEXT] = "text",
                                              NULL};

static gboolean spells(const char *word, const char *lower) {
  for (; *word == *lower || (g_ascii_isupper(*word) && *word - 'A' == *lower - 'a'); word++, lower++)
    if (!*word)
      return TRUE;
  return FALSE;
}

const SlRowType *sl_row_type_named(const char *word) {
  for (guint i = 0; i < G_N_ELEMENTS(types); i++)
    if (spells(word, types[i].word))
      return &types[i];
  return NULL;
}

const char *sl_row_type_word(SlCsvRowKind kind, SlEventKind event, guint32 variant) {
  const SlRowType *type = types;
  while (type->kind != kind || (kind == SL_ROW_EVENT && (type->event != event || type->variant != variant)))
    type++;
  return type->word;
}

/* What an importer says has happened at one moment, to the builder or to a location that is sorted first. */
#pragma once

#include "store/trace/records.h"

/* The `key` of a blocking operation. Requests may complete on any thread. */
#define SL_NO_REQUEST G_MAXUINT64

/* Each names the fields that it reads. */
typedef enum {
  SL_EVENT_SEND,             /* key (the request), peer, communicator, tag, bytes */
  SL_EVENT_COMPLETE_SEND,    /* key */
  SL_EVENT_POST,             /* key. Of a non-blocking receive or collective. */
  SL_EVENT_RECEIVE,          /* As for a send. */
  SL_EVENT_CANCEL,           /* key */
  SL_EVENT_BEGIN_COLLECTIVE, /* Without it, a blocking collective begins when its call is entered. */
  SL_EVENT_END_COLLECTIVE,   /* key, variant (its kind), peer (the root), communicator, window, both bytes */
  SL_EVENT_JOIN,
  SL_EVENT_FORK,       /* Makes the thread the master of the team that it begins next. */
  SL_EVENT_BEGIN_TEAM, /* key (a set of threads). The k-th begin of each of them belongs to the same team. */
  SL_EVENT_END_TEAM,
  SL_EVENT_ACQUIRE,           /* key (the lock), tag (the order) */
  SL_EVENT_RELEASE,           /* The same. */
  SL_EVENT_THREAD,            /* key (the identity), variant */
  SL_EVENT_WINDOW_SYNC,       /* variant, window, peer */
  SL_EVENT_TASK,              /* variant, key (the task). It switches no stack. */
  SL_EVENT_TRANSFER,          /* key, variant, window, peer (the target), bytes (put), bytes_received (got) */
  SL_EVENT_COMPLETE_TRANSFER, /* key */
  SL_N_EVENT_KINDS
} SlEventKind;

typedef struct {
  SlEventKind kind;
  guint32 variant, peer, communicator, window, tag;
  guint64 key, bytes, bytes_received;
} SlEvent;

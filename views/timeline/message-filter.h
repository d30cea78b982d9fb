/* Which messages get arrows, and which one the user has picked. */
#pragma once

#include "analysis/matching/matching.h"
#include "core/options.h"

/* Their names, parted by commas. */
#define SL_MESSAGE_FILTER_OPTIONS "message-size,message-tags,message-communicator,message-partner"

typedef struct SlMessageFilter SlMessageFilter;

gboolean sl_options_filter_messages(const SlOptions *options);
/* Fails with SL_ERROR_USAGE. The trace must outlive the filter. */
SlMessageFilter *sl_message_filter_new(const SlTrace *trace, const SlOptions *options, GError **error);
void sl_message_filter_free(SlMessageFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlMessageFilter, sl_message_filter_free)

/* By the record of either end, which lies on `process`. A NULL filter passes all. */
gboolean sl_message_filter_has_send(const SlMessageFilter *filter, const SlProcess *process,
                                    const SlSend *send);
gboolean sl_message_filter_has_receive(const SlMessageFilter *filter, const SlProcess *process,
                                       const SlReceive *receive);

/* What the option "message-communicator" calls it: its name, or else its number. */
char *sl_communicator_key(const SlTrace *trace, guint32 communicator);

/* The value of the option "message": PROCESS:N for the process's Nth send, from 1. */
char *sl_message_key(const SlMessage *message);
/* Fails with SL_ERROR_USAGE. */
gboolean sl_message_of_key(const SlTrace *trace, const SlMatching *matching, const char *key,
                           SlMessage *message, GError **error);

/* The communicators that tables name. One that is not declared has the processes that use it as members. */
#pragma once

#include "store/trace/definitions.h"

typedef struct SlCommunicators SlCommunicators;

SlCommunicators *sl_communicators_new(void);
void sl_communicators_free(SlCommunicators *communicators);

/* Its id, with `rank` (or SL_NONE) noted as a user. "" is the one of all processes. */
guint32 sl_communicators_use(SlCommunicators *communicators, const char *key, guint32 rank);
/* `members` holds guint32, by rank; NULL declares one of which each process has its own. */
void sl_communicators_declare(SlCommunicators *communicators, const char *key, const char *name,
                              GArray *members);
/* Makes `rank` a member of the communicator of all processes. */
void sl_communicators_add_rank(SlCommunicators *communicators, guint32 rank);

/* Call once, before any other communicator is defined. */
void sl_communicators_define(SlCommunicators *communicators, SlDefinitions *definitions);

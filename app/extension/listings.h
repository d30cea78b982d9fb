/* The results that a statement can name without making a table for them. */
#pragma once

#include "app/extension/session.h"

/* NULL-terminated. The SQL tables that are views are such results too. */
extern const char *const sl_listing_names[];

SlTable *sl_session_list(SlSession *session, const char *name, GError **error);

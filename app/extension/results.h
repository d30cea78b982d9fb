/* Virtual tables over a finished result. Its columns depend on the options, so it is computed when the table
 * is made, or first named. */
#pragma once

#include "app/extension/session.h"

/* Both take a session. For "CREATE VIRTUAL TABLE temp.NAME USING slackline(VIEW, OPTION…)", */
extern const sqlite3_module sl_view_module;
/* and for a name that sl_session_list() knows. */
extern const sqlite3_module sl_listing_module;

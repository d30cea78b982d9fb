/* The errors that Slackline reports. A message is a whole, translated sentence for the user. */
#pragma once

#include <glib.h>

#define SL_ERROR (sl_error_quark())

typedef enum {
  SL_ERROR_UNREADABLE,     /* The input cannot be read. */
  SL_ERROR_NEEDS_MAPPING,  /* A table can be read once the user names its columns or its time unit. */
  SL_ERROR_USAGE,          /* An option is wrong. */
  SL_ERROR_NOT_MEASURABLE, /* The trace lacks what is needed; the message says how to record it. */
} SlError;

GQuark sl_error_quark(void);

/* Sets `error` and returns FALSE. */
gboolean sl_fail(GError **error, SlError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

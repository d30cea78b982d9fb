/* What a column of an event table can mean. */
#pragma once

#include <glib.h>

typedef enum {
  SL_FIELD_NAME,
  SL_FIELD_START,
  SL_FIELD_END,
  SL_FIELD_DURATION,
  SL_FIELD_EVENT_TYPE,
  SL_FIELD_PROCESS,
  SL_FIELD_THREAD,
  SL_FIELD_PID,
  SL_FIELD_NODE,
  SL_FIELD_DEVICE,
  SL_FIELD_STREAM,
  SL_FIELD_CORRELATION,
  SL_FIELD_PEER,
  SL_FIELD_TAG,
  SL_FIELD_COMMUNICATOR,
  SL_FIELD_BYTES,
  SL_FIELD_BYTES_RECEIVED,
  SL_FIELD_ROOT,
  SL_FIELD_ID,
  SL_FIELD_VALUE,
  SL_FIELD_ATTRIBUTES,
  SL_FIELD_SENDER, /* The peer of a receive, where that has a column of its own. */
  SL_N_FIELDS
} SlField;

typedef struct {
  const char *name;  /* Stable, for --column. */
  const char *title; /* Marked with N_(). */
  const char *keys;  /* The column keys that mean it in any table, the likeliest first. */
} SlFieldSpec;

extern const SlFieldSpec sl_fields[SL_N_FIELDS];

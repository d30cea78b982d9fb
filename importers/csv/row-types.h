/* The words of the event type column. */
#pragma once

#include "store/unordered/location.h"

/* Of the Slackline CSV. A reader refuses a higher one. */
enum { SL_CSV_FORMAT_VERSION = 2 };

typedef enum {
  SL_ROW_CALL,
  SL_ROW_ENTER,
  SL_ROW_LEAVE,
  SL_ROW_INSTANT,
  SL_ROW_COUNTER,
  SL_ROW_EVENT,
  SL_ROW_RESUME,
  SL_ROW_LAUNCH,
  SL_ROW_DEVICE_WAIT,
  SL_ROW_ARGUMENT,
  SL_ROW_DEFINE_FORMAT, /* From here on, rows need no time. */
  SL_ROW_DEFINE_CLOCK,
  SL_ROW_DEFINE_PROCESS,
  SL_ROW_DEFINE_THREAD,
  SL_ROW_DEFINE_REGION,
  SL_ROW_DEFINE_COMMUNICATOR,
  SL_ROW_DEFINE_COUNTER,
} SlCsvRowKind;

typedef struct {
  const char *word;
  SlCsvRowKind kind;
  SlEventKind event;
  guint32 variant;
} SlRowType;

/* In any case. NULL for an unknown word. */
const SlRowType *sl_row_type_named(const char *word);
/* The word that Slackline writes for such rows; `event` and `variant` count only for SL_ROW_EVENT. */
const char *sl_row_type_word(SlCsvRowKind kind, SlEventKind event, guint32 variant);

/* The words for a region's role and a counter's mode and timing, by their values. NULL-terminated. */
extern const char *const sl_role_words[], *const sl_counter_mode_words[], *const sl_counter_timing_words[];
/* The same for the attribute that holds an argument's value, by its type. */
extern const char *const sl_argument_type_words[];

/* The rows of a Slackline CSV that tell more about a call: its arguments, and what it waits for on a GPU. */
#include "importers/csv/rows.h"

static gboolean parse_value(SlUnordered *run, const char *text, SlArgument *argument) {
  char *end;
  switch (argument->type) {
  case SL_ARGUMENT_INTEGER:
    return g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &argument->value.integer, NULL);
  case SL_ARGUMENT_UNSIGNED:
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &argument->value.unsigned_integer, NULL);
  case SL_ARGUMENT_REAL:
    argument->value.real = g_ascii_strtod(text, &end);
    return *text && !*end;
  default:
    argument->value.text = sl_unordered_string(run, text);
    return TRUE;
  }
}

gboolean sl_row_read_argument(SlEventTable *table, guint32 region) {
  g_autofree char *key = sl_row_attribute(table, "key");
  for (guint32 type = 0; key && sl_argument_type_words[type]; type++) {
    g_autofree char *text = sl_row_attribute(table, sl_argument_type_words[type]);
    SlArgument argument = {.name = sl_unordered_string(table->set->run, key), .type = type};
    if (text && parse_value(table->set->run, text, &argument)) {
      sl_location_arguments(table->location, table->extent.from, region, &argument, 1);
      return TRUE;
    }
  }
  return sl_row_reject_field(table, SL_FIELD_ATTRIBUTES);
}

static SlLocation *stream_named(const SlEventTable *table, const char *key) {
  g_autofree char *thread = sl_row_attribute(table, key);
  return thread ? sl_draft_thread(table->process, thread) : NULL;
}

/* The call, and the moment up to which it awaits launches, get ids from the top, where no launch has its own.
 */
gboolean sl_row_read_device_wait(SlEventTable *table) {
  SlTicks recorded = table->extent.from;
  if (sl_row_has(table, SL_FIELD_VALUE) && !sl_csv_time(table->csv, table->mapping.columns[SL_FIELD_VALUE],
                                                        table->scales[SL_FIELD_START], &recorded))
    return FALSE;
  guint64 id = G_MAXUINT64 - 2 * table->set->n_device_waits++;
  guint32 region = sl_unordered_region(table->set->run, "device wait", SL_ACTIVITY_GPU_API);
  sl_location_correlate(table->location, table->extent, region, id);
  sl_location_correlate(table->location, (SlRange){recorded, recorded}, region, id - 1);
  sl_draft_device_sync(table->process, &(SlDeviceSync){id, TRUE, id - 1, stream_named(table, "waiting"),
                                                       stream_named(table, "awaited")});
  return TRUE;
}

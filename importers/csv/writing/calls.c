/* What the store knows of a call beyond its times. */
#include "importers/csv/writing/moments.h"

static void write_launch_end(SlSheet *sheet, guint32 thread, SlRange extent, guint32 region, guint64 id) {
  sheet->thread = thread;
  sl_sheet_begin_region_row(sheet, SL_ROW_LAUNCH, extent.from, region);
  sl_sheet_put_number(sheet, SL_CELL_DURATION, (guint64)sl_range_length(extent));
  sl_sheet_put_number(sheet, SL_CELL_ID, id);
  sl_sheet_end_row(sheet);
}

static char *name_stream(guint32 stream) {
  return stream == SL_NONE ? NULL : g_strdup_printf("%u", stream);
}

static void write_device_wait(SlSheet *sheet, const SlDeviceWait *wait) {
  g_autofree char *waiting = name_stream(wait->waiting_stream), *awaited = name_stream(wait->awaited_stream);
  sheet->thread = wait->thread;
  sl_sheet_begin_row(sheet, sl_plain_row_word(SL_ROW_DEVICE_WAIT), wait->call.from);
  sl_sheet_put_number(sheet, SL_CELL_DURATION, (guint64)sl_range_length(wait->call));
  sl_sheet_put_time(sheet, SL_CELL_VALUE, wait->launched_by);
  sl_sheet_put_attributes(sheet, (const char *[]){"waiting", waiting, "awaited", awaited, NULL});
  sl_sheet_end_row(sheet);
}

static void write_argument(SlSheet *sheet, const SlArgumentList *call, const SlArgument *argument) {
  const SlDefinitions *definitions = sheet->trace->definitions;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  if (argument->type == SL_ARGUMENT_REAL)
    g_ascii_dtostr(number, sizeof number, argument->value.real);
  else
    g_snprintf(number, sizeof number,
               argument->type == SL_ARGUMENT_INTEGER ? "%" G_GINT64_FORMAT : "%" G_GUINT64_FORMAT,
               argument->value.unsigned_integer);
  const char *value =
      argument->type == SL_ARGUMENT_TEXT ? sl_definitions_string(definitions, argument->value.text) : number;
  sheet->thread = call->thread;
  sl_sheet_begin_region_row(sheet, SL_ROW_ARGUMENT, call->enter, call->region);
  sl_sheet_put_attributes(sheet, (const char *[]){"key", sl_definitions_string(definitions, argument->name),
                                                  sl_argument_type_words[argument->type], value, NULL});
  sl_sheet_end_row(sheet);
}

void sl_sheet_add_call_details(SlSheet *sheet, const SlRecords *records) {
  for (gsize i = 0; i < records->n_launches; i++) {
    const SlLaunch *launch = &records->launches[i];
    write_launch_end(sheet, launch->thread, launch->call, launch->call_region, i);
    write_launch_end(sheet, launch->stream, launch->work, launch->work_region, i);
  }
  for (gsize i = 0; i < records->n_device_waits; i++)
    write_device_wait(sheet, &records->device_waits[i]);
  for (gsize i = 0; i < records->n_argument_lists && !sheet->error; i++)
    for (guint32 at = 0; at < records->argument_lists[i].count; at++)
      write_argument(sheet, &records->argument_lists[i],
                     &records->arguments[records->argument_lists[i].first + at]);
}

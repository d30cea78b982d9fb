#include "importers/csv/writing/moments.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "importers/text/numbers.h"

static void define_value(SlSheet *sheet, SlCsvRowKind kind, guint64 value, const char *writer) {
  sl_sheet_begin_row(sheet, sl_plain_row_word(kind), SL_NO_TIME);
  sl_sheet_put_number(sheet, SL_CELL_VALUE, value);
  sl_sheet_put_attributes(sheet, (const char *[]){"writer", writer, NULL});
  sl_sheet_end_row(sheet);
}

static void define_name(SlSheet *sheet, SlCsvRowKind kind, const char *name, const char *const *attributes) {
  sl_sheet_begin_row(sheet, sl_plain_row_word(kind), SL_NO_TIME);
  sl_sheet_put_text(sheet, SL_CELL_NAME, name);
  sl_sheet_put_attributes(sheet, attributes);
  sl_sheet_end_row(sheet);
}

static void define_communicator(SlSheet *sheet, guint32 id, const SlCommunicator *communicator) {
  g_autofree char *members = communicator->is_self
                                 ? g_strdup("self")
                                 : sl_number_ranges_format(communicator->members, communicator->n_members);
  sl_sheet_begin_row(sheet, sl_plain_row_word(SL_ROW_DEFINE_COMMUNICATOR), SL_NO_TIME);
  sl_sheet_put_text(sheet, SL_CELL_NAME, communicator->name);
  sl_sheet_put_number(sheet, SL_CELL_COMMUNICATOR, id);
  sl_sheet_put_attributes(sheet, (const char *[]){"members", members, NULL});
  sl_sheet_end_row(sheet);
}

static void write_definitions(SlSheet *sheet) {
  const SlDefinitions *definitions = sheet->trace->definitions;
  gboolean counts_nanoseconds = definitions->ticks_per_second == SL_SECOND;
  sl_sheet_add_header(sheet, counts_nanoseconds ? "ns" : "ticks");
  define_value(sheet, SL_ROW_DEFINE_FORMAT, SL_CSV_FORMAT_VERSION, "convert");
  if (!counts_nanoseconds)
    define_value(sheet, SL_ROW_DEFINE_CLOCK, definitions->ticks_per_second, NULL);
  for (guint i = 0; i < definitions->communicators->len; i++)
    define_communicator(sheet, i, &g_array_index(definitions->communicators, SlCommunicator, i));
  for (guint i = 0; i < definitions->counters->len; i++) {
    const SlCounter *counter = &g_array_index(definitions->counters, SlCounter, i);
    if (counter->formula)
      continue;
    define_name(sheet, SL_ROW_DEFINE_COUNTER, counter->name,
                (const char *[]){"unit", counter->unit, "mode", sl_counter_mode_words[counter->mode],
                                 "timing", sl_counter_timing_words[counter->timing], NULL});
  }
}

static char *name_node(const SlDefinitions *definitions, guint32 id) {
  if (id == SL_NONE)
    return NULL;
  const SlSystemNode *nodes = (SlSystemNode *)definitions->nodes->data;
  return nodes[id].parent == SL_NONE ? g_strdup(nodes[id].name)
                                     : g_strjoin("/", nodes[nodes[id].parent].name, nodes[id].name, NULL);
}

static void write_threads(SlSheet *sheet, const SlProcess *process) {
  g_autoptr(GPtrArray) moments = sl_moments_of(process, sheet->left_out);
  g_autoptr(GPtrArray) stays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint32 i = 0; i < process->n_threads; i++)
    g_ptr_array_add(stays, g_array_new(FALSE, FALSE, sizeof(SlTeamMember)));
  for (gsize i = 0; i < process->counts.team_members; i++)
    g_array_append_val(stays->pdata[sl_process_records(process)->team_members[i].thread],
                       sl_process_records(process)->team_members[i]);
  for (guint32 i = 0; i < process->n_threads; i++) {
    const SlThread *thread = sl_process_thread(process, i);
    g_autofree char *device =
        thread->kind == SL_THREAD_GPU_STREAM ? g_strdup_printf("%u", thread->device) : NULL;
    sheet->thread = i;
    define_name(
        sheet, SL_ROW_DEFINE_THREAD, thread->name,
        (const char *[]){"device", device, "kind", thread->kind == SL_THREAD_LABELS ? "labels" : NULL, NULL});
    sl_sheet_add_thread(sheet, thread, moments->pdata[i], stays->pdata[i]);
    sl_job_advance(sheet->job, 1);
  }
}

static void count_left_out(const SlRecords *records, SlProblems *left_out) {
  static const SlProblemKind kinds[] = {
      {"io_not_written", N_("An I/O operation was written as a call, without its file and bytes.")},
      {"sample_not_written",
       N_("A sample was written as the time in its call path, without its source line.")},
      {"memory_not_written", N_("A record of allocations, accesses or variables was not written.")},
      {"event_sample_not_written",
       N_("A sample that was attached, or that measures no time, was not written.")},
  };
  for (gsize i = 0; i < records->n_io_operations; i++)
    sl_problems_add(left_out, &kinds[0], !records->io_operations[i].is_wait);
  sl_problems_add(left_out, &kinds[1], records->n_stack_samples);
  sl_problems_add(left_out, &kinds[3], records->n_event_samples);
  sl_problems_add(left_out, &kinds[2],
                  records->n_allocations + records->n_accesses + records->n_objects + records->n_heap_sites +
                      records->n_partition_accesses + records->n_feeds);
}

static void write_process(SlSheet *sheet, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  g_autofree char *node = name_node(sheet->trace->definitions, process->node);
  sheet->process = process->number;
  sheet->thread = SL_NONE;
  define_name(sheet, SL_ROW_DEFINE_PROCESS, process->name, (const char *[]){"node", node, NULL});
  for (const SlCounterSeries *series = records->counter_series;
       series && series < records->counter_series + records->n_counter_series; series++)
    for (guint64 i = 0; series->thread == SL_NONE && i < series->count; i++)
      sl_sheet_add_counter_row(sheet, process, series, series->first + i);
  write_threads(sheet, process);
  sl_sheet_add_call_details(sheet, records);
  count_left_out(records, sheet->left_out);
}

gboolean sl_write_slackline_csv(const SlTrace *trace, SlTextSink sink, gpointer data, SlProblems *left_out,
                                SlJob *job, GError **error) {
  if (!trace->definitions->ticks_per_second)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The times of %s have no unit, which a table needs."),
                   trace->name);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GHashTable) regions = g_hash_table_new(g_str_hash, g_str_equal);
  SlSheet sheet = {trace, sink, data, job, left_out, NULL, text, regions, SL_NONE, SL_NONE};
  sl_job_begin_stage(job, trace->n_threads);
  write_definitions(&sheet);
  for (guint32 i = 0; i < trace->n_processes && !sheet.error; i++)
    write_process(&sheet, &trace->processes[i]);
  sl_sheet_flush(&sheet);
  if (sheet.error)
    g_propagate_error(error, sheet.error);
  return !sheet.error;
}

#include "store/trace/arguments.h"

#include "core/order.h"

#include <xxhash.h>

static gboolean is_at(const SlArgumentList *list, SlCallKey call) {
  return list->thread == call.thread && list->enter == call.enter;
}

static gsize first_list(const SlRecords *records, SlCallKey call) {
  const SlArgumentList *lists = records->argument_lists;
  return SL_FIRST_WHERE(i, 0, records->n_argument_lists,
                        lists[i].thread != call.thread ? lists[i].thread > call.thread
                                                       : lists[i].enter >= call.enter);
}

GArray *sl_call_arguments(const SlProcess *process, SlCallKey call) {
  const SlRecords *records = sl_process_records(process);
  const SlArgumentList *lists = records->argument_lists;
  GArray *arguments = g_array_new(FALSE, FALSE, sizeof(SlArgument));
  for (gsize i = first_list(records, call); i < records->n_argument_lists && is_at(&lists[i], call); i++)
    if (lists[i].region == call.region)
      g_array_append_vals(arguments, records->arguments + lists[i].first, lists[i].count);
  return arguments;
}

const SlArgument *sl_call_argument(const SlTrace *trace, const SlProcess *process, SlCallKey call,
                                   const char *name) {
  const SlRecords *records = sl_process_records(process);
  const SlArgumentList *lists = records->argument_lists;
  for (gsize i = first_list(records, call); i < records->n_argument_lists && is_at(&lists[i], call); i++)
    for (guint32 at = 0; lists[i].region == call.region && at < lists[i].count; at++) {
      const SlArgument *argument = &records->arguments[lists[i].first + at];
      if (g_str_equal(sl_definitions_string(trace->definitions, argument->name), name))
        return argument;
    }
  return NULL;
}

char *sl_argument_text(const SlTrace *trace, const SlArgument *argument) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  switch (argument->type) {
  case SL_ARGUMENT_INTEGER:
    return g_strdup_printf("%" G_GINT64_FORMAT, argument->value.integer);
  case SL_ARGUMENT_UNSIGNED:
    return g_strdup_printf("%" G_GUINT64_FORMAT, argument->value.unsigned_integer);
  case SL_ARGUMENT_REAL:
    return g_strdup(g_ascii_formatd(digits, sizeof digits, "%.15g", argument->value.real));
  default:
    return g_strdup(sl_definitions_string(trace->definitions, argument->value.text));
  }
}

/* Sharing goes through a small table that forgets, so that values which never repeat cost nothing in it. */
enum { N_SLOTS = 4096 };

struct SlArgumentLog {
  GArray *lists, *arguments;
  guint32 recent[N_SLOTS]; /* By hash: where such arguments begin. */
};

SlArgumentLog *sl_argument_log_new(void) {
  SlArgumentLog *log = g_new0(SlArgumentLog, 1);
  log->lists = g_array_new(FALSE, FALSE, sizeof(SlArgumentList));
  log->arguments = g_array_new(FALSE, FALSE, sizeof(SlArgument));
  return log;
}

void sl_argument_log_free(SlArgumentLog *log) {
  g_clear_pointer(&log->lists, g_array_unref);
  g_clear_pointer(&log->arguments, g_array_unref);
  g_free(log);
}

void sl_argument_log_add(SlArgumentLog *log, SlCallKey call, const SlArgument *arguments, guint count) {
  if (count == 0)
    return;
  gsize size = count * sizeof *arguments;
  guint32 *first = &log->recent[XXH3_64bits(arguments, size) % N_SLOTS];
  if (*first + count > log->arguments->len ||
      memcmp(&g_array_index(log->arguments, SlArgument, *first), arguments, size) != 0) {
    *first = log->arguments->len;
    g_array_append_vals(log->arguments, arguments, count);
  }
  g_array_append_vals(log->lists, &(SlArgumentList){call.enter, call.thread, call.region, *first, count}, 1);
}

GArray *sl_argument_log_lists(SlArgumentLog *log) {
  return log->lists;
}

const GArray *sl_argument_log_values(const SlArgumentLog *log) {
  return log->arguments;
}

static int compare_lists(gconstpointer left, gconstpointer right) {
  const SlArgumentList *a = left, *b = right;
  return a->thread != b->thread ? SL_COMPARE(a->thread, b->thread) : SL_COMPARE(a->enter, b->enter);
}

void sl_argument_log_finish(SlArgumentLog *log, SlBuilder *builder) {
  SlArgumentList *lists = (SlArgumentList *)log->lists->data;
  guint n_kept = 0;
  for (guint i = 0; i < log->lists->len; i++)
    if (lists[i].count > 0)
      lists[n_kept++] = lists[i];
  g_array_sort(g_array_set_size(log->lists, n_kept), compare_lists);
  sl_builder_take_table(builder, SL_TABLE_argument_lists, &log->lists);
  sl_builder_take_table(builder, SL_TABLE_arguments, &log->arguments);
}

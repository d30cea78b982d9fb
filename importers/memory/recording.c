#include "importers/memory/cells.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"

static void free_process(gpointer data) {
  SlRecordedProcess *process = data;
  g_array_unref(process->threads);
  g_clear_pointer(&process->accesses, g_array_unref);
  g_clear_pointer(&process->objects, g_array_unref);
  g_clear_pointer(&process->heap_sites, g_array_unref);
  g_clear_pointer(&process->partition_accesses, g_array_unref);
  g_hash_table_unref(process->thread_indices);
  g_free(process);
}

SlRecording *sl_recording_new(SlImport *import, SlDefinitions *definitions, const SlOptions *options) {
  SlRecording *recording = g_new(SlRecording, 1);
  *recording = (SlRecording){import,
                             definitions,
                             options,
                             g_ptr_array_new_with_free_func(free_process),
                             g_array_new(FALSE, FALSE, sizeof(SlObject)),
                             g_array_new(FALSE, FALSE, sizeof(SlObject)),
                             g_array_new(FALSE, FALSE, sizeof(SlFeed)),
                             .span = SL_NO_SPAN,
                             .sample_span = SL_NO_SPAN,
                             .process_index = g_hash_table_new(NULL, NULL),
                             .host_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                             .hosts = g_ptr_array_new_with_free_func(g_free)};
  return recording;
}

void sl_recording_free(SlRecording *recording) {
  g_ptr_array_unref(recording->processes);
  g_array_unref(recording->common_objects);
  g_array_unref(recording->symbols);
  g_array_unref(recording->feeds);
  g_free(recording->movable_program);
  g_free(recording->timed_file);
  g_free(recording->untimed_file);
  g_hash_table_unref(recording->process_index);
  g_hash_table_unref(recording->host_numbers);
  g_ptr_array_unref(recording->hosts);
  g_free(recording);
}

static gpointer key_of(SlProcessId id) {
  return GSIZE_TO_POINTER((gsize)id.is_rank << 63 | (gsize)id.host << 32 | id.id);
}

guint32 sl_recording_host(SlRecording *recording, const char *name) {
  guint32 number = GPOINTER_TO_UINT(g_hash_table_lookup(recording->host_numbers, name));
  if (number == 0) {
    char *kept = g_strdup(name);
    g_ptr_array_add(recording->hosts, kept);
    number = recording->hosts->len;
    g_hash_table_insert(recording->host_numbers, kept, GUINT_TO_POINTER(number));
  }
  return number;
}

SlRecordedProcess *sl_recording_process(SlRecording *recording, SlProcessId id) {
  SlRecordedProcess *process = g_hash_table_lookup(recording->process_index, key_of(id));
  if (process)
    return process;
  process = g_new(SlRecordedProcess, 1);
  *process = (SlRecordedProcess){id,
                                 g_array_new(FALSE, FALSE, sizeof(SlRecordedThread)),
                                 g_array_new(FALSE, FALSE, sizeof(SlAccess)),
                                 g_array_new(FALSE, FALSE, sizeof(SlObject)),
                                 g_array_new(FALSE, FALSE, sizeof(SlHeapSite)),
                                 g_array_new(FALSE, FALSE, sizeof(SlPartitionAccess)),
                                 SL_NO_SPAN,
                                 .thread_indices = g_hash_table_new(NULL, NULL)};
  g_ptr_array_add(recording->processes, process);
  g_hash_table_insert(recording->process_index, key_of(id), process);
  return process;
}

guint32 sl_recorded_thread(SlRecordedProcess *process, guint32 id) {
  guint32 count = GPOINTER_TO_UINT(g_hash_table_lookup(process->thread_indices, GUINT_TO_POINTER(id)));
  if (count == 0) {
    SlRecordedThread thread = {id, SL_NO_SPAN};
    count = g_array_append_val(process->threads, thread)->len;
    g_hash_table_insert(process->thread_indices, GUINT_TO_POINTER(id), GUINT_TO_POINTER(count));
  }
  return count - 1;
}

static int compare_processes(gconstpointer a, gconstpointer b, gpointer data) {
  const GPtrArray *hosts = data;
  SlProcessId x = (*(SlRecordedProcess *const *)a)->id, y = (*(SlRecordedProcess *const *)b)->id;
  if (x.host && y.host && x.host != y.host)
    return strverscmp(hosts->pdata[x.host - 1], hosts->pdata[y.host - 1]);
  return SL_COMPARE(GPOINTER_TO_SIZE(key_of(x)), GPOINTER_TO_SIZE(key_of(y)));
}

static void move_records(GArray **to, GArray **from) {
  if ((*to)->len == 0) {
    GArray *empty = *to;
    *to = *from;
    *from = empty;
  }
  g_array_append_vals(*to, (*from)->data, (*from)->len);
}

static void merge_process(SlRecordedProcess *to, SlRecordedProcess *from) {
  g_autofree guint32 *threads = g_new(guint32, from->threads->len);
  for (guint i = 0; i < from->threads->len; i++) {
    SlRecordedThread thread = g_array_index(from->threads, SlRecordedThread, i);
    threads[i] = sl_recorded_thread(to, thread.id);
    sl_span_widen(&g_array_index(to->threads, SlRecordedThread, threads[i]).span, thread.span);
  }
  for (guint i = 0; i < from->accesses->len; i++)
    g_array_index(from->accesses, SlAccess, i).thread =
        threads[g_array_index(from->accesses, SlAccess, i).thread];
  move_records(&to->accesses, &from->accesses);
  move_records(&to->objects, &from->objects);
  move_records(&to->heap_sites, &from->heap_sites);
  if (from->is_load_known) {
    to->is_load_known = TRUE;
    to->load_address = from->load_address;
  }
}

/* A table without hosts speaks of the process that has its pid in the others, if only one has. */
static gboolean find_hosts(SlRecording *recording, GError **error) {
  GPtrArray *processes = recording->processes;
  g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < processes->len; i++) {
    SlRecordedProcess *process = processes->pdata[i];
    SlProcessId bare = {FALSE, process->id.id};
    SlRecordedProcess *hostless = g_hash_table_lookup(recording->process_index, key_of(bare));
    if (!process->id.host || !hostless)
      continue;
    if (!g_hash_table_add(joined, hostless))
      return sl_fail(error, SL_ERROR_UNREADABLE,
                     _("Several hosts have the same process id, but one of the tables names no host. Give "
                       "each table a “host” column, or a “rank” column."));
    merge_process(process, hostless);
  }
  for (guint i = processes->len; i-- > 0;)
    if (g_hash_table_contains(joined, processes->pdata[i]))
      g_ptr_array_remove_index_fast(processes, i);
  return TRUE;
}

/* The k-th lowest pid is the k-th process, host after host. */
static void rank_processes(SlRecording *recording, const SlTrace *trace) {
  GPtrArray *processes = recording->processes;
  g_ptr_array_sort_with_data(processes, compare_processes, recording->hosts);
  guint k = 0;
  for (; k < processes->len && !((SlRecordedProcess *)processes->pdata[k])->id.is_rank; k++) {
    guint32 rank = k;
    if (trace && !trace->lacks_processes && trace->n_processes > 0)
      rank = k < trace->n_processes ? trace->processes[k].number
                                    : trace->processes[trace->n_processes - 1].number + k;
    SlRecordedProcess *ranked = sl_recording_process(recording, (SlProcessId){TRUE, rank});
    merge_process(ranked, processes->pdata[k]);
  }
  g_ptr_array_remove_range(processes, 0, k);
  recording->n_unranked = k;
  for (guint32 p = 0; trace && p < trace->n_processes; p++)
    sl_recording_process(recording, (SlProcessId){TRUE, trace->processes[p].number});
  if (processes->len == 0)
    sl_recording_process(recording, (SlProcessId){TRUE, 0});
  g_ptr_array_sort_with_data(processes, compare_processes, recording->hosts);
}

static int compare_threads(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlRecordedThread *)a)->id, ((const SlRecordedThread *)b)->id);
}

static void order_threads(SlRecordedProcess *process) {
  g_array_sort(process->threads, compare_threads);
  g_autofree guint32 *numbers = g_new(guint32, process->threads->len);
  for (guint i = 0; i < process->threads->len; i++)
    numbers[sl_recorded_thread(process, g_array_index(process->threads, SlRecordedThread, i).id)] = i;
  for (guint i = 0; i < process->accesses->len; i++)
    g_array_index(process->accesses, SlAccess, i).thread =
        numbers[g_array_index(process->accesses, SlAccess, i).thread];
}

static gboolean add_symbols(const SlRecording *recording, const SlTrace *trace, SlRecordedProcess *process,
                            GError **error) {
  const char *chosen = sl_options_get(recording->options, "program-address");
  if (chosen && !(process->is_load_known = sl_parse_address(chosen, 10, &process->load_address)))
    return sl_fail(error, SL_ERROR_USAGE, _("“%s” is no address. Write it as 0x555555554000."), chosen);
  const SlProcess *traced = trace ? sl_trace_find_process(trace, process->id.id) : NULL;
  if (process->accesses->len == 0 && (!traced || traced->counts.accesses == 0))
    return TRUE;
  if (recording->movable_program && !process->is_load_known)
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s is position-independent, and the samples do not say where it was loaded. Give that with "
          "--program-address, or link it with -no-pie."),
        recording->movable_program);
  for (guint i = 0; i < recording->symbols->len; i++) {
    SlObject symbol = g_array_index(recording->symbols, SlObject, i);
    symbol.address += recording->movable_program ? process->load_address : 0;
    g_array_append_val(process->objects, symbol);
  }
  return TRUE;
}

static void measure_span(SlRecording *recording, SlRecordedProcess *process) {
  for (guint i = 0; i < process->objects->len; i++) {
    sl_span_include(&process->span, g_array_index(process->objects, SlObject, i).allocated);
    sl_span_include(&process->span, g_array_index(process->objects, SlObject, i).freed);
  }
  for (guint i = 0; i < process->partition_accesses->len; i++)
    sl_span_include(&process->span, g_array_index(process->partition_accesses, SlPartitionAccess, i).time);
  for (guint i = 0; i < process->threads->len; i++)
    sl_span_widen(&recording->sample_span, g_array_index(process->threads, SlRecordedThread, i).span);
  sl_span_widen(&recording->span, process->span);
  sl_span_widen(&recording->span, recording->sample_span);
}

gboolean sl_recording_settle(SlRecording *recording, const SlTrace *trace, GError **error) {
  if (recording->timed_file && recording->untimed_file)
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("The times of %s have a unit, but those of %s have none. Put ns, us, ms or s in its header, "
          "as in “time (ns)”, or give it with --time-unit."),
        recording->timed_file, recording->untimed_file);
  if (!find_hosts(recording, error))
    return FALSE;
  rank_processes(recording, trace);
  for (guint p = 0; p < recording->processes->len; p++) {
    SlRecordedProcess *process = recording->processes->pdata[p];
    if (process->threads->len > G_MAXUINT16)
      return sl_fail(error, SL_ERROR_UNREADABLE,
                     _("The memory samples of process %u have more than 65,535 threads."), process->id.id);
    order_threads(process);
    g_array_append_vals(process->objects, recording->common_objects->data, recording->common_objects->len);
    measure_span(recording, process);
    if (!add_symbols(recording, trace, process, error))
      return FALSE;
  }
  return TRUE;
}

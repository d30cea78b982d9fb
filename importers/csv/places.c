/* Which process and which thread or stream the present row belongs to. */
#include "importers/csv/event-table.h"

#include "core/i18n.h"
#include "importers/csv/launchers.h"
#include "importers/text/numbers.h"

static const SlProblemKind repeated_pid = {
    "repeated_pid",
    N_("Two files of one kind use the same process id, as those of two hosts may. They are taken "
       "for two processes.")};

/* That a table has shown a process under a pid. */
typedef struct {
  SlDraft *process;
  const char *path;
  GQuark header;
  guint subject; /* See subject_of(). */
  SlRange span;
} Claim;

guint32 sl_row_rank(const SlEventTable *table) {
  const char *text = sl_row_text(table, SL_FIELD_PROCESS);
  gint64 rank;
  return *text && sl_parse_scaled(text, ',', 1, &rank) == SL_NUMBER_EXACT && rank >= 0 && rank <= G_MAXINT32
             ? (guint32)rank
             : SL_NONE;
}

/* What tells apart the tables of one process that have the same header: rocprofv3 writes one for each API,
 * and people write one for each thread. */
static guint subject_of(const SlEventTable *table) {
  gboolean is_anyones = (table->mapping.dialect->quirks & SL_QUIRK_ANYONES) != 0;
  return g_str_hash(is_anyones ? sl_row_text(table, SL_FIELD_THREAD)
                               : sl_csv_text(table->csv, sl_csv_find(table->csv, "domain")));
}

/* People also write a table for each hour. */
static gboolean conflicts(const SlEventTable *table, const Claim *claim) {
  return claim->header == table->header && claim->subject == subject_of(table) &&
         (!(table->mapping.dialect->quirks & SL_QUIRK_ANYONES) ||
          (claim->span.from < table->extent.to && table->extent.from < claim->span.to));
}

/* Of the processes with this pid that the table can belong to, that of the file named most like it. */
static SlDraft *choose_claim(const SlEventTable *table, const GPtrArray *claims) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < claims->len; i++)
    if (conflicts(table, claims->pdata[i]))
      g_hash_table_add(taken, ((const Claim *)claims->pdata[i])->process);
  const Claim *best = NULL;
  for (guint i = 0; i < claims->len; i++) {
    const Claim *claim = claims->pdata[i];
    if (!g_hash_table_contains(taken, claim->process) &&
        (!best ||
         sl_likeness_of_paths(table->path, claim->path) > sl_likeness_of_paths(table->path, best->path)))
      best = claim;
  }
  return best ? best->process : NULL;
}

static SlDraft *named_process(const SlEventTable *table, const char *key, const char *name) {
  SlDraft *process = sl_unordered_process(table->set->run, key);
  sl_draft_set_name(process, name);
  return process;
}

/* Processes are numbered node by node. */
static SlDraft *process_on_node(const SlEventTable *table, const char *name, guint repetition) {
  const char *node = table->mapping.is_split_by_node ? sl_row_text(table, SL_FIELD_NODE) : "";
  if (!*node && repetition == 0)
    return named_process(table, name, name);
  g_autofree char *key = *node ? g_strdup_printf("%s %s %u", node, name, repetition)
                               : g_strdup_printf("%s %u", name, repetition);
  g_autofree char *title =
      *node && *name ? g_strdup_printf("%s (%s)", name, node) : g_strconcat(name, node, NULL);
  return named_process(table, key, title);
}

static Claim *add_claim(SlEventTable *table, const char *key, SlDraft *ranked) {
  GPtrArray *claims = g_hash_table_lookup(table->set->claims, key);
  if (!claims)
    g_hash_table_insert(table->set->claims, g_strdup(key), claims = g_ptr_array_new_with_free_func(g_free));
  Claim claim = {ranked ? ranked : choose_claim(table, claims), table->path, table->header, subject_of(table),
                 table->extent};
  if (!claim.process) {
    g_autofree char *name = g_strconcat("PID ", sl_row_text(table, SL_FIELD_PID), NULL);
    claim.process = process_on_node(table, name, claims->len);
    if (claims->len > 0)
      sl_problems_add_detailed(sl_import_problems(sl_unordered_import(table->set->run)), &repeated_pid, 1,
                               "%s: %s", sl_lines_name(sl_csv_lines(table->csv)), name);
  }
  g_ptr_array_add(claims, g_memdup2(&claim, sizeof claim));
  g_hash_table_insert(table->processes, g_strdup(key), claims->pdata[claims->len - 1]);
  return claims->pdata[claims->len - 1];
}

/* `ranked` is the row's process where its rank tells that. */
static SlDraft *process_of_pid(SlEventTable *table, SlDraft *ranked) {
  const char *pid = sl_row_text(table, SL_FIELD_PID);
  g_autofree char *on_node = table->mapping.is_split_by_node
                                 ? g_strconcat(sl_row_text(table, SL_FIELD_NODE), "\n", pid, NULL)
                                 : NULL;
  Claim *claim = g_hash_table_lookup(table->processes, on_node ? on_node : pid);
  if (!claim)
    claim = add_claim(table, on_node ? on_node : pid, ranked);
  claim->span = sl_span_union(claim->span, table->extent);
  return ranked ? ranked : claim->process;
}

static SlDraft *find_process(SlEventTable *table) {
  gboolean is_on_node = table->mapping.is_split_by_node && sl_row_has(table, SL_FIELD_NODE);
  table->rank = is_on_node ? SL_NONE : sl_row_rank(table);
  SlDraft *ranked = table->rank != SL_NONE ? sl_unordered_rank(table->set->run, table->rank) : NULL;
  if (!ranked && sl_row_has(table, SL_FIELD_PROCESS))
    return process_on_node(table, sl_row_text(table, SL_FIELD_PROCESS), 0);
  if (sl_row_has(table, SL_FIELD_PID))
    return process_of_pid(table, ranked);
  if (ranked || is_on_node)
    return ranked ? ranked : process_on_node(table, "", 0);
  SlDraft *known = table->mapping.dialect->quirks & SL_QUIRK_GPU_TOOL
                       ? g_hash_table_lookup(table->set->by_thread, sl_row_text(table, SL_FIELD_THREAD))
                       : NULL;
  return known ? known : table->launchers ? sl_launchers_choose(table->launchers, table) : table->home;
}

/* rocprofv3 writes "1" or "Agent 1". A copy to the host belongs to the GPU that it comes from. */
const char *sl_row_device(const SlEventTable *table) {
  gboolean is_outward = table->mapping.dialect->keys[SL_FIELD_PEER] &&
                        g_str_has_suffix(sl_row_text(table, SL_FIELD_NAME), "DEVICE_TO_HOST");
  const char *device = sl_row_text(table, is_outward ? SL_FIELD_PEER : SL_FIELD_DEVICE);
  return g_str_has_prefix(device, "Agent ") ? device + strlen("Agent ") : device;
}

/* An id that two processes have had tells nothing. */
static void remember_thread(const SlEventTable *table, const char *id) {
  gpointer known;
  if (!g_hash_table_lookup_extended(table->set->by_thread, id, NULL, &known))
    g_hash_table_insert(table->set->by_thread, g_strdup(id), table->process);
  else if (known && known != table->process)
    g_hash_table_insert(table->set->by_thread, g_strdup(id), NULL);
}

void sl_row_locate(SlEventTable *table) {
  const guint *columns = table->mapping.columns;
  table->process = find_process(table);
  table->n_ranked += table->rank != SL_NONE;
  if (table->rank == SL_NONE && columns[SL_FIELD_PROCESS] != SL_NONE && table->n_unranked++ == 0)
    table->first_unranked_line = sl_lines_number(sl_csv_lines(table->csv));
  table->has_several_processes |= table->only_process && table->only_process != table->process;
  table->only_process = table->has_several_processes ? NULL : table->process;
  if (sl_row_has(table, SL_FIELD_NODE))
    sl_draft_set_node(table->process, sl_row_text(table, SL_FIELD_NODE));

  gboolean has_stream = sl_row_has(table, SL_FIELD_STREAM);
  if (table->mapping.dialect->quirks & SL_QUIRK_GPU_TOOL)
    table->is_on_gpu = has_stream || sl_row_has(table, SL_FIELD_DEVICE);
  else
    table->is_on_gpu =
        has_stream && (columns[SL_FIELD_DEVICE] != SL_NONE || columns[SL_FIELD_THREAD] != SL_NONE);
  const char *stream = has_stream ? sl_row_text(table, SL_FIELD_STREAM) : "";
  const char *thread = has_stream ? stream : sl_row_text(table, SL_FIELD_THREAD);
  table->location = table->is_on_gpu ? sl_draft_stream(table->process, sl_row_device(table), stream)
                                     : sl_draft_thread(table->process, thread);
  if (table->mapping.dialect->quirks & SL_QUIRK_LABELS) {
    g_autofree char *name = g_strdup_printf("Thread %s, on the GPU", thread);
    table->location = sl_draft_labels(table->process, name);
  }
  SlLocation *labels = g_hash_table_size(table->set->label_rows) > 0
                           ? g_hash_table_lookup(table->set->label_rows, table->location)
                           : NULL;
  if (labels)
    table->location = labels;
  if (!table->is_on_gpu && *thread && columns[SL_FIELD_CORRELATION] != SL_NONE)
    remember_thread(table, thread);
}

#include "store/unordered/private.h"

#include "core/error.h"
#include "core/i18n.h"

enum { TEXT_CHUNK_SIZE = 4096, LONGEST_NAME_SHOWN = 200 };

static const SlProblemKind invalid_text = {
    "invalid_text", N_("A name is not valid UTF-8. Its stray bytes are shown as replacement characters.")};

static GHashTable *new_name_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void free_draft(gpointer data) {
  SlDraft *process = data;
  for (guint kind = 0; kind < SL_N_LOCATION_KINDS; kind++)
    g_clear_pointer(&process->locations_by_id[kind], g_hash_table_unref);
  g_ptr_array_unref(process->locations);
  g_ptr_array_unref(process->by_serial);
  g_clear_pointer(&process->syncs, g_array_unref);
  g_clear_pointer(&process->arguments, sl_argument_log_free);
  g_clear_pointer(&process->launches, g_array_unref);
  g_clear_pointer(&process->device_waits, g_array_unref);
  g_free(process);
}

static void clear_context(gpointer context) {
  g_free((gpointer)((SlContext *)context)->regions);
}

SlUnordered *sl_unordered_new(SlImport *import) {
  SlUnordered *run = g_new0(SlUnordered, 1);
  run->import = import;
  run->definitions = sl_import_definitions(import);
  run->text = g_string_chunk_new(TEXT_CHUNK_SIZE);
  run->source = g_strdup("");
  run->stream_key = g_string_new(NULL);
  for (guint activity = 0; activity < SL_N_ACTIVITIES; activity++)
    run->regions[activity] = new_name_table();
  run->counters = new_name_table();
  run->nodes = new_name_table();
  run->by_key = new_name_table();
  run->by_rank = g_hash_table_new(NULL, NULL);
  run->contexts = g_array_new(FALSE, FALSE, sizeof(SlContext));
  g_array_set_clear_func(run->contexts, clear_context);
  run->processes = g_ptr_array_new_with_free_func(free_draft);
  return run;
}

void sl_unordered_free(SlUnordered *run) {
  g_ptr_array_unref(run->processes);
  g_array_unref(run->contexts);
  for (guint activity = 0; activity < SL_N_ACTIVITIES; activity++)
    g_hash_table_unref(run->regions[activity]);
  g_hash_table_unref(run->counters);
  g_hash_table_unref(run->nodes);
  g_hash_table_unref(run->by_key);
  g_hash_table_unref(run->by_rank);
  g_string_chunk_free(run->text);
  g_clear_error(&run->error);
  g_free(run->source);
  g_string_free(run->stream_key, TRUE);
  g_free(run);
}

SlImport *sl_unordered_import(const SlUnordered *run) {
  return run->import;
}

void sl_unordered_set_source(SlUnordered *run, const char *path) {
  g_free(run->source);
  run->source = g_filename_display_name(path);
}

void sl_unordered_take_as_given(SlUnordered *run) {
  run->is_as_given = TRUE;
}

gboolean sl_unordered_has_failed(const SlUnordered *run) {
  return run->error != NULL;
}

void sl_unordered_exceed(SlUnordered *run, const char *format, int limit) {
  if (run->error)
    return;
  g_autofree char *cause = g_strdup_printf(format, limit);
  sl_fail(&run->error, SL_ERROR_UNREADABLE, "%s: %s", run->source, cause);
}

const char *sl_unordered_keep_name(SlUnordered *run, const char *name) {
  if (strlen(name) > SL_LONGEST_NAME) {
    sl_unordered_exceed(run, _("a name is longer than the limit of %d MiB."), SL_LONGEST_NAME >> 20);
    return "";
  }
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  if (strcmp(valid, name) != 0) {
    g_autofree char *shown = g_utf8_make_valid(name, (gssize)strnlen(name, LONGEST_NAME_SHOWN));
    sl_problems_add_detailed(sl_import_problems(run->import), &invalid_text, 1, "%s: %s", run->source, shown);
  }
  return g_string_chunk_insert_const(run->text, valid);
}

static gboolean find_id(GHashTable *ids, const char *name, guint32 *id) {
  *id = GPOINTER_TO_UINT(g_hash_table_lookup(ids, name)) - 1;
  return *id != SL_NONE;
}

static guint32 remember_id(GHashTable *ids, const char *name, guint32 id) {
  g_hash_table_insert(ids, g_strdup(name), GUINT_TO_POINTER(id + 1));
  return id;
}

static guint32 add_region(SlUnordered *run, const SlRegion *region) {
  SlRegion valid = *region;
  valid.name = sl_unordered_keep_name(run, region->name);
  valid.file = region->file ? sl_unordered_keep_name(run, region->file) : NULL;
  return sl_definitions_add_region(run->definitions, &valid);
}

guint32 sl_unordered_described_region(SlUnordered *run, const SlRegion *region) {
  guint32 id = remember_id(run->regions[SL_ACTIVITY_USER], region->name, add_region(run, region));
  return remember_id(run->regions[SL_ACTIVITY_MPI], region->name, id);
}

guint32 sl_unordered_region(SlUnordered *run, const char *name, SlActivity activity) {
  guint32 id;
  if (find_id(run->regions[activity], name, &id))
    return id;
  id = add_region(run, &(SlRegion){.name = name, .activity = activity});
  return remember_id(run->regions[activity], name, id);
}

guint32 sl_unordered_counter(SlUnordered *run, const SlCounter *counter) {
  guint32 id;
  if (find_id(run->counters, counter->name, &id))
    return id;
  SlCounter valid = *counter;
  valid.name = sl_unordered_keep_name(run, counter->name);
  valid.unit = sl_unordered_keep_name(run, counter->unit);
  return remember_id(run->counters, counter->name, sl_definitions_add_counter(run->definitions, &valid));
}

guint32 sl_unordered_string(SlUnordered *run, const char *text) {
  return sl_definitions_add_string(run->definitions, text);
}

guint32 sl_unordered_add_context(SlUnordered *run, const SlContext *context) {
  SlContext kept = *context;
  kept.regions = g_memdup2(context->regions, context->depth * sizeof *context->regions);
  g_array_append_val(run->contexts, kept);
  return run->contexts->len - 1;
}

const SlRegion *sl_unordered_region_of(const SlUnordered *run, const SlItem *call) {
  if (call->kind != SL_ITEM_CONTEXT_CALL)
    return sl_definitions_region(run->definitions, call->id);
  const SlContext *context = &g_array_index(run->contexts, SlContext, call->id);
  return sl_definitions_region(run->definitions, context->regions[context->depth - 1]);
}

void sl_unordered_make_call(const SlUnordered *run, SlItem *item, SlItemKind kind, SlTicks end) {
  item->kind = (guint8)kind;
  item->end = end;
  item->phase =
      sl_unordered_region_of(run, item)->activity == SL_ACTIVITY_USER ? SL_PHASE_CALL : SL_PHASE_RUNTIME_CALL;
}

static gboolean is_full(SlUnordered *run, guint count) {
  if (count >= SL_MOST_LOCATIONS)
    sl_unordered_exceed(run, _("it has more than the limit of %d threads."), SL_MOST_LOCATIONS);
  return count >= SL_MOST_LOCATIONS;
}

static SlDraft *add_process(SlUnordered *run, const char *key, guint32 number) {
  SlDraft *process = g_new(SlDraft, 1);
  *process = (SlDraft){run,
                       sl_unordered_keep_name(run, key),
                       .number = number,
                       .node = SL_NONE,
                       .by_serial = g_ptr_array_new_with_free_func(sl_location_free),
                       .locations = g_ptr_array_new()};
  g_ptr_array_add(run->processes, process);
  return process;
}

SlDraft *sl_unordered_process(SlUnordered *run, const char *key) {
  SlDraft *process = g_hash_table_lookup(run->by_key, key);
  if (!process && is_full(run, run->processes->len))
    return g_ptr_array_index(run->processes, 0);
  if (!process)
    g_hash_table_insert(run->by_key, g_strdup(key), process = add_process(run, key, SL_NONE));
  return process;
}

SlDraft *sl_unordered_rank(SlUnordered *run, guint32 rank) {
  SlDraft *process = g_hash_table_lookup(run->by_rank, GUINT_TO_POINTER(rank));
  if (!process && is_full(run, run->processes->len))
    return g_ptr_array_index(run->processes, 0);
  if (!process)
    g_hash_table_insert(run->by_rank, GUINT_TO_POINTER(rank), process = add_process(run, "", rank));
  return process;
}

void sl_draft_set_name(SlDraft *process, const char *name) {
  if (!process->name)
    process->name = sl_unordered_keep_name(process->run, name);
}

static guint32 find_node(SlUnordered *run, const char *key, SlSystemNode node) {
  guint32 id;
  if (find_id(run->nodes, key, &id))
    return id;
  node.name = sl_unordered_keep_name(run, node.name);
  return remember_id(run->nodes, key, sl_definitions_add_node(run->definitions, &node));
}

void sl_draft_set_node(SlDraft *process, const char *node) {
  if (process->node != SL_NONE)
    return;
  const char *slash = strchr(node, '/');
  guint32 parent = SL_NONE;
  if (slash) {
    g_autofree char *machine = g_strndup(node, (gsize)(slash - node));
    parent = find_node(process->run, machine, (SlSystemNode){machine, "machine", SL_NONE});
  }
  process->node = find_node(process->run, node, (SlSystemNode){slash ? slash + 1 : node, "node", parent});
}

static SlLocation *find_location(SlDraft *process, SlLocationKind kind, const char *key, const char *id) {
  SlUnordered *run = process->run;
  if (!process->locations_by_id[kind])
    process->locations_by_id[kind] = new_name_table();
  SlLocation *location = g_hash_table_lookup(process->locations_by_id[kind], key);
  if (location || is_full(run, run->n_locations))
    return location ? location : run->overflow;
  location = sl_location_new(process, kind, sl_unordered_keep_name(run, id));
  g_hash_table_insert(process->locations_by_id[kind], g_strdup(key), location);
  run->n_locations++;
  return run->overflow = location;
}

SlLocation *sl_draft_thread(SlDraft *process, const char *id) {
  return find_location(process, SL_LOCATION_THREAD, id, id);
}

SlLocation *sl_draft_stream(SlDraft *process, const char *device, const char *id) {
  GString *key = process->run->stream_key;
  g_string_append(g_string_append_c(g_string_assign(key, device), '\n'), id);
  SlLocation *stream = find_location(process, SL_LOCATION_STREAM, key->str, id);
  sl_location_set_device(stream, device);
  return stream;
}

SlLocation *sl_draft_labels(SlDraft *process, const char *name) {
  return find_location(process, SL_LOCATION_LABELS, name, name);
}

SlLocation *sl_draft_counter_source(SlDraft *process, const char *name) {
  return find_location(process, SL_LOCATION_COUNTERS, name, name);
}

void sl_draft_device_sync(SlDraft *process, const SlDeviceSync *sync) {
  if (!process->syncs)
    process->syncs = g_array_new(FALSE, FALSE, sizeof(SlDeviceSync));
  g_array_append_vals(process->syncs, sync, 1);
}

SlArgumentLog *sl_draft_arguments(SlDraft *process) {
  if (!process->arguments)
    process->arguments = sl_argument_log_new();
  return process->arguments;
}

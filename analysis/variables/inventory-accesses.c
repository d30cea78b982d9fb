/* Variables from access samples: by their names, and by their addresses against the blocks. */
#include "analysis/variables/inventory-private.h"

#include "core/parallel.h"

typedef struct {
  const SlRecords *records;
  guint32 *owners;
  SlBlockIndex *indexes[SL_N_BLOCK_ORIGINS];
} Search;

static guint count_chunks(const SlRecords *records) {
  return (guint)((records->n_accesses + SL_ACCESS_CHUNK - 1) / SL_ACCESS_CHUNK);
}

static void search_chunk(guint chunk, guint worker, gpointer data) {
  const Search *search = data;
  gsize first = (gsize)chunk * SL_ACCESS_CHUNK,
        end = MIN(first + SL_ACCESS_CHUNK, search->records->n_accesses);
  for (gsize i = first; i < end; i++)
    search->owners[i] = SL_NONE;
  for (gsize i = first; i < end; i += SL_BLOCK_BATCH)
    for (guint origin = 0; origin < SL_N_BLOCK_ORIGINS; origin++)
      sl_block_index_find_all(search->indexes[origin], &search->records->accesses[i],
                              MIN(end - i, SL_BLOCK_BATCH), &search->owners[i]);
}

static gboolean find_owners(const SlInventory *inventory, SlProcessInventory *part, const SlRecords *records,
                            SlJob *job, GError **error) {
  Search search = {records, part->owners = g_new(guint32, records->n_accesses)};
  for (guint origin = 0; origin < SL_N_BLOCK_ORIGINS; origin++) {
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = part->first_block; i < part->end_block; i++)
      if (sl_inventory_block(inventory, i)->origin == origin)
        g_array_append_val(members, i);
    search.indexes[origin] = sl_block_index_new(sl_inventory_block(inventory, 0), members);
  }
  gboolean is_done = sl_parallel_for(count_chunks(records), search_chunk, &search, job, error);
  for (guint origin = 0; origin < SL_N_BLOCK_ORIGINS; origin++)
    sl_block_index_free(search.indexes[origin]);
  return is_done;
}

typedef struct {
  gboolean has_samples, has_latencies, has_addresses;
} Survey;

static Survey survey_process(SlInventory *inventory, const SlTrace *trace, const SlProcess *process) {
  const SlRecords *records = sl_process_records(process);
  SlRange *spans = inventory->processes[process->index].chunk_spans = g_new(SlRange, count_chunks(records));
  Survey survey = {records->n_accesses > 0};
  for (gsize i = 0; i < records->n_accesses; i++) {
    const SlAccess *access = &records->accesses[i];
    SlRange *span = &spans[i / SL_ACCESS_CHUNK];
    if (i % SL_ACCESS_CHUNK == 0)
      *span = (SlRange){access->time, access->time};
    *span = (SlRange){MIN(span->from, access->time), MAX(span->to, access->time)};
    survey.has_latencies |= access->latency != SL_NONE;
    survey.has_addresses |= sl_access_goes_by_address(access);
    if (access->variable == SL_NONE)
      continue;
    guint32 id = sl_inventory_add_expression(inventory, trace, access->variable, SL_VARIABLE_SAMPLED);
    if (!sl_measures_have(sl_inventory_variable(inventory, id)->measures, SL_MEASURE_SAMPLES))
      sl_inventory_measure(inventory, id, SL_MEASURE_BIT(SL_MEASURE_SAMPLES));
  }
  return survey;
}

/* An object that no address fell into has 0 samples; where no sample has an address, nobody can tell. */
static void mark_sampled(SlInventory *inventory, Survey survey) {
  SlMeasures measures =
      SL_MEASURE_BIT(SL_MEASURE_SAMPLES) | (survey.has_latencies ? SL_MEASURE_BIT(SL_MEASURE_COST) : 0);
  for (guint32 id = 0; id < inventory->variables->len; id++) {
    const SlVariable *variable = sl_inventory_variable(inventory, id);
    gboolean has_blocks = variable->kind == SL_VARIABLE_OBJECT || variable->kind == SL_VARIABLE_STATIC ||
                          variable->kind == SL_VARIABLE_ALLOCATION;
    if (id == SL_UNKNOWN_VARIABLE || sl_measures_have(variable->measures, SL_MEASURE_SAMPLES) ||
        (has_blocks && survey.has_addresses))
      sl_inventory_measure(inventory, id, measures);
  }
}

gboolean sl_inventory_add_accesses(SlInventory *inventory, const SlTrace *trace, SlJob *job, GError **error) {
  Survey all = {0};
  for (guint32 p = 0; p < trace->n_processes; p++) {
    SlProcessInventory *part = &inventory->processes[p];
    Survey survey = survey_process(inventory, trace, &trace->processes[p]);
    if (survey.has_addresses && part->first_block < part->end_block &&
        !find_owners(inventory, part, sl_process_records(&trace->processes[p]), job, error))
      return FALSE;
    all.has_samples |= survey.has_samples;
    all.has_latencies |= survey.has_latencies;
    all.has_addresses |= survey.has_addresses;
  }
  if (all.has_samples)
    mark_sampled(inventory, all);
  return sl_job_continue(job, error);
}

/* The field of `id` at `offset` within an element, and so on down; `id` itself where it has none there. */
static guint32 field_at(const SlInventory *inventory, guint32 id, guint64 offset) {
  const GArray *fields = sl_inventory_variable(inventory, id)->fields;
  for (guint i = 0; fields && i < fields->len; i++) {
    const SlStructField *field = &g_array_index(fields, SlStructField, i);
    if (offset >= field->offset && offset - field->offset < field->bytes)
      return field_at(inventory, field->variable, offset - field->offset);
  }
  return id;
}

guint32 sl_inventory_resolve(const SlInventory *inventory, const SlAccess *access, const SlBlock *owner) {
  if (!owner)
    return access->variable == SL_NONE ? SL_UNKNOWN_VARIABLE : inventory->string_variables[access->variable];
  if (!sl_inventory_variable(inventory, owner->variable)->fields)
    return owner->variable;
  guint64 offset = access->address - owner->address;
  return field_at(inventory, owner->variable, owner->element_bytes ? offset % owner->element_bytes : offset);
}

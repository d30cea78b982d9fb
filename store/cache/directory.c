#include "store/cache/directory.h"

#include "store/cache/cache.h"
#include "store/cache/checks.h"
#include "store/cache/migration.h"
#include "store/cache/regions.h"

#include <xxhash.h>

#define DEFINITIONS_TYPE(regions) "(st" regions "a(ssu)a(sbau)a(ssuu)a(sub)as)"
#define PROBLEMS_TYPE "a(sstas)"
/* The stamp, definitions, problems, events that no process counted, and each process's blob. */
#define FIELDS(regions) "s" DEFINITIONS_TYPE(regions) PROBLEMS_TYPE "tau"
#define VERSION_1_TYPE "(" FIELDS(SL_VERSION_1_REGIONS_TYPE) ")"
/* Then the origin, and whether processes were left out. */
#define DIRECTORY_TYPE "(" FIELDS(SL_REGIONS_TYPE) "xb)"

enum { STAMP, DEFINITIONS, PROBLEMS, LOOSE_EVENTS, BLOBS, ORIGIN, LACKS_PROCESSES };

static GVariant *pack_numbers(const guint32 *numbers, gsize count) {
  return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, numbers, count, sizeof *numbers);
}

static GVariant *pack_strings(const GPtrArray *strings) {
  return g_variant_new_strv((const char *const *)strings->pdata, strings->len);
}

static GVariant *pack_node(gconstpointer item) {
  const SlSystemNode *node = item;
  return g_variant_new("(ssu)", node->name, node->kind, node->parent);
}

static void unpack_node(SlDefinitions *definitions, GVariant *packed) {
  SlSystemNode node;
  g_variant_get(packed, "(&s&su)", &node.name, &node.kind, &node.parent);
  sl_definitions_add_node(definitions, &node);
}

static GVariant *pack_communicator(gconstpointer item) {
  const SlCommunicator *communicator = item;
  return g_variant_new("(sb@au)", communicator->name, communicator->is_self,
                       pack_numbers(communicator->members, communicator->n_members));
}

static void unpack_communicator(SlDefinitions *definitions, GVariant *packed) {
  SlCommunicator communicator;
  g_autoptr(GVariant) members = NULL;
  g_variant_get(packed, "(&sb@au)", &communicator.name, &communicator.is_self, &members);
  gsize count;
  communicator.members = g_variant_get_fixed_array(members, &count, sizeof(guint32));
  communicator.n_members = (guint32)count;
  sl_definitions_add_communicator(definitions, &communicator);
}

static GVariant *pack_counter(gconstpointer item) {
  const SlCounter *counter = item;
  return g_variant_new("(ssuu)", counter->name, counter->unit, counter->mode, counter->timing);
}

static void unpack_counter(SlDefinitions *definitions, GVariant *packed) {
  SlCounter counter = {0};
  g_variant_get(packed, "(&s&suu)", &counter.name, &counter.unit, &counter.mode, &counter.timing);
  sl_definitions_add_counter(definitions, &counter);
}

static GVariant *pack_window(gconstpointer item) {
  const SlRmaWindow *window = item;
  return g_variant_new("(sub)", window->name, window->communicator, window->is_device_memory);
}

static void unpack_window(SlDefinitions *definitions, GVariant *packed) {
  SlRmaWindow window;
  g_variant_get(packed, "(&sub)", &window.name, &window.communicator, &window.is_device_memory);
  sl_definitions_add_window(definitions, &window);
}

/* Not through sl_definitions_add_string(): strings that differed before they were made valid keep their ids.
 */
static void unpack_string(SlDefinitions *definitions, GVariant *packed) {
  char *text = g_string_chunk_insert_const(definitions->text, g_variant_get_string(packed, NULL));
  g_hash_table_insert(definitions->string_ids, text, GUINT_TO_POINTER(definitions->strings->len));
  g_ptr_array_add(definitions->strings, text);
}

static GVariant *pack_all(const char *type, GArray *items, GVariant *(*pack)(gconstpointer)) {
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE(type));
  for (gsize i = 0; i < items->len; i++)
    g_variant_builder_add_value(&list, pack(items->data + i * g_array_get_element_size(items)));
  return g_variant_builder_end(&list);
}

static GVariant *pack_definitions(const SlDefinitions *definitions) {
  GVariant *fields[] = {g_variant_new_string(definitions->format),
                        g_variant_new_uint64(definitions->ticks_per_second),
                        sl_regions_pack(definitions),
                        pack_all("a(ssu)", definitions->nodes, pack_node),
                        pack_all("a(sbau)", definitions->communicators, pack_communicator),
                        pack_all("a(ssuu)", definitions->counters, pack_counter),
                        pack_all("a(sub)", definitions->windows, pack_window),
                        pack_strings(definitions->strings)};
  return g_variant_new_tuple(fields, G_N_ELEMENTS(fields));
}

guint64 sl_definitions_digest(const SlDefinitions *definitions) {
  g_autoptr(GVariant) packed = g_variant_ref_sink(pack_definitions(definitions));
  return XXH3_64bits(g_variant_get_data(packed), g_variant_get_size(packed));
}

static SlDefinitions *unpack_definitions(GVariant *packed) {
  enum { REGIONS = 2, FIRST_LIST };
  static void (*const unpackers[])(SlDefinitions *, GVariant *) = {
      unpack_node, unpack_communicator, unpack_counter, unpack_window, unpack_string};
  g_autoptr(SlDefinitions) definitions = sl_definitions_new();
  const char *format;
  guint64 ticks_per_second;
  g_variant_get_child(packed, 0, "&s", &format);
  g_variant_get_child(packed, 1, "t", &ticks_per_second);
  sl_definitions_set_clock(definitions, format, ticks_per_second);
  g_autoptr(GVariant) regions = g_variant_get_child_value(packed, REGIONS);
  if (!sl_regions_unpack(definitions, regions))
    return NULL;
  for (gsize kind = 0; kind < G_N_ELEMENTS(unpackers); kind++) {
    g_autoptr(GVariant) list = g_variant_get_child_value(packed, FIRST_LIST + kind);
    for (gsize i = 0, count = g_variant_n_children(list); i < count; i++) {
      g_autoptr(GVariant) item = g_variant_get_child_value(list, i);
      unpackers[kind](definitions, item);
    }
  }
  return g_steal_pointer(&definitions);
}

static GVariant *pack_problems(const SlProblems *problems) {
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE(PROBLEMS_TYPE));
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_variant_builder_add(&list, "(sst@as)", problem->kind.name, problem->kind.description, problem->count,
                          pack_strings(problem->details));
  }
  return g_variant_builder_end(&list);
}

static SlProblems *unpack_problems(GVariant *packed) {
  SlProblems *problems = sl_problems_new();
  for (gsize i = 0; i < g_variant_n_children(packed); i++) {
    g_autoptr(GPtrArray) details = g_ptr_array_new();
    g_autofree char **texts = NULL;
    SlProblem problem = {.details = details};
    g_variant_get_child(packed, i, "(&s&st^a&s)", &problem.kind.name, &problem.kind.description,
                        &problem.count, &texts);
    for (char **text = texts; *text; text++)
      g_ptr_array_add(details, *text);
    sl_problems_add_whole(problems, &problem);
  }
  return problems;
}

GBytes *sl_directory_write(const SlTrace *trace, const char *stamp) {
  SlTraceParts parts = sl_trace_parts(trace);
  g_autofree guint32 *blobs = g_new(guint32, parts.n_stores);
  for (guint i = 0; i < parts.n_stores; i++)
    blobs[i] = parts.stores[i]->blob;
  g_autoptr(GVariant) directory = g_variant_ref_sink(g_variant_new(
      "(s**t*xb)", stamp, pack_definitions(parts.definitions), pack_problems(parts.problems),
      parts.n_loose_events, pack_numbers(blobs, parts.n_stores), parts.origin, parts.lacks_processes));
  return g_variant_get_data_as_bytes(directory);
}

GVariant *sl_directory_parse(GBytes *bytes, guint64 version) {
  const char *type = version == 1 ? VERSION_1_TYPE : DIRECTORY_TYPE;
  g_autoptr(GVariant) directory =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
  /* This also spares GLib checking a list anew, up to the item, each time that one is read. */
  return g_variant_is_normal_form(directory) ? g_steal_pointer(&directory) : NULL;
}

const char *sl_directory_stamp(GVariant *directory) {
  const char *stamp;
  g_variant_get_child(directory, STAMP, "&s", &stamp);
  return stamp;
}

static GPtrArray *open_stores(GVariant *directory, SlSpool *spool, guint64 version, SlJob *job) {
  g_autoptr(SlSpool) migrated = version < SL_FIRST_PACKED_VERSION ? sl_cache_new_spool() : NULL;
  g_autoptr(GVariant) packed = g_variant_get_child_value(directory, BLOBS);
  gsize count;
  const guint32 *blobs = g_variant_get_fixed_array(packed, &count, sizeof *blobs);
  g_autoptr(GPtrArray) stores = g_ptr_array_new_with_free_func((GDestroyNotify)sl_process_store_unref);
  for (gsize i = 0; i < count; i++) {
    SlProcessStore *store = migrated ? sl_migrate_process(version, spool, blobs[i], migrated)
                                     : sl_process_store_open(spool, blobs[i]);
    if (!store)
      return NULL;
    g_ptr_array_add(stores, store);
    /* A small file could name one process millions of times. */
    if ((i > 0 && store->facts.number <= ((SlProcessStore *)stores->pdata[i - 1])->facts.number) ||
        sl_job_is_cancelled(job))
      return NULL;
  }
  return g_steal_pointer(&stores);
}

SlTrace *sl_directory_read_trace(GVariant *directory, SlSpool *spool, guint64 version, gboolean is_checked,
                                 const char *name, SlJob *job) {
  g_autoptr(GVariant) packed_definitions = g_variant_get_child_value(directory, DEFINITIONS);
  g_autoptr(GVariant) packed_problems = g_variant_get_child_value(directory, PROBLEMS);
  g_autoptr(SlDefinitions) definitions = unpack_definitions(packed_definitions);
  g_autoptr(SlProblems) problems = unpack_problems(packed_problems);
  g_autoptr(GPtrArray) stores = open_stores(directory, spool, version, job);
  if (!definitions || !stores)
    return NULL;
  SlTraceParts parts = {.name = name,
                        .definitions = definitions,
                        .stores = (SlProcessStore **)stores->pdata,
                        .n_stores = stores->len,
                        .problems = problems,
                        .origin = SL_NO_TIME};
  g_variant_get_child(directory, LOOSE_EVENTS, "t", &parts.n_loose_events);
  if (g_variant_n_children(directory) > ORIGIN) {
    g_variant_get_child(directory, ORIGIN, "x", &parts.origin);
    g_variant_get_child(directory, LACKS_PROCESSES, "b", &parts.lacks_processes);
  }
  return !is_checked || sl_check_trace_parts(&parts, job) ? sl_trace_assemble(&parts) : NULL;
}

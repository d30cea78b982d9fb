#include "analysis/replay/scenario.h"

#include "analysis/replay/balance.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"

enum { MOST_SCALES = 32, LARGEST_FACTOR = 1000 };

/* Each field that is set must hold. */
typedef struct {
  GArray *tags, *senders, *receivers; /* SlNumberRange */
  GHashTable *regions;                /* Of SlRegion. */
  GHashTable *communicators;          /* Of ids. */
  guint64 min_bytes, max_bytes;
} MessageClass;

struct SlScenario {
  const SlTrace *trace;
  GPtrArray *scaled; /* For each factor, a set of SlRegion. */
  double factors[MOST_SCALES];
  GHashTable *balanced, *hosts; /* Of SlRegion. */
  gboolean drops_messages, has_ideal_network, balances_threads, is_exclusive;
  const SlRegion *caller;
  SlPace outside; /* Any call. */
  MessageClass dropped;
  guint32 dropped_sync;
};

/* Adds the regions of that name, or else those that match it as a pattern with * and ?. */
static gboolean find_regions(const SlTrace *trace, const char *name, GHashTable *found, GError **error) {
  const GArray *regions = trace->definitions->regions;
  gboolean has_any = FALSE;
  for (int is_pattern = 0; is_pattern < 2 && !has_any; is_pattern++)
    for (guint i = 0; i < regions->len; i++) {
      const SlRegion *region = sl_definitions_region(trace->definitions, i);
      if (is_pattern ? g_pattern_match_simple(name, region->name) : g_str_equal(name, region->name)) {
        g_hash_table_add(found, (gpointer)region);
        has_any = TRUE;
      }
    }
  return has_any || sl_fail(error, SL_ERROR_USAGE, _("The trace has no region named “%s”."), name);
}

static gboolean read_scale(SlScenario *scenario, char *item, GError **error) {
  char *sign = strrchr(item, '='), *end = NULL;
  double factor = sign ? g_ascii_strtod(sign + 1, &end) : -1;
  if (!sign || end == sign + 1 || *end || !(factor >= 0 && factor <= LARGEST_FACTOR))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("“%s” is not REGION=FACTOR with a factor from 0 to %d, such as solve=0.5."), item,
                   LARGEST_FACTOR);
  if (scenario->scaled->len == MOST_SCALES)
    return sl_fail(error, SL_ERROR_USAGE,
                   _("At most %d factors can be given. A name with * covers many regions."), MOST_SCALES);
  *sign = '\0';
  GHashTable *regions = g_hash_table_new(NULL, NULL);
  scenario->factors[scenario->scaled->len] = factor;
  g_ptr_array_add(scenario->scaled, regions);
  return find_regions(scenario->trace, g_strstrip(item), regions, error);
}

static gboolean read_balance(SlScenario *scenario, char *item, GError **error) {
  return find_regions(scenario->trace, item, scenario->balanced, error);
}

static gboolean find_communicators(const SlTrace *trace, const char *name, GHashTable *found,
                                   GError **error) {
  const GArray *communicators = trace->definitions->communicators;
  for (guint i = 0; i < communicators->len; i++)
    if (g_strcmp0(g_array_index(communicators, SlCommunicator, i).name, name) == 0)
      g_hash_table_add(found, GUINT_TO_POINTER(i));
  return g_hash_table_size(found) > 0 ||
         sl_fail(error, SL_ERROR_USAGE, _("The trace has no communicator named “%s”."), name);
}

static gboolean read_numbers(const char *text, GArray **numbers, GError **error) {
  g_clear_pointer(numbers, g_array_unref);
  *numbers = sl_number_ranges_parse(text, error);
  return *numbers != NULL;
}

static gboolean read_bytes(const char *text, guint64 *bytes, GError **error) {
  return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, bytes, NULL) ||
         sl_fail(error, SL_ERROR_USAGE, _("“%s” is not a number of bytes."), text);
}

static gboolean read_condition(SlScenario *scenario, char *item, GError **error) {
  MessageClass *class = &scenario->dropped;
  const char *value = strchr(item, '=') ? strchr(item, '=') + 1 : "";
  scenario->drops_messages = TRUE;
  if (g_str_has_prefix(item, "tag="))
    return read_numbers(value, &class->tags, error);
  if (g_str_has_prefix(item, "from="))
    return read_numbers(value, &class->senders, error);
  if (g_str_has_prefix(item, "to="))
    return read_numbers(value, &class->receivers, error);
  if (g_str_has_prefix(item, "region="))
    return find_regions(scenario->trace, value, class->regions, error);
  if (g_str_has_prefix(item, "communicator="))
    return find_communicators(scenario->trace, value, class->communicators, error);
  if (g_str_has_prefix(item, "min-bytes="))
    return read_bytes(value, &class->min_bytes, error);
  if (g_str_has_prefix(item, "max-bytes="))
    return read_bytes(value, &class->max_bytes, error);
  return g_str_equal(item, "all") || sl_fail(error, SL_ERROR_USAGE,
                                             _("“%s” names no messages. Use all, tag=, from=, to=, region=, "
                                               "communicator=, min-bytes= or max-bytes=."),
                                             item);
}

static gboolean read_list(SlScenario *scenario, const char *text,
                          gboolean (*read)(SlScenario *, char *, GError **), GError **error) {
  g_auto(GStrv) items = g_strsplit(text ? text : "", "\n", -1);
  for (char **item = items; *item; item++)
    if (*g_strstrip(*item) && !read(scenario, *item, error))
      return FALSE;
  return TRUE;
}

SlScenario *sl_scenario_new(const SlTrace *trace, const SlScenarioText *text, GError **error) {
  g_autoptr(SlScenario) scenario = g_new(SlScenario, 1);
  *scenario = (SlScenario){
      .trace = trace,
      .scaled = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
      .balanced = g_hash_table_new(NULL, NULL),
      .hosts = g_hash_table_new(NULL, NULL),
      .has_ideal_network = text->has_ideal_network,
      .balances_threads = text->balances_threads || trace->n_processes == 1,
      .outside = {.rate = 1},
      .dropped_sync = SL_NONE,
      .dropped = {.regions = g_hash_table_new(NULL, NULL),
                  .communicators = g_hash_table_new(NULL, NULL),
                  .max_bytes = G_MAXUINT64},
  };
  if (!read_list(scenario, text->scale, read_scale, error) ||
      !read_list(scenario, text->balance, read_balance, error) ||
      !read_list(scenario, text->drop_messages, read_condition, error))
    return NULL;
  if (g_hash_table_size(scenario->balanced) > 0 && !scenario->balances_threads)
    sl_balance_find_hosts(trace, scenario->balanced, scenario->hosts);
  return g_steal_pointer(&scenario);
}

/* Calls into a runtime keep their cost anyway. */
static gboolean calls_more_work(const SlTrace *trace, GHashTable *regions) {
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++)
    if (!sl_activity_is_runtime(sl_trace_path_activity(trace, path)) &&
        g_hash_table_contains(regions, sl_trace_path_region(trace, trace->paths[path].parent)))
      return TRUE;
  return FALSE;
}

SlScenario *sl_scenario_of_remedy(const SlTrace *trace, const SlRemedy *remedy) {
  SlScenario *scenario = sl_scenario_new(
      trace, &(SlScenarioText){.balances_threads = remedy->kind == SL_REMEDY_BALANCE_THREADS}, NULL);
  gboolean scales = remedy->kind == SL_REMEDY_SCALE;
  if (remedy->region == SL_NONE) {
    scenario->is_exclusive = TRUE;
    scenario->outside = scales ? (SlPace){.rate = remedy->factor} : (SlPace){1, TRUE, SL_SHARE_BALANCED};
    return scenario;
  }
  GHashTable *regions = scales ? g_hash_table_new(NULL, NULL) : scenario->balanced;
  find_regions(trace, sl_definitions_region(trace->definitions, remedy->region)->name, regions, NULL);
  scenario->is_exclusive = remedy->is_exclusive && calls_more_work(trace, regions);
  if (scales) {
    scenario->factors[0] = CLAMP(remedy->factor, 0, LARGEST_FACTOR);
    g_ptr_array_add(scenario->scaled, regions);
    scenario->caller = remedy->caller;
  } else if (!scenario->is_exclusive && !scenario->balances_threads) {
    sl_balance_find_hosts(trace, scenario->balanced, scenario->hosts);
  }
  return scenario;
}

SlScenario *sl_scenario_without_sync(const SlTrace *trace, guint32 path) {
  SlScenario *scenario = sl_scenario_new(trace, &(SlScenarioText){0}, NULL);
  scenario->dropped_sync = path;
  return scenario;
}

guint32 sl_scenario_dropped_sync(const SlScenario *scenario) {
  return scenario->dropped_sync;
}

void sl_scenario_free(SlScenario *scenario) {
  g_ptr_array_unref(scenario->scaled);
  g_hash_table_unref(scenario->balanced);
  g_hash_table_unref(scenario->hosts);
  g_clear_pointer(&scenario->dropped.tags, g_array_unref);
  g_clear_pointer(&scenario->dropped.senders, g_array_unref);
  g_clear_pointer(&scenario->dropped.receivers, g_array_unref);
  g_hash_table_unref(scenario->dropped.regions);
  g_hash_table_unref(scenario->dropped.communicators);
  g_free(scenario);
}

/* A factor holds for a region and what it calls, once however deep it recurses. Calls into a runtime keep
 * their cost unless they are named themselves. */
static SlPace find_pace(const SlRegion *region, SlPace caller, gconstpointer data) {
  const SlScenario *scenario = data;
  SlPace pace = scenario->is_exclusive ? (SlPace){.is_in_mpi = caller.is_in_mpi} : caller;
  double own_factor = 1;
  if (pace.scaled_by == 0)
    pace.factor = 1;
  pace.is_chosen_caller = region == scenario->caller;
  for (guint i = 0; i < scenario->scaled->len && (!scenario->caller || caller.is_chosen_caller); i++)
    if (g_hash_table_contains(scenario->scaled->pdata[i], region)) {
      own_factor *= scenario->factors[i];
      pace.factor *= pace.scaled_by & (1U << i) ? 1 : scenario->factors[i];
      pace.scaled_by |= 1U << i;
    }
  pace.is_in_mpi |= region->activity == SL_ACTIVITY_MPI;
  pace.is_in_balanced |= g_hash_table_contains(scenario->balanced, region);
  pace.is_in_visit |= pace.is_in_balanced || g_hash_table_contains(scenario->hosts, region) ||
                      g_hash_table_contains(scenario->hosts, NULL);
  gboolean is_runtime = pace.is_in_mpi || sl_activity_is_runtime(region->activity);
  pace.share = SL_SHARE_NONE;
  if (pace.is_in_visit && !is_runtime)
    pace.share = pace.is_in_balanced ? SL_SHARE_BALANCED : SL_SHARE_HOST;
  if ((pace.is_in_mpi || region->activity == SL_ACTIVITY_CCL) && scenario->has_ideal_network)
    pace.rate = 0;
  else if (is_runtime)
    pace.rate = own_factor * (caller.is_in_mpi ? caller.rate : 1);
  else
    pace.rate = pace.factor;
  return pace;
}

SlPaceRule sl_scenario_pace_rule(const SlScenario *scenario) {
  return (SlPaceRule){find_pace, scenario, .balances_threads = scenario->balances_threads,
                      .outside = &scenario->outside};
}

static gboolean is_sent_within(const SlTrace *trace, const SlMessage *message, GHashTable *regions) {
  const SlProcess *process = message->sender->process;
  const SlPath *paths = message->sender->lanes[0].local_paths;
  for (guint32 path = sl_process_call(process, message->send->call)->local_path; path != SL_ROOT_PATH;
       path = paths[path].parent)
    if (g_hash_table_contains(regions, sl_process_recorded_region(trace, process, path)))
      return TRUE;
  return FALSE;
}

gboolean sl_scenario_drops(const SlScenario *scenario, const SlMessage *message) {
  const MessageClass *class = &scenario->dropped;
  const SlSend *send = message->send;
  return send->bytes >= class->min_bytes && send->bytes <= class->max_bytes &&
         sl_number_ranges_contain(class->tags, send->tag) &&
         sl_number_ranges_contain(class->senders, message->sender->process->number) &&
         sl_number_ranges_contain(class->receivers, send->peer) &&
         (g_hash_table_size(class->communicators) == 0 ||
          g_hash_table_contains(class->communicators, GUINT_TO_POINTER(send->communicator))) &&
         (g_hash_table_size(class->regions) == 0 || is_sent_within(scenario->trace, message, class->regions));
}

gboolean sl_scenario_drops_any(const SlScenario *scenario) {
  return scenario->drops_messages;
}

gboolean sl_scenario_has_ideal_network(const SlScenario *scenario) {
  return scenario->has_ideal_network;
}

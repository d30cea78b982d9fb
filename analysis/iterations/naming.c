/* A cluster's name has two halves: the calls that set its paths apart from the usual ones, and the time that
 * sets it apart from the largest cluster with the same paths. */
#include "analysis/clustering/labels.h"
#include "analysis/iterations/parts.h"
#include "core/i18n.h"
#include "core/order.h"
#include "store/trace/names.h"

#include <math.h>

enum { MOST_NAMED_CALLS = 2 };

typedef struct {
  const SlTrace *trace;
  SlIterations *iterations;
  const guint32 *order, *starts; /* The parts, cluster by cluster. */
  SlPathSum *own, *other;
  guint32 *places; /* By path: which extra call it lies in. All UNKNOWN between uses. */
} Namer;

static const SlClusterPart *part_of_cluster(const Namer *namer, guint32 cluster, guint32 index) {
  return sl_cluster_part(namer->iterations->parts, namer->order[namer->starts[cluster] + index]);
}

static int compare_by_ticks(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlPathTime *)b)->ticks, ((const SlPathTime *)a)->ticks);
}

enum { UNKNOWN, IN_NO_CALL, FIRST_CALL };

/* Fills in the places of the path and its callers, and adds those paths to `known`. */
static guint32 find_place(const Namer *namer, guint32 path, GArray *calls, GArray *known) {
  guint first = known->len;
  for (; path != SL_ROOT_PATH && namer->places[path] == UNKNOWN; path = namer->trace->paths[path].parent)
    g_array_append_val(known, path);
  guint32 place = path == SL_ROOT_PATH ? IN_NO_CALL : namer->places[path];
  for (guint i = known->len; i-- > first;) {
    path = g_array_index(known, guint32, i);
    if (place == IN_NO_CALL && sl_path_sum_get(namer->own, path).visits > 0 &&
        sl_path_sum_get(namer->other, path).visits == 0)
      place = FIRST_CALL + g_array_append_vals(calls, &(SlPathTime){path}, 1)->len - 1;
    namer->places[path] = place;
  }
  return place;
}

/* The outermost calls that `profile` enters and `other` does not, with their inclusive time, heaviest first.
 */
static GArray *find_extra_calls(const Namer *namer, SlSparseProfile profile, SlSparseProfile other) {
  sl_path_sum_add(namer->other, other);
  sl_path_sum_add(namer->own, profile);
  GArray *calls = g_array_new(FALSE, FALSE, sizeof(SlPathTime));
  g_autoptr(GArray) known = g_array_sized_new(FALSE, FALSE, sizeof(guint32), profile.count);
  for (const SlPathTime *entry = profile.entries; entry < profile.entries + profile.count; entry++) {
    guint32 place = find_place(namer, entry->path, calls, known);
    if (place != IN_NO_CALL)
      g_array_index(calls, SlPathTime, place - FIRST_CALL).ticks += entry->ticks;
  }
  for (guint i = 0; i < known->len; i++)
    namer->places[g_array_index(known, guint32, i)] = UNKNOWN;
  sl_path_sum_reset(namer->own);
  sl_path_sum_reset(namer->other);
  g_array_sort(calls, compare_by_ticks);
  return calls;
}

/* With its caller, where the region alone would not tell it from the other calls. */
static void append_call(const SlTrace *trace, GString *name, const char *sign, guint32 path,
                        SlSparseProfile all[2]) {
  gboolean is_ambiguous = FALSE;
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < all[side].count; i++)
      is_ambiguous |= all[side].entries[i].path != path &&
                      trace->paths[all[side].entries[i].path].region == trace->paths[path].region;
  g_string_append_printf(name, "%s%s ", name->len ? " " : "", sign);
  if (is_ambiguous && trace->paths[path].parent != SL_ROOT_PATH) {
    sl_path_append_brief_name(name, trace, trace->paths[path].parent);
    g_string_append(name, " › ");
  }
  sl_path_append_brief_name(name, trace, path);
}

static void append_call_difference(const Namer *namer, GString *name, guint32 cluster, guint32 base) {
  SlSparseProfile profiles[] = {part_of_cluster(namer, cluster, 0)->profile,
                                part_of_cluster(namer, base, 0)->profile};
  g_autoptr(GArray) added = find_extra_calls(namer, profiles[0], profiles[1]);
  g_autoptr(GArray) missing = find_extra_calls(namer, profiles[1], profiles[0]);
  guint n_added = MIN(added->len, MOST_NAMED_CALLS - MIN(missing->len, 1)),
        n_missing = MIN(missing->len, MOST_NAMED_CALLS - n_added);
  for (guint i = 0; i < n_added; i++)
    append_call(namer->trace, name, "+", g_array_index(added, SlPathTime, i).path, profiles);
  for (guint i = 0; i < n_missing; i++)
    append_call(namer->trace, name, "−", g_array_index(missing, SlPathTime, i).path, profiles);
  if (n_added + n_missing < added->len + missing->len)
    g_string_append(name, " …");
}

/* How one path of one process differs between two clusters, for a mean member. */
typedef struct {
  guint32 path, process;
  double own, other, own_visits, other_visits;
  double weight;
} Change;

static Change change_of(const Namer *namer, const SlClusterPart *part, const SlClusterPart *base,
                        guint32 path) {
  SlPathTime own = sl_path_sum_get(namer->own, path), other = sl_path_sum_get(namer->other, path);
  Change change = {path,
                   part->process,
                   (double)own.ticks / part->n_members,
                   (double)other.ticks / base->n_members,
                   (double)own.visits / part->n_members,
                   (double)other.visits / base->n_members};
  change.weight = fabs(change.own - change.other) * sl_path_telling_weight(namer->trace, path);
  return change;
}

static Change largest_change(const Namer *namer, const SlClusterPart *part, guint32 base_cluster) {
  const SlClusterPart *base = sl_cluster_parts_find(namer->iterations->parts, part->process, base_cluster);
  if (!base)
    base = part_of_cluster(namer, base_cluster, 0);
  sl_path_sum_add(namer->own, part->profile);
  sl_path_sum_add(namer->other, base->profile);
  Change largest = {.weight = -1};
  for (guint32 i = 0; i < part->profile.count; i++) {
    Change change = change_of(namer, part, base, part->profile.entries[i].path);
    if (change.weight > largest.weight)
      largest = change;
  }
  sl_path_sum_reset(namer->own);
  sl_path_sum_reset(namer->other);
  return largest;
}

/* "3×" or "40 %", by which `larger` exceeds `smaller`. */
static char *format_factor(double larger, double smaller) {
  double factor = larger / smaller;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, factor < 10 ? "%.2g" : "%.0f", factor);
  return factor < 1.5 ? g_strdup_printf("%.0f %%", ceil(100 * (factor - 1))) : g_strconcat(digits, "×", NULL);
}

static char *describe_change(const SlTrace *trace, const Change *change) {
  g_autoptr(GString) brief = g_string_new(NULL);
  sl_path_append_brief_name(brief, trace, change->path);
  const char *region = brief->str;
  if (change->own_visits >= 1.5 * change->other_visits && change->other_visits > 0)
    return g_strdup_printf(_("more calls of %s"), region);
  if (change->other_visits >= 1.5 * change->own_visits && change->own_visits > 0)
    return g_strdup_printf(_("fewer calls of %s"), region);
  if (change->own == change->other)
    return g_strdup(_("other counts"));
  if (change->own == 0 || change->other == 0)
    return g_strdup_printf(change->own > 0 ? _("time in %s") : _("no time in %s"), region);
  g_autofree char *factor = format_factor(fmax(change->own, change->other), fmin(change->own, change->other));
  /* Translators: a region's name, then a factor such as "3×" or "40 %". */
  return g_strdup_printf(change->own > change->other ? _("%s %s slower") : _("%s %s faster"), region, factor);
}

static void append_time_difference(const Namer *namer, GString *name, guint32 cluster, guint32 base) {
  guint32 count = namer->starts[cluster + 1] - namer->starts[cluster], largest = 0, n_alike = 0;
  g_autofree Change *changes = g_new0(Change, count);
  for (guint32 i = 0; i < count; i++) {
    changes[i] = largest_change(namer, part_of_cluster(namer, cluster, i), base);
    largest = changes[i].weight > changes[largest].weight ? i : largest;
  }
  for (guint32 i = 0; i < count; i++)
    n_alike += changes[i].path == changes[largest].path && changes[i].weight * 2 >= changes[largest].weight;
  g_autofree char *what = describe_change(namer->trace, &changes[largest]);
  g_string_append(name, name->len ? ", " : "");
  if (n_alike == 1 && namer->trace->n_processes > 1) {
    g_autofree char *process = sl_process_label(&namer->trace->processes[changes[largest].process]);
    g_string_append_printf(name, _("%s on %s"), what, process);
  } else {
    g_string_append(name, what);
  }
}

/* The first cluster that was given `key`, which is `cluster` itself where the key is new. */
static guint32 first_with(GHashTable *table, gpointer key, guint32 cluster) {
  gpointer found = NULL;
  if (g_hash_table_lookup_extended(table, key, NULL, &found))
    return GPOINTER_TO_UINT(found);
  g_hash_table_insert(table, key, GUINT_TO_POINTER(cluster));
  return cluster;
}

static char *make_name(const Namer *namer, guint32 cluster, GHashTable *first_of_set, GHashTable *names) {
  const SlCluster *clusters = namer->iterations->clusters;
  guint32 base = first_with(first_of_set, GSIZE_TO_POINTER(clusters[cluster].path_set), cluster);
  if (cluster == 0)
    return g_strdup(_("usual"));
  GString *name = g_string_new(base == cluster || base == 0 ? "" : clusters[base].name);
  if (base == cluster)
    append_call_difference(namer, name, cluster, 0);
  else
    append_time_difference(namer, name, cluster, base);
  gpointer twin = NULL;
  if (base == cluster && g_hash_table_lookup_extended(names, name->str, NULL, &twin))
    append_call_difference(namer, name, cluster, GPOINTER_TO_UINT(twin));
  if (g_hash_table_contains(names, name->str))
    g_string_append_printf(name, " (%u)", cluster);
  return g_string_free(name, FALSE);
}

void sl_iterations_name_clusters(const SlTrace *trace, SlIterations *iterations) {
  guint32 n_parts = iterations->parts->parts->len;
  g_autofree guint32 *labels = g_new(guint32, n_parts);
  for (guint32 i = 0; i < n_parts; i++)
    labels[i] = sl_cluster_part(iterations->parts, i)->cluster;
  g_autofree guint32 *starts = NULL;
  g_autofree guint32 *order = sl_sort_by_label(labels, n_parts, iterations->n_clusters, &starts);
  g_autoptr(SlPathSum) sums = sl_path_sums_new(trace, 2);
  g_autofree guint32 *places = g_new0(guint32, trace->n_paths);
  Namer namer = {trace, iterations, order, starts, &sums[0], &sums[1], places};
  g_autoptr(GHashTable) first_of_set = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 cluster = 0; cluster < iterations->n_clusters; cluster++) {
    iterations->clusters[cluster].name = make_name(&namer, cluster, first_of_set, names);
    first_with(names, iterations->clusters[cluster].name, cluster);
  }
}

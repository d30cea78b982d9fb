#include "analysis/causes/holders.h"

#include "core/order.h"

/* Of a process's weight. */
static const double least_share = 0.25, least_share_of_operator = 0.5;

static gboolean matches_any(const char *name, const char *const *patterns) {
  for (; *patterns; patterns++)
    if (g_pattern_match_simple(*patterns, name))
      return TRUE;
  return FALSE;
}

static gboolean is_framework_frame(const char *name) {
  static const char *const frames[] = {"torch/*.py(*",    "*/torch/*.py(*", "<built-in *",
                                       "contextlib.py(*", "threading.py(*", NULL};
  return matches_any(name, frames);
}

static gboolean is_operator(const SlRegion *region) {
  return region->activity == SL_ACTIVITY_GPU_API || g_str_has_prefix(region->name, "aten::") ||
         g_str_has_prefix(region->name, "c10d::");
}

static void merge(SlHolder *holder, const SlHolder *part) {
  double ticks = holder->weight.ticks + part->weight.ticks;
  if (part->most > holder->most)
    *holder = (SlHolder){part->weight, holder->kind, part->most};
  holder->weight.ticks = ticks;
}

typedef struct {
  const SlTrace *trace;
  const guint8 *limits;
  SlHolder *at_path; /* What has reached each path. */
  double *of_region; /* The weight within each region, and what it calls. */
  GArray *holders;
} Division;

static gboolean is_backward(const SlRegion *region) {
  return g_str_has_prefix(region->name, "autograd::engine::");
}

static gboolean holds(const Division *division, guint32 path, double total) {
  const SlRegion *region = sl_trace_path_region(division->trace, path);
  if (division->limits && division->limits[path])
    return TRUE;
  return division->of_region[division->trace->paths[path].region] >=
             (is_operator(region) ? least_share_of_operator : least_share) * total &&
         !is_framework_frame(region->name) && !is_backward(region);
}

/* A region that recurses counts once. */
static double weigh_regions(const Division *division, const SlWeight *weights, guint count) {
  const SlDefinitions *definitions = division->trace->definitions;
  const SlPath *paths = division->trace->paths;
  g_autofree guint *counted_for = g_new0(guint, definitions->regions->len + 1);
  memset(division->of_region, 0, definitions->regions->len * sizeof(double));
  double total = 0;
  for (guint i = 0; i < count; i++) {
    total += weights[i].ticks;
    for (guint32 path = weights[i].path; path != SL_ROOT_PATH; path = paths[path].parent) {
      division->of_region[paths[path].region] +=
          counted_for[paths[path].region] == i + 1 ? 0 : weights[i].ticks;
      counted_for[paths[path].region] = i + 1;
    }
  }
  return total;
}

/* A path comes after its caller, so one pass from the last hands each weight up to its holder. */
static void divide(const Division *division, const SlWeight *weights, guint count) {
  const SlTrace *trace = division->trace;
  double total = weigh_regions(division, weights, count);
  SlHolder others[SL_HOLDER_REST + 1] = {0};
  guint32 last = SL_ROOT_PATH;
  for (const SlWeight *weight = weights; weight != weights + count; weight++) {
    merge(weight->path == SL_ROOT_PATH ? &others[SL_HOLDER_REST] : &division->at_path[weight->path],
          &(SlHolder){*weight, .most = weight->ticks});
    last = MAX(last, weight->path);
  }
  for (guint32 path = last; path > SL_ROOT_PATH; path--) {
    SlHolder *reached = &division->at_path[path];
    if (reached->weight.ticks == 0)
      continue;
    const SlRegion *region = sl_trace_path_region(trace, path);
    guint32 parent = trace->paths[path].parent;
    reached->weight.path = path;
    if (holds(division, path, total))
      g_array_append_vals(division->holders, reached, 1);
    else if (is_backward(region))
      merge(&others[SL_HOLDER_BACKWARD], reached);
    else if (parent != SL_ROOT_PATH)
      merge(&division->at_path[parent], reached);
    else
      merge(&others[sl_activity_is_gpu_work(region->activity) ? SL_HOLDER_KERNELS : SL_HOLDER_CALLS],
            reached);
    *reached = (SlHolder){0};
  }
  for (SlHolderKind kind = SL_HOLDER_BACKWARD; kind <= SL_HOLDER_REST; kind++) {
    others[kind].kind = kind;
    if (others[kind].weight.ticks > 0)
      g_array_append_val(division->holders, others[kind]);
  }
}

static int compare_threads(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const SlWeight *)a)->thread, ((const SlWeight *)b)->thread);
}

GArray *sl_find_holders(const SlTrace *trace, GArray *found, const guint8 *limits) {
  g_autofree SlHolder *at_path = g_new0(SlHolder, trace->n_paths);
  g_autofree double *of_region = g_new0(double, trace->definitions->regions->len + 1);
  Division division = {trace, limits, at_path, of_region, g_array_new(FALSE, FALSE, sizeof(SlHolder))};
  g_array_sort(found, compare_threads);
  const SlWeight *weights = (const SlWeight *)found->data;
  for (guint first = 0, end; first < found->len; first = end) {
    const SlProcess *process = trace->threads[weights[first].thread].process;
    end = SL_FIRST_WHERE(i, first, found->len, trace->threads[weights[i].thread].process != process);
    divide(&division, &weights[first], end - first);
  }
  return division.holders;
}

guint8 *sl_find_data_loaders(const SlTrace *trace) {
  static const char *const names[] = {"enumerate(dataloader)*",
                                      "*dataloader.py(*): __next__",
                                      "dataloader",
                                      "*data?load*",
                                      "load?batch",
                                      "get?batch",
                                      "next?batch",
                                      "*train_dataloader_next",
                                      "iteratorgetnext*",
                                      NULL};
  guint8 *is_loader = g_new0(guint8, trace->n_paths);
  g_autofree guint8 *is_within = g_new0(guint8, trace->n_paths);
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++) {
    g_autofree char *name = g_ascii_strdown(sl_trace_path_region(trace, path)->name, -1);
    is_loader[path] = !is_within[trace->paths[path].parent] &&
                      sl_trace_path_activity(trace, path) == SL_ACTIVITY_USER && matches_any(name, names);
    is_within[path] = is_loader[path] || is_within[trace->paths[path].parent];
  }
  return is_loader;
}

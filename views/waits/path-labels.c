/* Short names for call paths that still tell them apart. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "views/waits/wording.h"

enum { MOST_LEVELS = 16 };

/* The nearest caller that is no OpenMP construct. */
static guint32 named_caller(const SlTrace *trace, guint32 path) {
  do
    path = trace->paths[path].parent;
  while (path != SL_ROOT_PATH && g_str_has_prefix(sl_trace_path_region(trace, path)->name, "!$omp"));
  return path;
}

typedef struct {
  guint32 path, group, ancestor;
} Namesake;

/* Splits the groups by the region of each ancestor, and keeps the paths that are not alone in theirs. */
static void split_groups(const SlTrace *trace, GArray *namesakes) {
  g_autoptr(GHashTable) groups = sl_id_map_new();
  g_autofree guint32 *sizes = g_new0(guint32, namesakes->len + 1);
  Namesake *all = (Namesake *)namesakes->data;
  for (guint i = 0; i < namesakes->len; i++) {
    guint64 key = sl_id_pair(all[i].group, trace->paths[all[i].ancestor].region);
    if (sl_id_map_get(groups, key) == SL_NONE)
      sl_id_map_set(groups, key, i);
    sizes[all[i].group = sl_id_map_get(groups, key)]++;
  }
  guint kept = 0;
  for (guint i = 0; i < namesakes->len; i++)
    if (sizes[all[i].group] > 1)
      all[kept++] = all[i];
  g_array_set_size(namesakes, kept);
}

/* For each path, the ancestor that sets it apart from those with the same region and caller, or the root. */
static gpointer find_marks(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  guint32 *marks = g_new0(guint32, trace->n_paths);
  g_autoptr(GArray) namesakes = g_array_new(FALSE, FALSE, sizeof(Namesake));
  for (guint32 path = SL_ROOT_PATH + 1; path < trace->n_paths; path++)
    g_array_append_vals(namesakes, &(Namesake){path, trace->paths[path].region, named_caller(trace, path)},
                        1);
  for (guint level = 0; level < MOST_LEVELS && namesakes->len > 0; level++) {
    split_groups(trace, namesakes);
    for (guint i = 0; i < namesakes->len; i++) {
      Namesake *namesake = &g_array_index(namesakes, Namesake, i);
      guint32 below = level == 0 ? namesake->path : namesake->ancestor;
      marks[namesake->path] = namesake->ancestor = below == SL_ROOT_PATH ? below : trace->paths[below].parent;
    }
  }
  return marks;
}

static void append_caller(GString *label, const SlTrace *trace, guint32 path) {
  if (path != SL_ROOT_PATH)
    g_string_append_printf(label, "%s › ", sl_trace_path_region(trace, path)->name);
}

char *sl_path_label(const SlTrace *trace, guint32 path) {
  static const SlAnalysis analysis = {find_marks, g_free};
  if (path == SL_ROOT_PATH)
    return g_strdup(_("(outside any call)"));
  const guint32 *marks = sl_trace_analyse(trace, &analysis, NULL, NULL, NULL);
  guint32 caller = named_caller(trace, path), mark = marks[path];
  GString *label = g_string_new(NULL);
  if (mark != SL_ROOT_PATH && trace->paths[mark].depth < trace->paths[caller].depth) {
    append_caller(label, trace, mark);
    if (trace->paths[caller].parent != mark)
      g_string_append(label, "… › ");
  }
  append_caller(label, trace, caller);
  if (trace->paths[mark].depth > trace->paths[caller].depth)
    append_caller(label, trace, mark);
  return g_string_free(g_string_append(label, sl_trace_path_region(trace, path)->name), FALSE);
}

#include "importers/paraver/stacks.h"

#include "core/id-map.h"

#define SEVERAL_CALLERS (SL_NONE - 1)

enum { MOST_JOINED_FRAMES = 1000 };

struct SlPrvStacks {
  const SlPrv *prv;
  SlPrvMeanings *meanings;
  SlCallTree *tree;
  GHashTable *callers;  /* By sl_id_pair(function, its callee or SL_NONE for any). */
  GHashTable *extended; /* By sl_id_pair(path, fragment). */
  GHashTable *contexts; /* By sl_id_pair(path, line). */
};

guint sl_prv_count_simultaneous(const GArray *events, guint first) {
  guint end = first;
  while (end < events->len &&
         g_array_index(events, SlPrvEvent, end).time == g_array_index(events, SlPrvEvent, first).time)
    end++;
  return end - first;
}

/* Fills `frames`, the innermost first, with SL_NONE for those that are unknown. Returns their number. */
static guint read_frames(SlPrvStacks *stacks, const SlPrvEvent *events, guint count, guint32 first_type,
                         guint32 frames[SL_PRV_STACK_LEVELS]) {
  guint depth = 0;
  for (guint i = 0; i < count; i++) {
    guint32 level = events[i].type - first_type;
    if (level >= SL_PRV_STACK_LEVELS || events[i].value == 0)
      continue;
    while (depth <= level)
      frames[depth++] = SL_NONE;
    frames[level] = sl_prv_event_region(stacks->meanings, &events[i]);
  }
  return depth;
}

static void note_caller(SlPrvStacks *stacks, guint64 callee, guint32 caller) {
  guint32 known = sl_id_map_get(stacks->callers, callee);
  sl_id_map_set(stacks->callers, callee, known == SL_NONE || known == caller ? caller : SEVERAL_CALLERS);
}

static void learn(SlPrvStacks *stacks, const SlPrvEvent *events, guint count, guint32 first_type) {
  guint32 frames[SL_PRV_STACK_LEVELS];
  guint depth = read_frames(stacks, events, count, first_type, frames);
  for (guint i = 0; i + 1 < depth; i++) {
    if (frames[i] == SL_NONE || frames[i + 1] == SL_NONE)
      continue;
    note_caller(stacks, sl_id_pair(frames[i], SL_NONE), frames[i + 1]);
    if (i > 0 && frames[i - 1] != SL_NONE)
      note_caller(stacks, sl_id_pair(frames[i], frames[i - 1]), frames[i + 1]);
  }
}

SlPrvStacks *sl_prv_stacks_new(const SlPrv *prv, SlPrvMeanings *meanings) {
  SlPrvStacks *stacks = g_new(SlPrvStacks, 1);
  *stacks =
      (SlPrvStacks){prv, meanings, sl_call_tree_new(), sl_id_map_new(), sl_id_map_new(), sl_id_map_new()};
  for (guint t = 0;
       t < prv->threads->len && !sl_job_is_cancelled(sl_import_job(sl_unordered_import(prv->run))); t++) {
    const GArray *events = g_array_index(prv->threads, SlPrvThread, t).events;
    for (guint first = 0, count; first < events->len; first += count) {
      count = sl_prv_count_simultaneous(events, first);
      learn(stacks, &g_array_index(events, SlPrvEvent, first), count, SL_PRV_SAMPLED_FUNCTION);
      learn(stacks, &g_array_index(events, SlPrvEvent, first), count, SL_PRV_CALLER);
    }
  }
  return stacks;
}

void sl_prv_stacks_free(SlPrvStacks *stacks) {
  sl_call_tree_free(stacks->tree);
  g_hash_table_unref(stacks->callers);
  g_hash_table_unref(stacks->extended);
  g_hash_table_unref(stacks->contexts);
  g_free(stacks);
}

guint32 sl_prv_stacks_child(SlPrvStacks *stacks, guint32 path, guint32 region) {
  return sl_call_tree_child(stacks->tree, path, region);
}

static guint index_of(const guint32 *frames, guint depth, guint32 region) {
  guint index = 0;
  while (index < depth && frames[index] != region)
    index++;
  return index;
}

static guint add_callers(const SlPrvStacks *stacks, guint32 *frames, guint depth) {
  while (depth < MOST_JOINED_FRAMES) {
    guint32 outermost = frames[depth - 1];
    guint32 caller =
        depth > 1 ? sl_id_map_get(stacks->callers, sl_id_pair(outermost, frames[depth - 2])) : SL_NONE;
    if (caller == SL_NONE)
      caller = sl_id_map_get(stacks->callers, sl_id_pair(outermost, SL_NONE));
    if (caller >= SEVERAL_CALLERS || index_of(frames, depth, caller) < depth)
      break;
    frames[depth++] = caller;
  }
  return depth;
}

guint32 sl_prv_stacks_extend(SlPrvStacks *stacks, guint32 path, const SlPrvEvent *events, guint count,
                             guint32 first_type) {
  guint32 frames[MOST_JOINED_FRAMES], fragment = SL_ROOT_PATH;
  guint n_read = read_frames(stacks, events, count, first_type, frames), depth = 0;
  for (guint i = 0; i < n_read; i++)
    if (frames[i] != SL_NONE)
      fragment = sl_call_tree_child(stacks->tree, fragment, frames[depth++] = frames[i]);
  if (depth == 0)
    return path;
  guint64 key = sl_id_pair(path, fragment);
  guint32 extended = sl_id_map_get(stacks->extended, key);
  if (extended != SL_NONE)
    return extended;
  depth = index_of(frames, add_callers(stacks, frames, depth), sl_call_tree_paths(stacks->tree)[path].region);
  for (extended = path; depth > 0;)
    extended = sl_call_tree_child(stacks->tree, extended, frames[--depth]);
  sl_id_map_set(stacks->extended, key, extended);
  return extended;
}

guint32 sl_prv_stacks_context(SlPrvStacks *stacks, guint32 path, guint32 line) {
  guint32 id = sl_id_map_get(stacks->contexts, sl_id_pair(path, line));
  if (id != SL_NONE)
    return id;
  const SlPath *paths = sl_call_tree_paths(stacks->tree);
  g_autofree guint32 *regions = g_new(guint32, paths[path].depth);
  for (guint32 at = path; at != SL_ROOT_PATH; at = paths[at].parent)
    regions[paths[at].depth - 1] = paths[at].region;
  SlContext context = {regions, paths[path].depth};
  sl_prv_locate(stacks->meanings, line, &context);
  id = sl_unordered_add_context(stacks->prv->run, &context);
  sl_id_map_set(stacks->contexts, sl_id_pair(path, line), id);
  return id;
}

/* trace.db lists the lines, profile.db has the tuple of ids that says whose each is, and meta.db the ids'
 * kinds. */
#include "importers/hpctoolkit/database.h"

#include "core/i18n.h"
#include "core/order.h"

enum { KIND_NAMES_SECTION = 1, PROFILES_SECTION = 0, TRACES_SECTION = 0 };
enum {
  PROFILE_TUPLE = 0x20,
  TUPLE_IDS = 0x08,
  ID_LOGICAL = 0x04,
  ID_PHYSICAL = 0x08,
  ID_SIZE = 0x10,
  MOST_IDS = 256
};
enum { LINE_PROFILE = 0x00, LINE_START = 0x08, LINE_END = 0x10, LINE_SIZE = 0x18 };

static const SlProblemKind line_cut_short = {
    "hpctoolkit_line_cut_short",
    N_("trace.db ends before a thread's trace line does. What it has was read.")};

/* The header of either section. */
typedef struct {
  guint64 first, count, stride;
} Array;

static Array read_array(SlHpcFile *file, guint section, guint least_stride) {
  guint64 at = sl_hpc_section(file, section);
  Array array = {sl_hpc_pointer(file, at, 0), sl_hpc_number(file, at, 0x08, 4),
                 sl_hpc_number(file, at, 0x0c, 1)};
  file->is_damaged |= array.stride < least_stride;
  return sl_hpc_holds(file, array.first, array.count * array.stride) && !file->is_damaged ? array
                                                                                          : (Array){0};
}

static const char *kind_name(SlHpcFile *meta, guint64 kind) {
  guint64 section = sl_hpc_section(meta, KIND_NAMES_SECTION);
  return kind < sl_hpc_number(meta, section, 0x08, 1)
             ? sl_hpc_string(meta, sl_hpc_pointer(meta, section, 0), (guint)kind * 8)
             : NULL;
}

static void identify(SlHpcLine *line, SlHpcFile *meta, SlHpcFile *profiles, guint64 tuple) {
  guint64 count = tuple ? sl_hpc_number(profiles, tuple, 0, 2) : 0;
  profiles->is_damaged |= count > MOST_IDS;
  for (guint i = 0; i < count && !profiles->is_damaged; i++) {
    guint id = TUPLE_IDS + i * ID_SIZE;
    const char *kind = kind_name(meta, sl_hpc_number(profiles, tuple, id, 1));
    guint32 *field = g_strcmp0(kind, "RANK") == 0         ? &line->rank
                     : g_strcmp0(kind, "NODE") == 0       ? &line->node
                     : g_strcmp0(kind, "THREAD") == 0     ? &line->thread
                     : g_strcmp0(kind, "GPUCONTEXT") == 0 ? &line->gpu_context
                     : g_strcmp0(kind, "GPUSTREAM") == 0  ? &line->stream
                                                          : NULL;
    if (field)
      *field = (guint32)sl_hpc_number(profiles, tuple, id + ID_LOGICAL, 4);
    if (field == &line->node)
      line->host = sl_hpc_number(profiles, tuple, id + ID_PHYSICAL, 8);
  }
  profiles->is_damaged |= line->rank != SL_NONE && line->rank > G_MAXINT32;
}

/* Adding one puts SL_NONE first. */
static int compare_lines(gconstpointer left, gconstpointer right) {
  const SlHpcLine *a = left, *b = right;
  if (!sl_hpc_share_process(a, b))
    return a->rank != b->rank ? SL_COMPARE(a->rank, b->rank) : SL_COMPARE(a->node, b->node);
  if ((a->stream == SL_NONE) != (b->stream == SL_NONE) || a->gpu_context == b->gpu_context)
    return a->stream != b->stream ? SL_COMPARE(a->stream + 1, b->stream + 1)
                                  : SL_COMPARE(a->thread, b->thread);
  return SL_COMPARE(a->gpu_context, b->gpu_context);
}

GArray *sl_hpc_read_lines(SlHpcFile *meta, SlHpcFile *profiles, SlHpcFile *traces, SlProblems *problems,
                          GError **error) {
  g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(SlHpcLine));
  Array headers = read_array(traces, TRACES_SECTION, LINE_SIZE);
  Array infos = read_array(profiles, PROFILES_SECTION, PROFILE_TUPLE + 8);
  for (guint64 i = 0, total = 0; i < headers.count && !profiles->is_damaged && !traces->is_damaged; i++) {
    guint64 at = headers.first + i * headers.stride, profile = sl_hpc_number(traces, at, LINE_PROFILE, 4);
    guint64 start = sl_hpc_pointer(traces, at, LINE_START), end = sl_hpc_pointer(traces, at, LINE_END);
    sl_problems_add(problems, &line_cut_short, start < end && end > traces->size);
    traces->is_damaged |= start > end || profile >= infos.count;
    end = MIN(end, traces->size);
    /* Lines that overlap could make a small file into any number of samples. */
    if (start >= end || end - start < SL_HPC_ELEMENT_SIZE || !sl_hpc_holds(traces, 0, total += end - start))
      continue;
    SlHpcLine line = {SL_NONE,
                      SL_NONE,
                      SL_NONE,
                      SL_NONE,
                      SL_NONE,
                      0,
                      traces->bytes + start,
                      (end - start) / SL_HPC_ELEMENT_SIZE};
    identify(&line, meta, profiles,
             sl_hpc_pointer(profiles, infos.first + profile * infos.stride, PROFILE_TUPLE));
    g_array_append_val(lines, line);
  }
  g_array_sort(lines, compare_lines);
  return sl_hpc_check(traces, error) && sl_hpc_check(profiles, error) && sl_hpc_check(meta, error)
             ? g_steal_pointer(&lines)
             : NULL;
}

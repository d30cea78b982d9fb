#include "analysis/replay/host-clocks.h"

#include "analysis/matching/ccl.h"
#include "analysis/matching/devices.h"
#include "analysis/replay/clock-shift.h"
#include "core/i18n.h"

#include <math.h>

static const SlProblemKind shifted_clock = {
    "shifted_clock",
    N_("The clock of a rank’s host differed from the others. Its events were shifted so that its "
       "collectives end with theirs.")};

/* The first process of each host stands for it. A process whose host is not named may have one of its own. */
typedef struct {
  SlTicks shift;
  gboolean is_settled;
  GArray *offsets; /* double: by how much each collective ends earlier than on a settled host. */
  guint n_apart;   /* Those in which the two were never at the same time. */
} Host;

typedef struct {
  const SlTrace *trace;
  const SlCclMatches *matches;
  guint32 *host_of; /* For each process. */
  Host *hosts;
} Alignment;

static Host *host_of(const Alignment *alignment, const SlThread *thread) {
  return &alignment->hosts[alignment->host_of[thread->process->index]];
}

static void compare_members(const Alignment *alignment, SlSlice members) {
  const GPtrArray *calls = alignment->matches->members;
  guint32 settled = members.first;
  while (settled < members.end && !host_of(alignment, sl_ccl_call_at(calls, settled)->thread)->is_settled)
    settled++;
  for (guint32 i = members.first; settled < members.end && i < members.end; i++) {
    const SlCclCall *call = calls->pdata[i], *model = calls->pdata[settled];
    Host *host = host_of(alignment, call->thread);
    SlTicks shift = host_of(alignment, model->thread)->shift;
    if (host->is_settled)
      continue;
    g_array_append_vals(host->offsets, &(double){(double)(model->range.to + shift - call->range.to)}, 1);
    host->n_apart += call->range.to < model->range.from + shift || call->range.from > model->range.to + shift;
  }
}

static int compare_doubles(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const double *)a, *(const double *)b);
}

/* The middle of the `count` sorted offsets that lie closest together; 0 unless it is far beyond their spread.
 */
static double find_cluster(const GArray *sorted, guint count, double times_spread, SlTicks least) {
  const double *offsets = (const double *)sorted->data;
  guint best = 0;
  for (guint first = 0; first + count <= sorted->len; first++)
    if (offsets[first + count - 1] - offsets[first] < offsets[best + count - 1] - offsets[best])
      best = first;
  double middle = offsets[best + count / 2];
  return fabs(middle) > times_spread * (offsets[best + count - 1] - offsets[best]) + (double)least ? middle
                                                                                                   : 0;
}

/* Where no groups are recorded, only some of the collectives are really shared, and only those agree. Files
 * that may be of one host must also show that their times are impossible. */
static SlTicks find_shift(const SlTrace *trace, Host *host, gboolean is_named) {
  enum { FEW = 4 };
  guint count = host->offsets->len;
  if (!(is_named && count >= FEW) && host->n_apart * 2 <= count)
    return 0;
  g_array_sort(host->offsets, compare_doubles);
  double offset = find_cluster(host->offsets, count - count / 4, 3, sl_trace_microseconds(trace, 50));
  if (offset == 0 && is_named && count / 5 >= FEW)
    offset = find_cluster(host->offsets, count / 5, 20, sl_trace_microseconds(trace, 2000));
  return llround(offset);
}

/* Settles the hosts that share a collective with a settled one. FALSE if there are none. */
static gboolean settle_neighbours(const Alignment *alignment) {
  const GArray *operations = alignment->matches->operations;
  for (guint i = 0; i < operations->len; i++)
    compare_members(alignment, g_array_index(operations, SlCclOperation, i).members);
  gboolean has_any = FALSE;
  for (guint32 i = 0; i < alignment->trace->n_processes; i++) {
    Host *host = &alignment->hosts[i];
    if (host->is_settled || host->offsets->len == 0)
      continue;
    host->shift = find_shift(alignment->trace, host, alignment->trace->processes[i].node != SL_NONE);
    has_any = host->is_settled = TRUE;
  }
  return has_any;
}

static void settle_all(const Alignment *alignment) {
  for (guint i = 0; i < alignment->matches->members->len; i++) {
    Host *host = host_of(alignment, sl_ccl_call_at(alignment->matches->members, i)->thread);
    for (gboolean goes_on = !host->is_settled; goes_on; goes_on = settle_neighbours(alignment))
      host->is_settled = TRUE;
  }
}

SlTrace *sl_align_hosts(const SlTrace *trace, SlJob *job, GError **error) {
  g_autofree guint32 *host_of_process = g_new(guint32, trace->n_processes + 1);
  g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL); /* Of each node, counted from 1. */
  guint n_hosts = 0;
  for (guint32 i = 0; i < trace->n_processes; i++) {
    gpointer node = GUINT_TO_POINTER(trace->processes[i].node);
    if (trace->processes[i].node == SL_NONE || !g_hash_table_contains(firsts, node))
      g_hash_table_insert(firsts, node, GUINT_TO_POINTER(i + 1));
    host_of_process[i] = GPOINTER_TO_UINT(g_hash_table_lookup(firsts, node)) - 1;
    n_hosts += host_of_process[i] == i;
  }
  g_autoptr(GArray) calls = n_hosts > 1 && !trace->is_preview ? sl_find_ccl_calls(trace) : NULL;
  if (!calls || calls->len == 0)
    return sl_trace_ref(trace);
  g_autoptr(SlCclMatches) matches = sl_match_ccl_calls(trace, calls, FALSE);
  g_autofree Host *hosts = g_new0(Host, trace->n_processes);
  for (guint32 i = 0; i < trace->n_processes; i++)
    hosts[i].offsets = g_array_new(FALSE, FALSE, sizeof(double));
  Alignment alignment = {trace, matches, host_of_process, hosts};
  settle_all(&alignment);
  for (guint32 i = 0; i < trace->n_processes; i++)
    g_array_unref(hosts[i].offsets);
  g_autofree SlTicks *shifts = g_new(SlTicks, trace->n_processes);
  for (guint32 i = 0; i < trace->n_processes; i++)
    shifts[i] = hosts[host_of_process[i]].shift;
  return sl_shift_clocks(trace, shifts, &shifted_clock, job, error);
}

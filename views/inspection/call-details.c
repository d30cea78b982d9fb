/* A call's arguments, and the two ends of a launch. */
#include "analysis/gpu/launches.h"
#include "analysis/profile/calls.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/inspection/facts.h"

enum { MOST_LAUNCHES = 8, MOST_ARGUMENTS = 40 };

void sl_inspection_add_arguments(SlInspection *inspection, const SlTrace *trace, const SlPlace *call) {
  const SlThread *thread = &trace->threads[call->thread];
  g_autoptr(GArray) arguments =
      sl_call_arguments(thread->process, (SlCallKey){call->range.from, thread->number, call->region});
  if (arguments->len > 0)
    sl_inspection_add_section(inspection, _("Arguments"), NULL);
  for (guint i = 0; i < MIN(arguments->len, MOST_ARGUMENTS); i++) {
    const SlArgument *argument = &g_array_index(arguments, SlArgument, i);
    sl_inspection_add_fact(inspection, sl_definitions_string(trace->definitions, argument->name),
                           sl_argument_text(trace, argument), NULL);
  }
  if (arguments->len > MOST_ARGUMENTS)
    sl_inspection_add_fact(inspection, _("More"), sl_format_count(arguments->len - MOST_ARGUMENTS), NULL);
}

static void add_launcher(SlInspection *inspection, const SlTrace *trace, const SlProcess *process,
                         const SlLaunch *launch) {
  SlPlace call = sl_launch_call_place(trace, process, launch);
  sl_inspection_add_section(inspection, _("Launch"), NULL);
  sl_inspection_add_fact(inspection, _("Launched by"),
                         g_strdup(sl_definitions_region(trace->definitions, launch->call_region)->name),
                         &call);
  guint32 path = sl_launch_operator(trace, call.path);
  SlFoundCall found;
  if (path != SL_ROOT_PATH && sl_find_call(trace, &call, &found)) {
    SlPlace caller = sl_found_call_place(trace, &found, path);
    sl_inspection_add_fact(inspection, _("Operator"), g_strdup(sl_trace_path_region(trace, path)->name),
                           &caller);
  }
  if (launch->work.from >= launch->call.from)
    sl_inspection_add_time(inspection, _("Latency"), trace, launch->work.from - launch->call.from, NULL);
}

static int compare_longest_first(gconstpointer a, gconstpointer b) {
  SlTicks one = sl_range_length((*(const SlLaunch *const *)a)->work);
  SlTicks other = sl_range_length((*(const SlLaunch *const *)b)->work);
  return (one < other) - (one > other);
}

static void add_work(SlInspection *inspection, const SlTrace *trace, const SlProcess *process,
                     GPtrArray *launches) {
  sl_inspection_add_section(inspection, _("Launched on the GPU"), NULL);
  g_ptr_array_sort(launches, compare_longest_first);
  SlTicks total = 0;
  for (guint i = 0; i < launches->len; i++) {
    const SlLaunch *launch = launches->pdata[i];
    total += sl_range_length(launch->work);
    if (i >= MOST_LAUNCHES)
      continue;
    SlPlace work = sl_launch_work_place(trace, process, launch);
    sl_inspection_add_time(inspection, sl_definitions_region(trace->definitions, launch->work_region)->name,
                           trace, sl_range_length(launch->work), &work);
  }
  g_autofree char *count = sl_format_count(launches->len);
  g_autofree char *title = g_strdup_printf(_("All %s"), count);
  if (launches->len > 1)
    sl_inspection_add_time(inspection, title, trace, total, NULL);
}

void sl_inspection_add_launches(SlInspection *inspection, const SlTrace *trace, const SlPlace *call) {
  const SlThread *thread = &trace->threads[call->thread];
  g_autoptr(GPtrArray) launches = sl_launches_at(trace, call);
  if (launches->len > 0 && thread->kind == SL_THREAD_GPU_STREAM)
    add_launcher(inspection, trace, thread->process, launches->pdata[0]);
  else if (launches->len > 0)
    add_work(inspection, trace, thread->process, launches);
}

#include "views/inspection/facts.h"

#include "analysis/profile/calls.h"
#include "analysis/profile/longest-call.h"
#include "analysis/profile/profile.h"
#include "analysis/samples/samples.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/caption.h"
#include "views/inspection/variable.h"
#include "views/profile/profile.h"
#include "views/waits/wording.h"

enum { MOST_FRAMES = 32 };

static guint32 find_next_function(const SlTrace *trace, const SlRegion *region) {
  guint32 line = 0;
  for (guint32 id = 0; id < trace->definitions->regions->len; id++) {
    const SlRegion *other = sl_definitions_region(trace->definitions, id);
    if (other->first_line > region->first_line && (line == 0 || other->first_line < line) &&
        other->activity == SL_ACTIVITY_USER && !g_str_has_prefix(other->name, "!$") &&
        g_strcmp0(other->file, region->file) == 0)
      line = other->first_line;
  }
  return line;
}

/* `callee` may be NULL. */
static void offer_source(SlInspection *inspection, const SlTrace *trace, const SlRegion *region,
                         const SlRegion *callee) {
  if (inspection->file || !region->file || region->first_line == 0)
    return;
  inspection->file = g_strdup(region->file);
  inspection->function = g_strdup(region->name);
  inspection->callee = callee ? g_strdup(callee->name) : NULL;
  inspection->next_line = callee ? find_next_function(trace, region) : 0;
  inspection->first_line = region->first_line;
  inspection->last_line = MAX(region->first_line, region->last_line);
}

/* With a call, each frame leads to the call that is open there; otherwise to its call path. */
static void add_stack(SlInspection *inspection, const SlTrace *trace, guint32 path, const SlFoundCall *call) {
  if (path != SL_ROOT_PATH)
    sl_inspection_add_section(inspection, _("Stack"), NULL);
  const SlRegion *callee = NULL;
  for (guint shown = 0; path != SL_ROOT_PATH; path = trace->paths[path].parent, shown++) {
    const SlRegion *region = sl_trace_path_region(trace, path);
    offer_source(inspection, trace, region, callee);
    callee = region;
    SlPlace place = sl_place_of_path(trace, path);
    if (shown == MOST_FRAMES) {
      sl_inspection_add_fact(inspection, _("More callers"), sl_format_count(trace->paths[path].depth), NULL);
    } else if (shown < MOST_FRAMES && call) {
      place = sl_found_call_place(trace, call, path);
      sl_inspection_add_time(inspection, region->name, trace, sl_range_length(place.range), &place);
    } else if (shown < MOST_FRAMES) {
      sl_inspection_add_fact(inspection, region->name, g_strdup(""), &place);
    }
  }
}

static void add_range(SlInspection *inspection, const SlTrace *trace, SlRange range) {
  enum { DIGITS_OF_LENGTH = 1000 };
  double resolution =
      MAX(sl_trace_seconds(trace, sl_range_length(range)) / DIGITS_OF_LENGTH, sl_trace_seconds(trace, 1));
  sl_inspection_add_time(inspection, _("Duration"), trace, sl_range_length(range), NULL);
  sl_inspection_add_fact(inspection, _("Start"),
                         sl_format_moment(sl_trace_moment(trace, range.from), resolution), NULL);
  sl_inspection_add_fact(inspection, _("End"), sl_format_moment(sl_trace_moment(trace, range.to), resolution),
                         NULL);
}

static gboolean inspect_call(SlInspection *inspection, const SlRequest *request, const SlFoundCall *call,
                             GError **error) {
  const SlTrace *trace = request->trace;
  SlPlace place = sl_found_call_place(trace, call, call->path);
  inspection->title = g_strdup(sl_trace_path_region(trace, call->path)->name);
  add_range(inspection, trace, place.range);
  g_autofree SlPathTotal *totals = g_new0(SlPathTotal, trace->n_paths);
  sl_lane_add_profile(call->lane, place.range, totals);
  if (totals[call->path].ticks < sl_range_length(place.range))
    sl_inspection_add_time(inspection, _("Exclusive"), trace, totals[call->path].ticks, NULL);
  if (!sl_inspection_add_partners(inspection, request, &place, error))
    return FALSE;
  sl_inspection_add_launches(inspection, trace, &place);
  sl_inspection_add_arguments(inspection, trace, &place);
  add_stack(inspection, trace, call->path, call);
  return TRUE;
}

/* Time that is no single call: idleness, a step of a counter, an iteration without a region. */
static gboolean inspect_stretch(SlInspection *inspection, const SlRequest *request, GError **error) {
  SlPlace place = request->focus;
  inspection->title = g_strdup(_("Stretch of time"));
  add_range(inspection, request->trace, place.range);
  place.path = SL_ROOT_PATH;
  return place.thread == SL_NONE || sl_inspection_add_partners(inspection, request, &place, error);
}

static gboolean add_longest_call(SlInspection *inspection, const SlRequest *request, GError **error) {
  SlPlace call;
  if (!sl_find_longest_call(request->trace, request->filter, &request->focus, &call, request->job, error))
    return FALSE;
  if (call.thread != SL_NONE)
    sl_inspection_add_time(inspection, _("Longest call"), request->trace, sl_range_length(call.range), &call);
  return TRUE;
}

static gboolean inspect_totals(SlInspection *inspection, const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  guint32 path = request->focus.path;
  gboolean is_path = path != SL_NONE && path != SL_ROOT_PATH;
  guint32 region = is_path ? trace->paths[path].region : request->focus.region;
  g_autoptr(SlProfile) profile = sl_profile_new(
      trace, request->filter, is_path ? SL_PROFILE_BY_PATH : SL_PROFILE_BY_REGION, request->job, error);
  if (!profile)
    return FALSE;
  const SlProfileRow *row = &profile->rows[is_path ? path : region];
  inspection->title = g_strdup(sl_definitions_region(trace->definitions, region)->name);
  inspection->subtitle = sl_scope_of(trace, request->filter, "\n");
  sl_inspection_add_time(inspection, _("Inclusive"), trace, row->inclusive, NULL);
  sl_inspection_add_time(inspection, _("Exclusive"), trace, row->exclusive, NULL);
  if (!sl_trace_is_sampled(trace))
    sl_inspection_add_fact(inspection, _("Visits"), sl_format_count((gint64)row->visits), NULL);
  if (!sl_trace_is_sampled(trace) && !add_longest_call(inspection, request, error))
    return FALSE;
  offer_source(inspection, trace, sl_definitions_region(trace->definitions, region), NULL);
  add_stack(inspection, trace, is_path ? path : SL_ROOT_PATH, NULL);
  return TRUE;
}

/* A row of one process or thread is about that alone. */
static gboolean inspect_own(SlInspection *inspection, const SlRequest *request,
                            gboolean (*inspect)(SlInspection *, const SlRequest *, GError **),
                            GError **error) {
  const SlPlace *focus = &request->focus;
  g_autoptr(SlFilter) filter = sl_filter_copy(request->filter);
  for (guint32 i = 0; i < request->trace->n_threads; i++) {
    const SlThread *thread = &request->trace->threads[i];
    if ((focus->thread != SL_NONE && i != focus->thread) ||
        (focus->process != SL_NONE && thread->process->index != focus->process))
      sl_filter_exclude_thread(filter, thread);
  }
  SlRequest narrowed = *request;
  narrowed.filter = filter;
  return inspect(inspection, &narrowed, error);
}

static void inspect_location(SlInspection *inspection, const SlTrace *trace, const SlProcess *process,
                             const SlThread *thread) {
  inspection->title = thread ? sl_thread_label(thread) : sl_process_label(process);
  sl_inspection_add_fact(inspection, _("Process"), g_strdup_printf("%u", process->number), NULL);
  if (thread)
    sl_inspection_add_fact(inspection, thread->kind == SL_THREAD_GPU_STREAM ? _("Stream") : _("Thread"),
                           sl_thread_own_label(thread), NULL);
  if (process->node != SL_NONE)
    sl_inspection_add_fact(inspection, _("Node"), g_strdup(sl_trace_node_name(trace, process->node)), NULL);
  if (thread)
    add_range(inspection, trace, thread->span);
}

SlInspection *sl_inspect(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  const SlPlace *focus = &request->focus;
  const SlThread *thread = focus->thread == SL_NONE ? NULL : &trace->threads[focus->thread];
  const SlProcess *process = focus->process == SL_NONE ? NULL : &trace->processes[focus->process];
  g_autoptr(SlInspection) inspection = sl_inspection_new();
  gboolean is_done = TRUE;
  SlFoundCall call;
  if (focus->range.from != SL_NO_TIME) {
    inspection->subtitle = thread ? sl_thread_label(thread) : process ? sl_process_label(process) : NULL;
    is_done = sl_find_call(trace, focus, &call) ? inspect_call(inspection, request, &call, error)
                                                : inspect_stretch(inspection, request, error);
  } else if (focus->region != SL_NONE || (focus->path != SL_NONE && focus->path != SL_ROOT_PATH)) {
    is_done = inspect_own(inspection, request, inspect_totals, error);
  } else if (thread || process) {
    inspect_location(inspection, trace, thread ? thread->process : process, thread);
    is_done = inspect_own(inspection, request, sl_inspection_add_time_spent, error);
  } else if (focus->variable && !trace->is_preview) {
    is_done = sl_inspect_variable(inspection, request, error);
  } else if (!trace->is_preview && trace->n_paths > 1) {
    inspection->title = g_strdup(_("At a glance"));
    inspection->subtitle = sl_scope_of(trace, request->filter, "\n");
    is_done = sl_inspection_add_time_spent(inspection, request, error);
  }
  return is_done ? g_steal_pointer(&inspection) : NULL;
}

#include "analysis/clustering/groups.h"
#include "analysis/clustering/labels.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/heat-map.h"
#include "views/charts/palette.h"
#include "views/view.h"
#include "views/waits/wording.h"

enum { BY_GROUP, BY_PROCESS, MOST_RANGES = 6, MOST_REGIONS = 8 };

static const SlChoice by_choices[] = {
    [BY_GROUP] = {"group", N_("Group")}, [BY_PROCESS] = {"process", N_("Process")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What a row stands for"), SL_OPTION_CHOICE, by_choices},
    {"groups", N_("Groups"), N_("The most groups; automatic by default"), SL_OPTION_INTEGER, NULL, 1,
     SL_MOST_CLUSTERS},
    {NULL},
};

static SlProcessGroups *find_groups(const SlRequest *request, GError **error) {
  if (!sl_require_timed_calls(request->trace, error))
    return NULL;
  return sl_process_groups_new(request->trace, request->filter,
                               (guint32)sl_options_get_integer(request->options, "groups", 0), request->job,
                               error);
}

/* "0-3,8", as --processes takes it; cut short after a few ranges. */
static char *list_members(const SlTrace *trace, const SlProcessGroups *groups, guint32 id) {
  GString *text = g_string_new(NULL);
  for (guint32 first = 0, n_ranges = 0; first < trace->n_processes; first++) {
    if (groups->group_of_process[first] != id)
      continue;
    if (n_ranges++ == MOST_RANGES)
      return g_string_free(g_string_append(text, ",…"), FALSE);
    guint32 last = first;
    while (last + 1 < trace->n_processes && groups->group_of_process[last + 1] == id &&
           trace->processes[last + 1].number == trace->processes[last].number + 1)
      last++;
    g_string_append_printf(text, "%s%u", text->len ? "," : "", trace->processes[first].number);
    if (last > first)
      g_string_append_printf(text, "-%u", trace->processes[last].number);
    first = last;
  }
  return g_string_free(text, FALSE);
}

static SlTable *tabulate_processes(const SlTrace *trace, const SlProcessGroups *groups) {
  static const SlColumn columns[] = {{"process", N_("Process"), SL_COLUMN_ID},
                                     {"group", N_("Group"), SL_COLUMN_ID},
                                     {"name", N_("Name"), SL_COLUMN_TEXT}};
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint32 process = 0; process < trace->n_processes; process++) {
    guint32 id = groups->group_of_process[process];
    SlPlace place = sl_place_of_process(process);
    if (id == SL_NONE)
      continue;
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, trace->processes[process].number);
    sl_table_put_integer(table, id);
    sl_table_put_text(table, groups->groups[id].name);
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"group", N_("Group"), SL_COLUMN_ID},
      {"name", N_("Name"), SL_COLUMN_TEXT},
      {"processes", N_("Processes"), SL_COLUMN_COUNT},
      {"members", N_("Members"), SL_COLUMN_TEXT},
      {"typical_process", N_("Typical"), SL_COLUMN_ID},
      {"useful_s", N_("Mean useful time"), SL_COLUMN_SECONDS},
      {"useful_share", N_("Useful"), SL_COLUMN_FRACTION},
      {"spread", N_("Spread"), SL_COLUMN_FRACTION},
  };
  const SlTrace *trace = request->trace;
  g_autoptr(SlProcessGroups) groups = find_groups(request, error);
  if (!groups)
    return NULL;
  if (sl_options_get_choice(request->options, "by", by_choices) == BY_PROCESS)
    return tabulate_processes(trace, groups);
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint32 id = 0; id < groups->n_groups; id++) {
    const SlProcessGroup *group = &groups->groups[id];
    SlPlace place = sl_place_of_process(group->typical_process);
    g_autofree char *members = list_members(trace, groups, id);
    sl_table_add_row(table, &place);
    sl_table_put_integer(table, id);
    sl_table_put_text(table, group->name);
    sl_table_put_integer(table, group->n_processes);
    sl_table_put_text(table, members);
    sl_table_put_integer(table, trace->processes[group->typical_process].number);
    sl_table_put_real(table, sl_trace_seconds(trace, group->useful) / group->n_processes);
    sl_table_put_real(table, (double)group->useful / (double)group->ticks);
    sl_table_put_real(table, group->spread);
  }
  sl_table_add_note(table, _("MPI_Init and MPI_Finalize are left out."));
  return table;
}

/* For each path, its place among the regions that take most of some group's time. */
static guint32 *rank_regions(const SlTrace *trace, const SlProcessGroups *groups) {
  g_autofree double *weights = g_new0(double, trace->n_paths);
  for (guint32 id = 0; id < groups->n_groups; id++) {
    SlSparseProfile times = sl_profile_list_get(&groups->profiles, id);
    for (guint32 i = 0; i < times.count; i++)
      weights[times.entries[i].path] += (double)times.entries[i].ticks / groups->groups[id].n_processes;
  }
  return sl_number_by_weight(weights, trace->n_paths);
}

static void add_bar(SlBars *bars, SlLegend *legend, const SlScene *scene, const SlTrace *trace,
                    const SlProcessGroups *groups, guint32 id, const guint32 *ranks) {
  const SlProcessGroup *group = &groups->groups[id];
  SlPathTime parts[MOST_REGIONS + 1] = {0};
  SlSparseProfile times = sl_profile_list_get(&groups->profiles, id);
  for (guint32 i = 0; i < times.count; i++) {
    SlPathTime *part = &parts[MIN(ranks[times.entries[i].path], MOST_REGIONS)];
    *part = (SlPathTime){times.entries[i].path, 0, part->ticks + times.entries[i].ticks};
  }
  g_autofree char *label = g_strdup_printf("%u: %s", id, group->name),
                  *count = sl_format_count(group->n_processes);
  g_autofree char *caption =
      g_strdup_printf(ngettext("%s process", "%s processes", group->n_processes), count);
  SlPlace place = sl_place_of_process(group->typical_process);
  sl_bars_add_row(bars, label, &place, NULL);
  sl_bars_set_caption(bars, caption);
  for (guint i = 0; i <= MOST_REGIONS; i++) {
    if (parts[i].ticks == 0)
      continue;
    const char *name = i < MOST_REGIONS ? sl_path_short_name(trace, parts[i].path) : _("Other");
    SlColour colour = i == MOST_REGIONS               ? sl_palette_muted(scene)
                      : parts[i].path == SL_ROOT_PATH ? sl_palette_activity(scene, SL_ACTIVITY_USER)
                                                      : sl_palette_path(scene, trace, parts[i].path);
    sl_bars_add_part(bars, name, sl_trace_seconds(trace, parts[i].ticks) / group->n_processes, colour, FALSE);
    sl_legend_add(legend, name, colour, SL_SWATCH_BOX);
  }
}

/* A row for each group, with a mark for each of its members. A lone member shows among thousands. */
static void draw_membership(const SlTrace *trace, const SlProcessGroups *groups, SlScene *scene,
                            SlRect area) {
  SlAxis x = {_("Process"), SL_UNIT_INDEX, trace->processes[0].number - 0.5,
              trace->processes[trace->n_processes - 1].number + 0.5};
  guint columns = (guint)CLAMP(area.width / 2, 1, x.maximum - x.minimum);
  g_autofree SlColour *cells = g_new0(SlColour, (gsize)columns * groups->n_groups);
  for (guint32 process = 0; process < trace->n_processes; process++)
    if (groups->group_of_process[process] != SL_NONE)
      cells[groups->group_of_process[process] * columns +
            (guint)(sl_axis_fraction(&x, trace->processes[process].number) * columns)] =
          sl_scene_theme(scene)->dim_text;
  sl_heat_map_draw(&(SlHeatMap){columns, groups->n_groups, x, {_("Group")}, .colours = cells}, scene, area);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlProcessGroups) groups = find_groups(request, error);
  if (!groups)
    return FALSE;
  g_autofree guint32 *ranks = rank_regions(request->trace, groups);
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(SlBars) bars =
      sl_bars_new(_("Exclusive time of a mean member, over its threads"), SL_UNIT_SECONDS);
  for (guint32 id = 0; id < groups->n_groups; id++)
    add_bar(bars, legend, scene, request->trace, groups, id, ranks);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Groups of alike processes"), caption, legend);
  double em = sl_scene_em(scene), height = (5 + 1.6 * groups->n_groups) * em;
  gboolean is_low = area.height < 20 * em;
  SlRect members = is_low ? sl_rect_cut_left(&area, 0.3 * area.width)
                          : sl_rect_cut_top(&area, MIN(height, 0.42 * area.height));
  draw_membership(request->trace, groups, scene, sl_rect_cut_top(&members, MIN(height, members.height)));
  (is_low ? sl_rect_cut_left : sl_rect_cut_top)(&area, em);
  sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_groups_view = {
    .name = "groups",
    .title = N_("Process groups"),
    .summary = N_("Group the processes that spend their time alike"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

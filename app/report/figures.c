#include "app/report/figures.h"

#include "app/report/recipe-figure.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/catalog.h"
#include "views/efficiency/efficiency-view.h"
#include "views/findings/findings.h"
#include "views/profile/profile.h"
#include "views/report/report.h"
#include "views/timeline/timeline.h"
#include "views/waits/wording.h"

enum { CHART_HEIGHT = 340, TIMELINE_FRAME = 110, ROW_HEIGHT = 17, MOST_ROWS = 16 };
enum { MOST_REGIONS = 15, FLAME_FRAME = 70, FLAME_LEVEL = 24 };

const char *sl_report_font(const SlReportSource *source) {
  return sl_options_get(sl_project_settings(source->project, SL_SCOPE_FIGURE), "font");
}

static SlScene *new_scene(const SlReportSource *source, double height) {
  const char *colours =
      sl_options_get(sl_project_settings(source->project, sl_timeline_view.name), "region-colour");
  return sl_scene_new(&(SlSceneSettings){SL_REPORT_WIDTH, height, .title = "", .region_colours = colours,
                                         .font = sl_report_font(source)});
}

static void add_outcome(GArray *report, const SlScene *scene, const char *caption, const GError *error) {
  if (!error)
    sl_report_add_figure(report, scene, caption);
  sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, error ? error->message : caption);
}

static void add_view(GArray *report, const SlView *view, const SlRequest *request, SlScene *scene,
                     const char *caption) {
  g_autoptr(GError) error = NULL;
  view->draw(request, scene, &error);
  add_outcome(report, scene, caption, error);
}

void sl_report_add_timeline(GArray *report, const SlReportSource *source, const SlPlace *place,
                            const char *caption) {
  const SlTrace *trace = source->diagnosis->trace;
  g_autoptr(SlFilter) filter = place ? sl_filter_new(trace) : sl_filter_ref(source->diagnosis->scope.filter);
  if (place)
    sl_filter_limit_range(filter, sl_surroundings(trace, place->range));
  g_autoptr(SlScene) scene =
      new_scene(source, TIMELINE_FRAME + ROW_HEIGHT * CLAMP(trace->n_threads, 3, MOST_ROWS));
  add_view(report, &sl_timeline_view,
           &(SlRequest){trace, filter, NULL, place ? *place : SL_NOWHERE, .job = source->job}, scene,
           caption);
}

void sl_report_add_efficiency(GArray *report, const SlReportSource *source) {
  const SlTrace *trace = source->diagnosis->trace;
  g_autoptr(GError) error = NULL;
  g_autofree SlEfficiency *efficiency =
      sl_summary_efficiency(trace, source->diagnosis->scope.filter, source->job, &error);
  if (!efficiency) {
    add_outcome(report, NULL, NULL, error);
    return;
  }
  g_autoptr(SlScene) draft = new_scene(source, 0),
                     scene = new_scene(source, sl_efficiency_tree_height(draft, efficiency));
  sl_efficiency_draw_tree(trace, efficiency, scene, sl_scene_bounds(scene));
  add_outcome(report, scene,
              _("Each factor is the product of those below it. From 80 % on, a factor counts as good."),
              NULL);
}

static void add_flame_graph(GArray *report, const SlReportSource *source, const SlRequest *request) {
  guint32 depth = 0;
  for (guint32 path = 0; path < request->trace->n_paths; path++)
    depth = MAX(depth, request->trace->paths[path].depth);
  if (depth < 2)
    return;
  g_autoptr(SlScene) scene = new_scene(source, FLAME_FRAME + FLAME_LEVEL * CLAMP(depth, 7, MOST_ROWS));
  add_view(report, sl_view_find("profile"), request, scene,
           _("The call tree. Each call is as wide as its time, with what it calls below it."));
}

void sl_report_add_profile(GArray *report, const SlReportSource *source) {
  SlRequest request = {source->diagnosis->trace, source->diagnosis->scope.filter, NULL, SL_NOWHERE,
                       .job = source->job};
  g_autoptr(GError) error = NULL;
  g_autoptr(SlTable) table = sl_profile_table(&request, SL_BY_REGION, &error);
  if (!table) {
    add_outcome(report, NULL, NULL, error);
    return;
  }
  g_autofree char *count = sl_format_count(sl_table_n_rows(table));
  g_autofree char *caption =
      sl_table_n_rows(table) > MOST_REGIONS
          ? g_strdup_printf(
                _("The %d regions with the most exclusive time, of %s. Times are summed over threads."),
                MOST_REGIONS, count)
          : g_strdup(_("The regions, by exclusive time. Times are summed over threads."));
  static const char *const columns[] = {"region", "exclusive_s", "share", "inclusive_s",
                                        "visits", "imbalance",   NULL};
  sl_report_add_table(report, table, columns, MOST_REGIONS, caption);
  sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, caption);
  for (const char *const *note = sl_table_notes(table); *note; note++)
    sl_report_add(report, SL_REPORT_SMALL_PRINT, NULL, *note);
  add_flame_graph(report, source, &request);
}

void sl_report_add_evidence(GArray *report, const SlReportSource *source, const SlFinding *finding) {
  const SlTrace *trace = source->diagnosis->trace;
  const SlView *view = finding->rule->view ? sl_view_find(finding->rule->view) : NULL;
  gboolean has_chart = view && view->draw && !view->compares_runs;
  if (finding->place.range.from != SL_NO_TIME && (finding->place.thread != SL_NONE || !has_chart)) {
    g_autofree char *thread =
        finding->place.thread != SL_NONE ? sl_thread_label(&trace->threads[finding->place.thread]) : NULL;
    g_autofree char *caption =
        thread ? g_strdup_printf(_("Where it is worst, on %s."), thread) : g_strdup(_("Where it is worst."));
    sl_report_add_timeline(report, source, &finding->place, caption);
  } else if (has_chart) {
    g_autoptr(SlScene) scene = new_scene(source, CHART_HEIGHT);
    add_view(report, view,
             &(SlRequest){trace, source->diagnosis->scope.filter, NULL, finding->place, .job = source->job},
             scene, _(view->title));
  }
}

void sl_report_add_recipe(GArray *report, const SlReportSource *source, const SlRecipe *recipe) {
  g_autoptr(GError) error = NULL;
  const SlView *view = sl_recipe_view(recipe, &error);
  g_autoptr(SlOptions) options = sl_options_new();
  sl_options_set(options, "font", sl_report_font(source));
  sl_options_merge(options, recipe->options);
  g_autoptr(SlScene) scene = view ? sl_recipe_draw(view, options, source->runs, source->job, &error) : NULL;
  if (scene)
    sl_report_add_figure(report, scene, recipe->name);
  else
    add_outcome(report, NULL, NULL, error);
}

#include "app/report/figures.h"

#include "app/report/recipe-figure.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/efficiency/efficiency-view.h"
#include "views/findings/findings.h"
#include "views/report/report.h"
#include "views/timeline/timeline.h"
#include "views/waits/wording.h"

enum { CHART_HEIGHT = 340, TIMELINE_FRAME = 110, ROW_HEIGHT = 17, MOST_ROWS = 16 };

static SlScene *new_scene(const SlReportSource *source, double height) {
  const char *colours =
      sl_options_get(sl_project_settings(source->project, sl_timeline_view.name), "region-colour");
  return sl_scene_new(&(SlSceneSettings){SL_REPORT_WIDTH, height, .title = "", .region_colours = colours});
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
  g_autoptr(SlScene) scene =
      view ? sl_recipe_draw(view, recipe->options, source->runs, source->job, &error) : NULL;
  if (scene)
    sl_report_add_figure(report, scene, recipe->name);
  else
    add_outcome(report, NULL, NULL, error);
}

#include "app/window/exporting/recipes.h"

#include "app/opening/opening.h"
#include "app/window/controls/iteration-limit.h"
#include "app/window/header/adjust-popover.h"
#include "app/window/workspace/page-book.h"
#include "app/window/workspace/pages.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/figure-options.h"
#include "views/filter-options.h"

static const SlPaneSpec timeline = {"timeline", .ignores = SL_ASPECT_RANGE};

static const SlPaneSpec *find_spec(const char *view) {
  return g_str_equal(view, timeline.view) ? &timeline : sl_pages_find(view, NULL);
}

static void limit_to_visible(SlFilter *filter, SlSelection *selection, const char *view) {
  if (find_spec(view) == &timeline)
    sl_filter_limit_range(filter, sl_selection_visible(selection));
}

SlViewTask *sl_export_task(SlSelection *selection, const char *view) {
  SlViewTask *task = sl_pane_spec_task(find_spec(view), selection);
  limit_to_visible(task->filter, selection, view);
  return task;
}

SlOptions *sl_export_looks(SlSelection *selection) {
  SlOptions *looks = sl_options_copy(sl_selection_options(selection, SL_SCOPE_FIGURE));
  sl_options_set(looks, "region-colour", sl_selection_region_colours(selection));
  return looks;
}

static gboolean has_option(const SlOptionSpec *specs, const char *name) {
  for (; specs && specs->name; specs++)
    if (g_str_equal(specs->name, name))
      return TRUE;
  return FALSE;
}

/* A recipe has no focus, so what the view takes from there goes into the option of that name. */
static void name_picked(SlOptions *options, const SlView *view, const char *name, const char *value) {
  if (has_option(view->options, name) && !sl_options_get(options, name))
    sl_options_set(options, name, value);
}

SlOptions *sl_recipe_capture(SlSelection *selection, const char *view, GError **error) {
  g_autoptr(SlViewTask) task = sl_export_task(selection, view);
  SlAspect limits = SL_ASPECT_FILTER & ~find_spec(view)->ignores;
  g_autoptr(SlFilter) filter = sl_selection_make_filter(selection, limits & ~SL_ASPECT_WINDOWS);
  limit_to_visible(filter, selection, view);
  g_autoptr(SlOptions) options = sl_export_looks(selection);
  sl_options_merge(options, sl_selection_options(selection, SL_SCOPE_DERIVE));
  sl_options_merge(options, task->options);
  g_autoptr(SlOptions) iterations = sl_iteration_limit_capture(selection);
  if (limits & SL_ASPECT_WINDOWS)
    sl_options_merge(options, iterations);
  name_picked(options, task->view, "variable", task->focus.variable);
  if (find_spec(view)->follows & SL_ASPECT_FOCUS)
    name_picked(options, task->view, "region", sl_picked_region(selection));
  return sl_filter_to_options(task->trace, filter, options, error) ? g_steal_pointer(&options) : NULL;
}

static void apply_options(SlSelection *selection, const char *scope, const SlOptionSpec *specs,
                          const SlOptions *options) {
  g_autoptr(SlOptions) taken = sl_options_copy(sl_selection_options(selection, scope));
  for (; specs && specs->name; specs++)
    sl_options_set(taken, specs->name, sl_options_get(options, specs->name));
  sl_selection_set_options(selection, scope, taken);
}

static void apply_filter(SlSelection *selection, const SlFilter *filter, gboolean is_timeline) {
  const SlTrace *trace = sl_selection_trace(selection);
  SlRange range = sl_filter_range(filter);
  if (is_timeline)
    sl_selection_zoom_to(selection, range);
  else
    sl_selection_set_range(selection, sl_range_length(range) < sl_range_length(trace->span) ? &range : NULL);
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 i = 0; i < trace->n_threads; i++)
    if (sl_filter_has_thread(filter, &trace->threads[i]))
      g_array_append_val(threads, i);
  sl_selection_set_threads(selection, (const guint32 *)threads->data,
                           threads->len < trace->n_threads ? threads->len : 0);
}

static void apply_iteration_limit(SlSelection *selection, const SlOptions *options) {
  static const SlOptionSpec limit[] = {{"phase"}, {"cluster"}, {NULL}};
  static const SlOptionSpec loop[] = {{"loop"}, {"clusters"}, {NULL}};
  if (sl_options_get(options, "phase") || sl_options_get(options, "cluster")) {
    sl_selection_set_option(selection, "iterations", "region", NULL);
    apply_options(selection, "iterations", loop, options);
  }
  apply_options(selection, SL_SCOPE_LIMIT, limit, options);
}

gboolean sl_recipe_apply(const SlRecipe *recipe, SlSelection *selection, GError **error) {
  const SlPaneSpec *spec = find_spec(recipe->view);
  if (!spec || !sl_view_find(recipe->view)->draw)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no figure “%s”."), recipe->view);
  g_autoptr(SlFilter) filter = sl_filter_from_options(sl_selection_trace(selection), recipe->options, error);
  if (!filter)
    return FALSE;
  apply_filter(selection, filter, spec == &timeline);
  apply_options(selection, SL_SCOPE_FIGURE, sl_figure_options, recipe->options);
  apply_options(selection, SL_SCOPE_DERIVE, sl_derive_options, recipe->options);
  if (!(spec->ignores & SL_ASPECT_WINDOWS))
    apply_iteration_limit(selection, recipe->options);
  for (const SlOptionSpec *option = sl_view_find(spec->view)->options; option && option->name; option++)
    sl_pane_spec_set_option(spec, selection, option->name, sl_options_get(recipe->options, option->name));
  sl_selection_set_option(selection, timeline.view, "region-colour",
                          sl_options_get(recipe->options, "region-colour"));
  sl_show_view(selection, spec->view);
  return TRUE;
}

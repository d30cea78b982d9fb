#include "app/report/recipe-figure.h"

#include "app/opening/opening.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/figure-options.h"
#include "views/filter-options.h"

const SlView *sl_recipe_view(const SlRecipe *recipe, GError **error) {
  const SlView *view = sl_view_find(recipe->view);
  if (view && view->draw)
    return view;
  sl_fail(error, SL_ERROR_USAGE, _("There is no figure “%s”."), recipe->view);
  return NULL;
}

static GPtrArray *derive_runs(const GPtrArray *recorded, guint count, const SlOptions *options, SlJob *job,
                              GError **error) {
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  g_autoptr(SlOptions) unattached = sl_options_copy(options);
  sl_options_set(unattached, "attach", NULL);
  for (guint i = 0; i < count; i++) {
    SlTrace *run = sl_derive_trace(recorded->pdata[i], i == 0 ? options : unattached, job, error);
    if (!run)
      return NULL;
    g_ptr_array_add(runs, run);
  }
  return g_steal_pointer(&runs);
}

SlScene *sl_recipe_draw(const SlView *view, const SlOptions *options, const GPtrArray *runs, SlJob *job,
                        GError **error) {
  SlSceneSettings settings;
  if (!sl_options_validate(options, view->options, error) ||
      !sl_scene_settings_from_options(&settings, options, error))
    return NULL;
  g_autoptr(GPtrArray) derived = derive_runs(runs, view->compares_runs ? runs->len : 1, options, job, error);
  if (!derived)
    return NULL;
  g_autoptr(SlTrace) trace = g_ptr_array_steal_index(derived, 0);
  g_autoptr(SlFilter) filter = sl_filter_for_view(view, trace, options, job, error);
  SlRequest request = {trace, filter, options, SL_NOWHERE, view->compares_runs ? derived : NULL, job};
  g_autoptr(SlScene) scene = sl_scene_new(&settings);
  return filter && view->draw(&request, scene, error) ? g_steal_pointer(&scene) : NULL;
}

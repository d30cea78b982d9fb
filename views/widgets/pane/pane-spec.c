#include "views/widgets/pane/pane-spec.h"

#include "views/catalog.h"
#include "views/widgets/controls/option-bar.h"

static gboolean is_listed(const char *const *names, const char *name) {
  return names && g_strv_contains(names, name);
}

static const char *scope_of(const SlPaneSpec *spec, const char *option) {
  return is_listed(spec->shared_options, option) ? spec->shares_with : spec->view;
}

SlOptions *sl_pane_spec_options(const SlPaneSpec *spec, SlSelection *selection) {
  SlOptions *options = sl_options_copy(sl_selection_options(selection, spec->view));
  for (const char *const *name = spec->shared_options; name && *name; name++)
    sl_options_set(options, *name, sl_options_get(sl_selection_options(selection, spec->shares_with), *name));
  return options;
}

void sl_pane_spec_set_option(const SlPaneSpec *spec, SlSelection *selection, const char *name,
                             const char *value) {
  sl_selection_set_option(selection, scope_of(spec, name), name, value);
}

SlViewTask *sl_pane_spec_task(const SlPaneSpec *spec, SlSelection *selection) {
  g_autoptr(SlOptions) options = sl_pane_spec_options(spec, selection);
  return sl_view_task_new(sl_view_find(spec->view), selection, SL_ASPECT_FILTER & ~spec->ignores, options);
}

void sl_pane_spec_add_controls(const SlPaneSpec *spec, SlSelection *selection, GtkBox *toolbar) {
  if (spec->new_control)
    gtk_box_append(toolbar, spec->new_control(selection));
  SlOptionBar *bar = sl_option_bar_new();
  for (const SlOptionSpec *option = sl_view_find(spec->view)->options; option && option->name; option++)
    if (!is_listed(spec->uncontrolled_options, option->name))
      sl_option_bar_add(bar, selection, scope_of(spec, option->name), option);
  gtk_box_append(toolbar, GTK_WIDGET(bar));
}

#include "app/cli/view-commands.h"

#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/figure-options.h"
#include "views/paint/paint.h"

static gboolean print_view(const SlInvocation *invocation, GError **error) {
  g_auto(SlCliRequest) request = {0};
  if (!sl_cli_request_open(&request, invocation, invocation->operands, error))
    return FALSE;
  g_autoptr(SlTable) table = invocation->view->tabulate(&request, error);
  return table && sl_cli_print_table(table, invocation->options, error);
}

SlCommand sl_table_command(const SlView *view) {
  return (SlCommand){
      .name = view->name,
      .usage = view->compares_runs ? N_("RUN…") : N_("TRACE…"),
      .summary = view->summary,
      .least_operands = 1,
      .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_TABLE,
      .run = print_view,
  };
}

static gboolean export_view(const SlInvocation *invocation, GError **error) {
  const char *path = sl_options_get(invocation->options, "output");
  if (!path)
    return sl_fail(error, SL_ERROR_USAGE, _("Name the figure's file with -o."));
  SlFigureFormat format;
  SlSceneSettings settings;
  g_auto(SlCliRequest) request = {0};
  if (!sl_figure_format_of(path, &format, error) ||
      !sl_scene_settings_from_options(&settings, invocation->options, error) ||
      !sl_cli_request_open(&request, invocation, invocation->operands, error))
    return FALSE;
  g_autoptr(SlScene) scene = sl_scene_new(&settings);
  return invocation->view->draw(&request, scene, error) && sl_figure_save(scene, path, error);
}

SlCommand sl_export_command(const SlView *view) {
  static const SlOptionSpec options[] = {
      {"output", N_("File"), N_("Where to write the figure: a .svg, .pdf or .png file"), SL_OPTION_FILE},
      {NULL},
  };
  return (SlCommand){
      .name = "export",
      .usage = view->compares_runs ? N_("RUN… -o FILE") : N_("TRACE… -o FILE"),
      .summary = view->summary,
      .least_operands = 1,
      .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_FIGURE,
      .options = options,
      .run = export_view,
  };
}

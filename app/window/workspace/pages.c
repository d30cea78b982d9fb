#include "app/window/workspace/pages.h"

#include "app/window/controls/formula-button.h"
#include "app/window/controls/iteration-controls.h"
#include "app/window/controls/wait-controls.h"
#include "app/window/controls/whatif-panel.h"
#include "app/window/findings/findings.h"
#include "app/window/header/attach-button.h"
#include "core/i18n.h"
#include "views/findings/findings.h"
#include "views/widgets/controls/variable-list.h"
#include "views/widgets/pair/pair-view.h"

static const char *const source_folder[] = {"source-folder", NULL};

static const SlPaneSpec profile[] = {
    {"profile", SL_SHOW_TABLE},
    {"durations", SL_SHOW_FIGURE, .follows = SL_ASPECT_FOCUS},
    {"lines", SL_SHOW_TABLE, .shares_with = "inspector", .shared_options = source_folder,
     .new_control = sl_attach_button_new},
    {NULL},
};

static const char *const limit_option[] = {"limit", NULL};

static const SlPaneSpec waits[] = {
    {"waits", SL_SHOW_TABLE, .uncontrolled_options = limit_option, .new_control = sl_clock_switch_new},
    {NULL},
};

static const char *const why_option[] = {"why", NULL};
static const char *const edited_rules[] = {SL_PROJECT_RULES_OPTION, NULL};
static const char *const shown_finding[] = {"rule", "about", "row", SL_PROJECT_RULES_OPTION, NULL};

static const SlPaneSpec causes[] = {
    {"causes", SL_SHOW_TABLE, .shares_with = "timeline", .shared_options = why_option,
     .uncontrolled_options = why_option, .new_control = sl_clock_switch_new},
    {"critical-path", SL_SHOW_TABLE, .new_control = sl_critical_path_switch_new},
    {"evidence", SL_SHOW_TABLE, .shares_with = "rules", .shared_options = edited_rules,
     .uncontrolled_options = shown_finding, .new_control = sl_further_view_button_new},
    {NULL},
};

static const char *const change_options[] = {"scale", "balance", "drop-messages", "ideal-network", NULL};

static const SlPaneSpec efficiency[] = {
    {"efficiency", SL_SHOW_FIGURE},
    {"whatif", SL_SHOW_FIGURE, .uncontrolled_options = change_options, .new_side_panel = sl_whatif_panel_new},
    {NULL},
};

static const char *const chosen_loop[] = {"loop", "region", NULL};
static const char *const listed_loop[] = {"loop", NULL};
static const char *const chosen_clusters[] = {"loop", "clusters", NULL};

static const SlPaneSpec iterations[] = {
    {"iterations", SL_SHOW_FIGURE, .ignores = SL_ASPECT_WINDOWS, .uncontrolled_options = listed_loop,
     .new_control = sl_loop_chooser_new},
    {"loops", SL_SHOW_FIGURE, .ignores = SL_ASPECT_FILTER, .shares_with = "iterations",
     .shared_options = chosen_loop, .uncontrolled_options = listed_loop, .new_control = sl_loop_chooser_new},
    {"groups", SL_SHOW_FIGURE},
    {"bursts", SL_SHOW_FIGURE, .new_control = sl_burst_colours_switch_new},
    {"folding", SL_SHOW_FIGURE, .shares_with = "iterations", .shared_options = chosen_clusters,
     .uncontrolled_options = chosen_clusters},
    {NULL},
};

static const SlPaneSpec gpu[] = {
    {"gpu", SL_SHOW_FIGURE, .shares_with = "iterations", .shared_options = chosen_loop,
     .uncontrolled_options = listed_loop},
    {"gpu-idle", SL_SHOW_TABLE},
    {"kernels", SL_SHOW_TABLE},
    {"launches", SL_SHOW_FIGURE},
    {"gpu-memory", SL_SHOW_FIGURE},
    {NULL},
};

static const char *const chosen_elsewhere[] = {"variable", "region", NULL};

static const SlPaneSpec variables[] = {
    {"variables", SL_SHOW_FIGURE, .new_control = sl_attach_button_new},
    {"variable", SL_SHOW_FIGURE, .follows = SL_ASPECT_VARIABLE, .shares_with = "iterations",
     .shared_options = chosen_loop, .uncontrolled_options = chosen_elsewhere,
     .new_side_panel = sl_variable_list_new},
    {"accesses", SL_SHOW_FIGURE, .follows = SL_ASPECT_VARIABLE, .shares_with = "iterations",
     .shared_options = chosen_loop, .uncontrolled_options = chosen_elsewhere,
     .new_side_panel = sl_variable_list_new},
    {"heap", SL_SHOW_FIGURE},
    {"annotate", SL_SHOW_FIGURE, .shares_with = "inspector", .shared_options = source_folder},
    {NULL},
};

static const SlPaneSpec communication[] = {
    {"communication", SL_SHOW_FIGURE},
    {"io", SL_SHOW_TABLE},
    {NULL},
};

static const SlPaneSpec counters[] = {
    {"counters", SL_SHOW_TABLE, .new_control = sl_formula_button_new},
    {"cpi", SL_SHOW_FIGURE, .shares_with = "iterations", .shared_options = listed_loop,
     .uncontrolled_options = listed_loop},
    {"roofline", SL_SHOW_FIGURE, .shares_with = "iterations", .shared_options = listed_loop,
     .uncontrolled_options = listed_loop},
    {"energy", SL_SHOW_FIGURE, .shares_with = "iterations", .shared_options = listed_loop,
     .uncontrolled_options = listed_loop, .new_control = sl_attach_button_new},
    {"cores", SL_SHOW_FIGURE, .new_control = sl_attach_button_new},
    {NULL},
};

static const SlPaneSpec runs[] = {
    {"compare", SL_SHOW_FIGURE, .ignores = SL_ASPECT_FILTER},
    {"timelines", SL_SHOW_FIGURE, .ignores = SL_ASPECT_FILTER, .own_figure = &sl_pair_figure},
    {"scaling", SL_SHOW_FIGURE, .ignores = SL_ASPECT_FILTER},
    {NULL},
};

static const char *const typed_query[] = {"sql", NULL};

static const SlPaneSpec query[] = {
    {"query", SL_SHOW_TABLE, .uncontrolled_options = typed_query, .new_side_panel = sl_query_panel_new},
    {"rules", SL_SHOW_TABLE, .uncontrolled_options = edited_rules, .new_control = sl_edit_rules_button_new},
    {"search", SL_SHOW_TABLE},
    {NULL},
};

const SlPage sl_pages[] = {
    {"summary", N_("Summary"), (const SlPaneSpec[]){{NULL}}, sl_summary_page_new},
    {"profile", N_("Profile"), profile},
    {"waits", N_("Waits"), waits},
    {"causes", N_("Causes"), causes},
    {"efficiency", N_("Efficiency"), efficiency},
    {"iterations", N_("Iterations"), iterations},
    {"gpu", N_("GPU"), gpu},
    {"variables", N_("Variables"), variables},
    {"communication", N_("Communication"), communication},
    {"counters", N_("Counters"), counters},
    {"runs", N_("Compare"), runs},
    {"query", N_("Query"), query},
    {NULL},
};

const SlPaneSpec *sl_pages_find(const char *view, const SlPage **page) {
  for (const SlPage *candidate = sl_pages; candidate->name; candidate++)
    for (const SlPaneSpec *pane = candidate->panes; pane->view; pane++)
      if (g_str_equal(pane->view, view)) {
        if (page)
          *page = candidate;
        return pane;
      }
  return NULL;
}

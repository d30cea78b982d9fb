#include "views/catalog.h"

extern const SlView sl_timeline_view;
extern const SlView sl_profile_view;
extern const SlView sl_waits_view;
extern const SlView sl_iterations_view;
extern const SlView sl_loops_view;
extern const SlView sl_groups_view;
extern const SlView sl_bursts_view;
extern const SlView sl_folding_view;
extern const SlView sl_compare_view;
extern const SlView sl_timelines_view;
extern const SlView sl_scaling_view;
extern const SlView sl_variables_view;
extern const SlView sl_variable_view;
extern const SlView sl_accesses_view;
extern const SlView sl_heap_view;
extern const SlView sl_annotate_view;
extern const SlView sl_causes_view;
extern const SlView sl_critical_path_view;
extern const SlView sl_efficiency_view;
extern const SlView sl_whatif_view;
extern const SlView sl_durations_view;
extern const SlView sl_communication_view;
extern const SlView sl_io_view;
extern const SlView sl_lines_view;
extern const SlView sl_gpu_view;
extern const SlView sl_gpu_idle_view;
extern const SlView sl_kernels_view;
extern const SlView sl_launches_view;
extern const SlView sl_gpu_memory_view;
extern const SlView sl_counters_view;
extern const SlView sl_cpi_view;
extern const SlView sl_roofline_view;
extern const SlView sl_energy_view;
extern const SlView sl_cores_view;
extern const SlView sl_search_view;
extern const SlView sl_rules_view;
extern const SlView sl_evidence_view;
extern const SlView sl_query_view;

static const SlView *const views[] = {
    &sl_timeline_view,      &sl_profile_view,  &sl_waits_view,
    &sl_iterations_view,    &sl_loops_view,    &sl_groups_view,
    &sl_bursts_view,        &sl_folding_view,  &sl_compare_view,
    &sl_timelines_view,     &sl_scaling_view,  &sl_variables_view,
    &sl_variable_view,      &sl_accesses_view, &sl_heap_view,
    &sl_annotate_view,      &sl_causes_view,   &sl_critical_path_view,
    &sl_efficiency_view,    &sl_whatif_view,   &sl_durations_view,
    &sl_communication_view, &sl_lines_view,    &sl_io_view,
    &sl_counters_view,      &sl_cpi_view,      &sl_roofline_view,
    &sl_energy_view,        &sl_cores_view,    &sl_gpu_view,
    &sl_gpu_idle_view,      &sl_kernels_view,  &sl_launches_view,
    &sl_gpu_memory_view,    &sl_search_view,   &sl_rules_view,
    &sl_evidence_view,      &sl_query_view,    NULL,
};

const SlView *const *sl_views(void) {
  return views;
}

const SlView *sl_view_find(const char *name) {
  for (const SlView *const *view = views; *view; view++)
    if (g_str_equal((*view)->name, name))
      return *view;
  return NULL;
}

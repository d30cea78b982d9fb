#include "views/timeline/layer.h"

extern const SlTimelineLayer sl_cluster_layer;
extern const SlTimelineLayer sl_burst_layer;
extern const SlTimelineLayer sl_instant_layer;
extern const SlTimelineLayer sl_iteration_marks_layer;
extern const SlTimelineLayer sl_variable_layer;
extern const SlTimelineLayer sl_critical_path_layer;
extern const SlTimelineLayer sl_why_layer;
extern const SlTimelineLayer sl_launch_layer;

static const SlTimelineLayer *const layers[] = {
    &sl_iteration_marks_layer,
    &sl_instant_layer,
    &sl_cluster_layer,
    &sl_burst_layer,
    &sl_variable_layer,
    &sl_critical_path_layer,
    &sl_why_layer,
    &sl_launch_layer,
    NULL,
};

const SlTimelineLayer *const *sl_timeline_layers(void) {
  return layers;
}

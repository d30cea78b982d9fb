#include "store/trace/place.h"

SlPlace sl_thread_place(const SlTrace *trace, guint32 thread, guint32 path, SlRange range) {
  SlPlace place = sl_place_of_path(trace, path);
  place.range = range;
  place.process = trace->threads[thread].process->index;
  place.thread = thread;
  return place;
}

SlPlace sl_place_of_path(const SlTrace *trace, guint32 path) {
  SlPlace place = SL_NOWHERE;
  place.path = path;
  place.region = trace->paths[path].region;
  return place;
}

SlPlace sl_place_of_region(guint32 region) {
  SlPlace place = SL_NOWHERE;
  place.region = region;
  return place;
}

SlPlace sl_place_of_process(guint32 process) {
  SlPlace place = SL_NOWHERE;
  place.process = process;
  return place;
}

SlPlace sl_place_of_cluster(guint32 cluster) {
  SlPlace place = SL_NOWHERE;
  place.cluster = cluster;
  return place;
}

SlPlace sl_place_of_range(SlRange range) {
  SlPlace place = SL_NOWHERE;
  place.range = range;
  return place;
}

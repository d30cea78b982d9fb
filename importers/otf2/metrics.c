/* The definitions of counters: members, the classes that list them, and instances with their scopes. */
#include "importers/otf2/archive.h"

static SlCounterMode mode_of(int value, int timing) {
  if (value == OTF2_METRIC_VALUE_ABSOLUTE)
    return SL_COUNTER_ABSOLUTE;
  /* What is accumulated since the last value, or until the next, is no running total. */
  gboolean is_total = value == OTF2_METRIC_VALUE_ACCUMULATED && timing != OTF2_METRIC_TIMING_LAST &&
                      timing != OTF2_METRIC_TIMING_NEXT;
  return is_total ? SL_COUNTER_ACCUMULATED : SL_COUNTER_RELATIVE;
}

static OTF2_CallbackCode on_member(void *data, OTF2_MetricMemberRef self, OTF2_StringRef name,
                                   OTF2_StringRef description, OTF2_MetricType type, OTF2_MetricMode mode,
                                   OTF2_Type value_type, OTF2_Base base, int64_t exponent,
                                   OTF2_StringRef unit) {
  SlOtf2Archive *archive = data;
  int timing = mode & OTF2_METRIC_TIMING_MASK;
  SlCounter counter = {sl_otf2_string(archive, name), sl_otf2_string(archive, unit),
                       mode_of(mode & OTF2_METRIC_VALUE_MASK, timing), SL_COUNTER_AT_POINT};
  if (timing == OTF2_METRIC_TIMING_LAST || timing == OTF2_METRIC_TIMING_NEXT)
    counter.timing = timing == OTF2_METRIC_TIMING_LAST ? SL_COUNTER_SINCE_LAST : SL_COUNTER_UNTIL_NEXT;
  double scale = sl_otf2_power(base, exponent);
  sl_definitions_add_counter(archive->definitions, &counter);
  sl_otf2_define(archive->counter_ids, archive->counter_scales, self, &scale);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_metric_members(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback(callbacks, on_member);
}

static OTF2_CallbackCode on_class(void *data, OTF2_MetricRef self, uint8_t n_members,
                                  const OTF2_MetricMemberRef *members, OTF2_MetricOccurrence occurrence,
                                  OTF2_RecorderKind recorder) {
  SlOtf2Archive *archive = data;
  SlOtf2Metric metric = {archive->metric_members->len, n_members, {SL_NONE, SL_NONE}};
  sl_otf2_define(archive->metric_ids, archive->metrics, self, &metric);
  for (guint i = 0; i < n_members; i++) {
    guint32 counter = sl_id_map_get(archive->counter_ids, members[i]);
    g_array_append_val(archive->metric_members, counter);
  }
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_metric_classes(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetMetricClassCallback(callbacks, on_class);
}

static char *node_name(const SlOtf2Archive *archive, guint64 id) {
  const SlSystemNode *node = sl_otf2_find(archive->node_ids, archive->definitions->nodes, id);
  if (node && g_ascii_isdigit(*node->name) && *node->kind)
    return g_strconcat(node->kind, " ", node->name, NULL);
  return g_strdup(node ? node->name : "");
}

static char *scope_name(const SlOtf2Archive *archive, OTF2_MetricScope kind, guint64 id) {
  if (kind == OTF2_SCOPE_SYSTEM_TREE_NODE)
    return node_name(archive, id);
  if (kind == OTF2_SCOPE_LOCATION) {
    const SlOtf2Location *location = sl_otf2_find(archive->location_ids, archive->locations, id);
    return g_strdup(location ? location->name : "");
  }
  if (kind == OTF2_SCOPE_LOCATION_GROUP) {
    const SlOtf2LocationGroup *group =
        sl_otf2_find(archive->location_group_ids, archive->location_groups, id);
    return g_strdup(group ? group->name : "");
  }
  const SlOtf2Group *group = sl_otf2_find(archive->group_ids, archive->groups, id);
  return g_strdup(group ? group->name : "");
}

/* A string id. Where two scopes of one process have the same name, the later gets its id too. */
static guint32 name_source(SlOtf2Archive *archive, const SlOtf2Location *recorder, OTF2_MetricScope kind,
                           guint64 id) {
  g_autofree char *scope = scope_name(archive, kind, id);
  const char *meter = recorder->thread == SL_NONE ? recorder->name : "";
  g_autofree char *name = g_strconcat(meter, *meter && *scope ? ", " : "", scope, NULL);
  guint32 source = sl_definitions_add_string(archive->definitions, name);
  guint32 identity = (guint32)(id ^ id >> 32 ^ id >> 32 << 16) << 3 | (kind & 3);
  guint64 key = sl_id_pair(recorder->process, source);
  if (sl_id_map_get(archive->scopes_by_name, key) == SL_NONE)
    sl_id_map_set(archive->scopes_by_name, key, identity);
  if (sl_id_map_get(archive->scopes_by_name, key) == identity)
    return source;
  g_autofree char *numbered = g_strdup_printf("%s (%" G_GUINT64_FORMAT ")", name, id);
  return sl_definitions_add_string(archive->definitions, numbered);
}

static SlCounterScope scope_of(SlOtf2Archive *archive, const SlOtf2Location *recorder, OTF2_MetricScope kind,
                               guint64 id) {
  const SlOtf2Location *measured =
      kind == OTF2_SCOPE_LOCATION ? sl_otf2_find(archive->location_ids, archive->locations, id) : NULL;
  if (measured == recorder ||
      (kind == OTF2_SCOPE_LOCATION_GROUP && id == recorder->group && recorder->thread == SL_NONE))
    return (SlCounterScope){SL_NONE, SL_NONE};
  if (measured && measured->process == recorder->process && measured->thread != SL_NONE)
    return (SlCounterScope){measured->thread, SL_NONE};
  return (SlCounterScope){SL_NONE, name_source(archive, recorder, kind, id)};
}

static OTF2_CallbackCode on_instance(void *data, OTF2_MetricRef self, OTF2_MetricRef class_id,
                                     OTF2_LocationRef recorder_id, OTF2_MetricScope kind, uint64_t scope) {
  SlOtf2Archive *archive = data;
  const SlOtf2Metric *metric_class = sl_otf2_find(archive->metric_ids, archive->metrics, class_id);
  const SlOtf2Location *recorder = sl_otf2_find(archive->location_ids, archive->locations, recorder_id);
  if (metric_class) {
    SlOtf2Metric instance = *metric_class;
    if (recorder) {
      instance.process = recorder->process;
      instance.scope = scope_of(archive, recorder, kind, scope);
    }
    sl_otf2_define(archive->metric_ids, archive->metrics, self, &instance);
  }
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_metric_instances(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetMetricInstanceCallback(callbacks, on_instance);
}

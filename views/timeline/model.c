#include "views/timeline/model.h"

#include "analysis/counters/steps.h"
#include "analysis/timeline/search.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/timeline/row-words.h"

typedef gboolean (*Step)(SlTimelineModel *model, const SlRequest *request, GError **error);

static void clear_model(gpointer data) {
  SlTimelineModel *model = data;
  for (guint i = 0; i < model->layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(model->layers, SlPreparedLayer, i);
    if (prepared->layer->free)
      prepared->layer->free(prepared->data);
  }
  g_array_unref(model->layers);
  g_array_unref(model->counters);
  g_ptr_array_unref(model->notes);
  g_hash_table_unref(model->muted);
  g_hash_table_unref(model->only);
  g_clear_pointer(&model->rows, sl_rows_free);
  g_clear_pointer(&model->message_filter, sl_message_filter_free);
  g_free(model->counter_indices);
  g_free(model->contenders);
  g_free(model->longest_process);
  g_free(model->longest_track);
  sl_options_free(model->options);
  sl_filter_unref(model->filter);
  sl_trace_unref(model->trace);
}

SlTimelineModel *sl_timeline_model_ref(const SlTimelineModel *model) {
  return g_atomic_rc_box_acquire((SlTimelineModel *)model);
}

void sl_timeline_model_unref(SlTimelineModel *model) {
  g_atomic_rc_box_release_full(model, clear_model);
}

gboolean sl_timeline_model_is_muted(const SlTimelineModel *model, const char *key) {
  return g_hash_table_contains(model->muted, key) ||
         (g_hash_table_size(model->only) && !g_hash_table_contains(model->only, key));
}

/* Returns whether the model can go on without the step that gave `failure`, which it takes. */
static gboolean tolerate(SlTimelineModel *model, GError *failure, GError **error) {
  if (model->effort == SL_MODEL_STRICT || failure->domain != SL_ERROR) {
    g_propagate_error(error, failure);
    return FALSE;
  }
  g_ptr_array_add(model->notes, g_strdup(failure->message));
  g_error_free(failure);
  return TRUE;
}

static gboolean find_waits(SlTimelineModel *model, const SlRequest *request, GError **error) {
  gboolean may_analyse = model->effort != SL_MODEL_AT_ONCE;
  const SlTrace *trace = model->trace;
  if (!sl_options_get(model->options, "no-messages"))
    model->matching = may_analyse ? sl_matching_get(trace, request->job, NULL) : sl_matching_peek(trace);
  if (model->colouring == SL_COLOUR_BY_PATTERN || !sl_options_get(model->options, "no-waits"))
    model->waits = may_analyse ? sl_waits_get(trace, request->job, NULL) : sl_waits_peek(trace);
  return sl_job_continue(request->job, error);
}

static gboolean find_metric(SlTimelineModel *model, const SlRequest *request, GError **error) {
  const char *name = sl_options_get(model->options, "sort");
  return !name || (model->metric = sl_thread_metric_get(model->trace, name, request->job, error));
}

static gboolean add_counter(SlTimelineModel *model, guint32 counter, SlJob *job, GError **error) {
  if (model->counter_indices[counter])
    return TRUE;
  model->counter_indices[counter] = sl_counter_index_get(model->trace, counter, job, error);
  g_array_append_val(model->counters, counter);
  return model->counter_indices[counter] != NULL;
}

static gboolean find_counters(SlTimelineModel *model, const SlRequest *request, GError **error) {
  g_auto(GStrv) names = sl_timeline_counter_names(model->trace, model->options);
  for (GStrv name = names; *name; name++) {
    guint32 counter = sl_trace_find_counter(model->trace, *name);
    if (counter == SL_NONE)
      return sl_fail(error, SL_ERROR_USAGE, _("The trace has no counter named “%s”."), *name);
    if (!add_counter(model, counter, request->job, error))
      return FALSE;
  }
  return model->colouring != SL_COLOUR_BY_COUNTER || *names ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                 _("The trace has no counters. With Score-P, SCOREP_METRIC_PAPI records them."));
}

static gboolean prepare_layers(SlTimelineModel *model, const SlRequest *request, GError **error) {
  for (const SlTimelineLayer *const *layer = sl_timeline_layers(); *layer; layer++) {
    GError *failure = NULL;
    SlPreparedLayer prepared = {*layer, (*layer)->prepare(request, &failure)};
    if (prepared.data)
      g_array_append_val(model->layers, prepared);
    else if (failure && !tolerate(model, failure, error))
      return FALSE;
  }
  for (guint i = 0; i < model->layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(model->layers, SlPreparedLayer, i);
    if (prepared->layer->colour &&
        g_strcmp0(prepared->layer->colouring, sl_options_get(model->options, "colour")) == 0)
      model->colouring_layer = prepared;
  }
  return TRUE;
}

static gboolean find_outliers(SlTimelineModel *model, const SlRequest *request, GError **error) {
  return sl_options_get(model->options, "no-outliers") ||
         (model->run_outliers = sl_run_outliers_get(model->trace, request->job, error));
}

/* Leaves numbers and names in the model's option. */
static gboolean read_row_list(SlTimelineModel *model, const SlRequest *request, const char *name,
                              GError **error) {
  if (!sl_options_get(model->options, name))
    return TRUE;
  if (!sl_row_words_replace(model->options, name, request, model->layers, error))
    return FALSE;
  g_autoptr(SlRowSet) set = sl_row_set_parse(model->trace, sl_options_get(model->options, name));
  return sl_row_set_check(set, error);
}

static gboolean read_row_lists(SlTimelineModel *model, const SlRequest *request, GError **error) {
  for (const char *const *name = sl_row_list_options; *name; name++) {
    GError *failure = NULL;
    if (!read_row_list(model, request, *name, &failure) && !tolerate(model, failure, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean filter_messages(SlTimelineModel *model, const SlRequest *request, GError **error) {
  return !sl_options_filter_messages(model->options) ||
         (read_row_list(model, request, "message-partner", error) &&
          (model->message_filter = sl_message_filter_new(model->trace, model->options, error)));
}

static gboolean find_picked_message(SlTimelineModel *model, const SlRequest *request, GError **error) {
  const char *key = sl_options_get(model->options, "message");
  if (!key)
    return TRUE;
  const SlMatching *matching = sl_matching_get(model->trace, request->job, error);
  SlMessage message;
  if (!matching || !sl_message_of_key(model->trace, matching, key, &message, error))
    return FALSE;
  model->picked_message = message;
  return TRUE;
}

static void make_rows(SlTimelineModel *model, SlRequest request) {
  request.options = model->options;
  g_autoptr(GArray) tracked = g_array_copy(model->counters);
  if (model->colouring == SL_COLOUR_BY_COUNTER)
    g_array_set_size(tracked, 0);
  SlRows *rows = model->rows = sl_rows_new(&request, model->metric, tracked);
  gsize longest_name = 0;
  for (guint32 i = 0; i < rows->n_rows; i++) {
    const SlRow *row = &rows->rows[i];
    const SlTrack *track = sl_row_track(rows, row);
    gboolean ends_process = i + 1 == rows->n_rows || row[1].process != row->process;
    if (i == 0 || row->process != row[-1].process)
      sl_keep_longer(&model->longest_process,
                     row->kind == SL_ROW_NODE ? g_strdup(sl_trace_node_name(model->trace, row->process->node))
                                              : sl_process_label(row->process));
    if (!(track ? row->process->n_threads > 1 || track->lane > 0 : row->kind == SL_ROW_STREAMS))
      continue;
    /* A thread's label takes a look at all of its process, so only those that may be the longest get one. */
    gsize length = track && track->thread->name ? strlen(track->thread->name) : 0;
    if (!track || track->lane > 0 || length > longest_name || ends_process)
      sl_keep_longer(&model->longest_track, sl_row_label(rows, row));
    longest_name = MAX(longest_name, length);
  }
}

/* The paths to pick out: those within a region that is searched for, or else within the path or region that
 * the user has picked without a time. NULL where all are alike. */
static gboolean *find_highlighted(SlTimelineModel *model, SlPlace focus) {
  const SlTrace *trace = model->trace;
  const char *text = sl_options_get(model->options, "search");
  g_autofree gboolean *regions = text && *text ? sl_search_regions(trace, text) : NULL;
  gboolean has_path = focus.path < trace->n_paths && focus.path != SL_ROOT_PATH;
  if (!regions &&
      (focus.range.from != SL_NO_TIME || (!has_path && focus.region >= trace->definitions->regions->len)))
    return NULL;
  gboolean *paths = g_new0(gboolean, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    guint32 region = trace->paths[path].region;
    paths[path] = paths[trace->paths[path].parent] || (regions    ? regions[region]
                                                       : has_path ? path == focus.path
                                                                  : region == focus.region);
  }
  const SlRegion *picked = regions    ? NULL
                           : has_path ? sl_trace_path_region(trace, focus.path)
                                      : sl_definitions_region(trace->definitions, focus.region);
  g_ptr_array_add(model->notes, g_strdup_printf(_("Highlighted: %s."), picked ? picked->name : text));
  return paths;
}

static void make_contenders(SlTimelineModel *model, SlPlace focus) {
  const SlTrace *trace = model->trace;
  gboolean by_activity = model->colouring == SL_COLOUR_BY_ACTIVITY;
  gboolean is_filtered = sl_timeline_model_shows_calls(model) &&
                         (g_hash_table_size(model->muted) || g_hash_table_size(model->only));
  g_autofree gboolean *is_highlighted =
      sl_timeline_model_shows_calls(model) ? find_highlighted(model, focus) : NULL;
  model->greys_out = is_highlighted || g_hash_table_size(model->muted) || g_hash_table_size(model->only);
  g_autofree guint32 *teams =
      g_new0(guint32, 2 * (gsize)MAX(trace->definitions->regions->len, SL_N_ACTIVITIES));
  model->contenders = g_new0(SlContender, trace->n_paths);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    const SlRegion *region = sl_trace_path_region(trace, path);
    gboolean yields =
        (is_highlighted && !is_highlighted[path]) ||
        (is_filtered &&
         sl_timeline_model_is_muted(model, by_activity ? sl_activity_name(region->activity) : region->name));
    guint32 *team = &teams[2 * (gsize)(by_activity ? region->activity : trace->paths[path].region) + yields];
    *team = *team ? *team : path;
    model->contenders[path] =
        (SlContender){*team, (guint16)MIN(trace->paths[path].depth, SL_NO_CHANGE - 1), (guint16)yields};
  }
}

static GHashTable *read_keys(const SlOptions *options, const char *name) {
  GHashTable *keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree GStrv lines = sl_options_get_list(options, name);
  for (GStrv line = lines; *line; line++)
    g_hash_table_add(keys, *line);
  return keys;
}

SlTimelineModel *sl_timeline_model_new(const SlRequest *request, SlModelEffort effort, GError **error) {
  static const Step analyses[] = {find_metric,    find_counters,   prepare_layers,     find_outliers,
                                  read_row_lists, filter_messages, find_picked_message};
  const SlDefinitions *definitions = request->trace->definitions;
  g_autoptr(SlTimelineModel) model = g_atomic_rc_box_new(SlTimelineModel);
  *model = (SlTimelineModel){
      .trace = sl_trace_ref(request->trace),
      .filter = sl_filter_ref(request->filter),
      .options = sl_options_copy(request->options),
      .effort = request->trace->is_preview ? SL_MODEL_AT_ONCE : effort,
      .colouring =
          MIN(sl_options_get_choice(request->options, "colour", sl_timeline_colourings), SL_COLOUR_BY_LAYER),
      .muted = read_keys(request->options, "mute"),
      .only = read_keys(request->options, "only"),
      .regions = sl_region_ranking_get(request->trace, NULL, NULL),
      .counter_indices = g_new0(const SlCounterIndex *, definitions->counters->len),
      .counters = g_array_new(FALSE, FALSE, sizeof(guint32)),
      .layers = g_array_new(FALSE, FALSE, sizeof(SlPreparedLayer)),
      .notes = g_ptr_array_new_with_free_func(g_free),
  };
  for (guint i = 0; i < G_N_ELEMENTS(analyses) && model->effort != SL_MODEL_AT_ONCE; i++) {
    GError *failure = NULL;
    if (!analyses[i](model, request, &failure) && !tolerate(model, failure, error))
      return NULL;
  }
  make_rows(model, *request);
  if (!find_waits(model, request, error))
    return NULL;

  if ((model->colouring == SL_COLOUR_BY_COUNTER && model->counters->len == 0) ||
      (model->colouring == SL_COLOUR_BY_LAYER && !model->colouring_layer)) {
    model->colouring = SL_COLOUR_BY_REGION;
    g_hash_table_remove_all(model->only);
  }
  make_contenders(model, request->focus);
  return g_steal_pointer(&model);
}

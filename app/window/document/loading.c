#include "app/window/document/loading.h"

#include "app/opening/opening.h"
#include "app/opening/run-names.h"

static void release_trace(gpointer trace) {
  if (trace)
    sl_trace_unref(trace);
}

static SlTrace *find_recorded(const SlLoading *loading, const char *const *paths) {
  for (guint i = 0; i < loading->runs->len; i++)
    if (loading->recorded->pdata[i] && g_strv_equal(paths, loading->runs->pdata[i]))
      return sl_trace_ref(loading->recorded->pdata[i]);
  return NULL;
}

SlLoading *sl_loading_new(const GPtrArray *runs, const SlOptions *open_options,
                          const SlOptions *derive_options, const SlLoading *earlier) {
  SlLoading *loading = g_new(SlLoading, 1);
  *loading = (SlLoading){g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                         g_ptr_array_new_with_free_func(release_trace),
                         g_ptr_array_new_with_free_func(release_trace), sl_options_copy(open_options),
                         sl_options_copy(derive_options)};
  gboolean reuses = earlier && sl_options_equal(open_options, earlier->open_options);
  for (guint i = 0; i < runs->len; i++) {
    g_ptr_array_add(loading->runs, g_strdupv(runs->pdata[i]));
    g_ptr_array_add(loading->recorded, reuses ? find_recorded(earlier, runs->pdata[i]) : NULL);
  }
  return loading;
}

void sl_loading_free(SlLoading *loading) {
  g_ptr_array_unref(loading->runs);
  g_ptr_array_unref(loading->recorded);
  g_ptr_array_unref(loading->derived);
  sl_options_free(loading->open_options);
  sl_options_free(loading->derive_options);
  g_free(loading->attach_failure);
  g_free(loading);
}

typedef struct {
  SlJob *job;
  SlPreviewShow show;
  gpointer data;
  SlTrace *trace;
} Preview;

static void deliver_preview(gpointer data) {
  Preview *preview = data;
  if (sl_job_is_running(preview->job))
    preview->show(preview->trace, preview->data);
  sl_job_unref(preview->job);
  sl_trace_unref(preview->trace);
  g_free(preview);
}

static void send_preview(SlTrace *trace, gpointer data) {
  const Preview *address = data;
  Preview *preview = g_new(Preview, 1);
  *preview = (Preview){sl_job_ref(address->job), address->show, address->data, sl_trace_ref(trace)};
  g_idle_add_once(deliver_preview, preview);
}

/* Attached files belong to the first run. One that has gone bad since the project was saved must not keep
 * the trace shut. */
static SlTrace *derive(SlLoading *result, guint run, gboolean is_first_reading, SlJob *job, GError **error) {
  g_autoptr(SlOptions) bare = sl_options_copy(result->derive_options);
  sl_options_set(bare, "attach", NULL);
  if (run > 0 || !is_first_reading || sl_options_equal(bare, result->derive_options))
    return sl_derive_trace(result->recorded->pdata[run], run > 0 ? bare : result->derive_options, job, error);
  g_autoptr(GError) failure = NULL;
  SlTrace *derived = sl_derive_trace(result->recorded->pdata[run], result->derive_options, job, &failure);
  if (derived || !sl_job_continue(job, error))
    return derived;
  result->attach_failure = g_strdup(failure->message);
  sl_options_set(result->derive_options, "attach", NULL);
  return sl_derive_trace(result->recorded->pdata[run], bare, job, error);
}

SlLoading *sl_loading_run(const SlLoading *loading, SlPreviewShow show, gpointer data, SlJob *job,
                          GError **error) {
  g_autoptr(SlLoading) result =
      sl_loading_new(loading->runs, loading->open_options, loading->derive_options, loading);
  g_auto(SlOpening) opening = {0};
  if (!sl_opening_read(&opening, result->open_options, error))
    return NULL;
  Preview address = {job, show, data};
  opening.open.preview_data = &address;
  for (guint i = 0; i < result->runs->len; i++) {
    gpointer *recorded = &result->recorded->pdata[i];
    opening.open.on_preview = i == 0 ? send_preview : NULL;
    if (!*recorded)
      *recorded = sl_open_trace(result->runs->pdata[i], &opening.open, job, error);
    SlTrace *derived = *recorded ? derive(result, i, !loading->recorded->pdata[i], job, error) : NULL;
    if (!derived)
      return NULL;
    g_ptr_array_add(result->derived, derived);
  }
  sl_name_runs_apart(result->derived, result->runs);
  return g_steal_pointer(&result);
}

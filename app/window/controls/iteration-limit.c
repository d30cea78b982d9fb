#include "app/window/controls/iteration-limit.h"

#include "analysis/iterations/iterations.h"
#include "core/i18n.h"

typedef struct {
  SlDocument *document; /* Owns this. */
  SlOptions *options;   /* Those last acted on. */
  gboolean shows_difference;
  SlJob *job;
} Follower;

typedef struct {
  SlTrace *trace;
  SlOptions *options;
} Input;

typedef struct {
  SlFilter *windows;
  char *title;
} Limit;

SlOptions *sl_iteration_limit_capture(SlSelection *selection) {
  SlOptions *options = sl_options_copy(sl_selection_options(selection, SL_SCOPE_LIMIT));
  if (sl_options_equal(options, NULL))
    return options;
  const SlOptions *chosen = sl_selection_options(selection, "iterations");
  const char *region = sl_options_get(chosen, "region");
  sl_options_set(options, "loop", region ? region : sl_options_get(chosen, "loop"));
  sl_options_set(options, "clusters", sl_options_get(chosen, "clusters"));
  return options;
}

static char *name_phase(const SlOptions *options) {
  return g_strdup(_(sl_phase_choices[sl_options_get_choice(options, "phase", sl_phase_choices)].title));
}

static gpointer find_limit(gpointer data, SlJob *job, GError **error) {
  Input *input = data;
  g_autoptr(SlFilter) windows = sl_filter_new(input->trace);
  if (!sl_options_validate(input->options, sl_iteration_limit_options, error) ||
      !sl_iterations_limit(input->trace, input->options, windows, job, error))
    return NULL;
  guint32 cluster = (guint32)sl_options_get_integer(input->options, "cluster", SL_NONE);
  const SlIterations *iterations = NULL;
  if (cluster != SL_NONE && !(iterations = sl_iterations_get(input->trace, input->options, job, error)))
    return NULL;
  Limit *limit = g_new(Limit, 1);
  *limit = (Limit){g_steal_pointer(&windows), iterations ? g_strdup_printf(_("Cluster %u: %s"), cluster,
                                                                           iterations->clusters[cluster].name)
                                                         : name_phase(input->options)};
  return limit;
}

static void free_input(gpointer data) {
  Input *input = data;
  sl_trace_unref(input->trace);
  sl_options_free(input->options);
  g_free(input);
}

static void free_limit(gpointer data) {
  Limit *limit = data;
  sl_filter_unref(limit->windows);
  g_free(limit->title);
  g_free(limit);
}

static void apply_limit(gpointer result, const GError *error, gpointer data) {
  Follower *follower = data;
  SlSelection *selection = sl_document_selection(follower->document);
  g_clear_pointer(&follower->job, sl_job_unref);
  if (error) {
    sl_document_notify(follower->document, "%s", error->message);
    sl_selection_set_options(selection, SL_SCOPE_LIMIT, NULL);
    return;
  }
  Limit *limit = result;
  sl_selection_set_windows(selection, limit->windows, limit->title);
  free_limit(limit);
}

/* In another loop or clustering, the selected cluster's number would stand for other iterations. */
static gboolean renumbers_cluster(const SlOptions *old, const SlOptions *new) {
  return sl_options_get(old, "cluster") && sl_options_agree_on(old, new, "cluster") &&
         (!sl_options_agree_on(old, new, "loop") || !sl_options_agree_on(old, new, "clusters"));
}

/* The difference of two clusters opens on the selected one. */
static void follow_form(Follower *follower) {
  SlSelection *selection = sl_document_selection(follower->document);
  const SlOptions *chosen = sl_selection_options(selection, "iterations");
  const char *cluster = sl_options_get(follower->options, "cluster");
  gboolean was_shown = follower->shows_difference;
  follower->shows_difference = g_strcmp0(sl_options_get(chosen, "by"), "callpath") == 0;
  if (follower->shows_difference && !was_shown && cluster &&
      sl_options_get_integer(follower->options, "cluster", 0) != sl_options_get_integer(chosen, "against", 0))
    sl_selection_set_option(selection, "iterations", "of", cluster);
}

static void follow_options(Follower *follower, gboolean has_new_trace) {
  static const SlJobSteps steps = {find_limit, free_input, free_limit, apply_limit};
  SlSelection *selection = sl_document_selection(follower->document);
  const SlTrace *trace = sl_selection_trace(selection);
  g_autoptr(SlOptions) old = follower->options;
  follower->options = sl_iteration_limit_capture(selection);
  if (!has_new_trace && sl_options_equal(old, follower->options))
    return;
  sl_job_abandon(&follower->job);
  if (renumbers_cluster(old, follower->options)) {
    sl_selection_set_focus(selection, &SL_NOWHERE);
    sl_selection_set_options(selection, SL_SCOPE_LIMIT, NULL);
    return;
  }
  if (!trace || trace->is_preview || sl_options_equal(follower->options, NULL)) {
    sl_selection_set_windows(selection, NULL, NULL);
    return;
  }
  Input *input = g_new(Input, 1);
  *input = (Input){sl_trace_ref(trace), sl_options_copy(follower->options)};
  sl_job_list_start(sl_selection_jobs(selection), &follower->job, _("Finding iterations"), &steps, input,
                    follower);
}

static Follower *follower_of(SlDocument *document) {
  return g_object_get_data(G_OBJECT(document), "iteration-limit");
}

static void on_selection_changed(SlDocument *document, guint aspects) {
  SlSelection *selection = sl_document_selection(document);
  SlPlace focus = sl_selection_focus(selection);
  if ((aspects & SL_ASPECT_FOCUS) && focus.cluster != SL_NONE) {
    g_autoptr(SlOptions) limit = sl_options_new();
    g_autofree char *cluster = g_strdup_printf("%u", focus.cluster);
    sl_options_set(limit, "cluster", cluster);
    sl_selection_set_options(selection, SL_SCOPE_LIMIT, limit);
  }
  if (aspects & (SL_ASPECT_TRACE | SL_ASPECT_OPTIONS))
    follow_options(follower_of(document), (aspects & SL_ASPECT_TRACE) != 0);
  if (aspects & SL_ASPECT_OPTIONS)
    follow_form(follower_of(document));
}

static void on_cancelled(SlDocument *document) {
  if (follower_of(document)->job)
    sl_selection_set_options(sl_document_selection(document), SL_SCOPE_LIMIT, NULL);
}

static void free_follower(gpointer data) {
  Follower *follower = data;
  sl_job_abandon(&follower->job);
  sl_options_free(follower->options);
  g_free(follower);
}

void sl_iteration_limit_follow(SlDocument *document) {
  SlSelection *selection = sl_document_selection(document);
  Follower *follower = g_new(Follower, 1);
  *follower = (Follower){document, sl_options_new()};
  g_object_set_data_full(G_OBJECT(document), "iteration-limit", follower, free_follower);
  g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), document,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(sl_selection_jobs(selection), "cancelled", G_CALLBACK(on_cancelled), document,
                          G_CONNECT_SWAPPED);
}

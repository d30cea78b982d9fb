#include "app/extension/views.h"

#include "analysis/iterations/iterations.h"
#include "app/extension/arguments.h"
#include "app/opening/run-names.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/catalog.h"
#include "views/figure-options.h"
#include "views/filter-options.h"
#include "views/findings/findings.h"
#include "views/paint/paint.h"

static SlTable *tabulate_findings(const SlRequest *request, GError **error) {
  SlRuleSet *rules = sl_rule_set_new(NULL, sl_options_get(request->options, "rules"), error);
  g_autoptr(SlDiagnosis) diagnosis = rules ? sl_diagnose_request(request, rules, error) : NULL;
  return diagnosis ? sl_findings_table(diagnosis) : NULL;
}

const SlView *sl_offered_view(guint index) {
  static const SlOptionSpec options[] = {SL_RULES_OPTION, SL_REPLAYS_OPTION, SL_TIME_LIMIT_OPTION, {NULL}};
  static const SlView diagnosis = {"diagnose",
                                   .summary = N_("What holds the run back, and what to do about it"),
                                   .options = options, .tabulate = tabulate_findings};
  return index == 0 ? &diagnosis : sl_views()[index - 1];
}

static const SlView *find_view(const char *name) {
  guint index = 0;
  while (sl_offered_view(index) && g_strcmp0(sl_offered_view(index)->name, name) != 0)
    index++;
  return sl_offered_view(index);
}

/* Owns what its request refers to. */
typedef struct {
  SlRequest request;
  SlSession *session;
  SlOptions *options;
  SlTrace *trace;
  SlFilter *filter;
  GPtrArray *other_runs;
} Asking;

static void clear_asking(Asking *asking) {
  for (guint i = 0; asking->other_runs && i < asking->other_runs->len; i++)
    sl_session_note_problems(asking->session, asking->other_runs->pdata[i]);
  g_clear_pointer(&asking->other_runs, g_ptr_array_unref);
  g_clear_pointer(&asking->filter, sl_filter_unref);
  g_clear_pointer(&asking->trace, sl_trace_unref);
  g_clear_pointer(&asking->options, sl_options_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asking, clear_asking)

static gboolean open_runs(Asking *asking, GStrv paths, GError **error) {
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_ptr_array_add(runs, sl_trace_ref(asking->session->trace));
  g_ptr_array_add(files, g_strdupv(asking->session->paths));
  for (; *paths; paths++) {
    g_ptr_array_add(files, g_strdupv((char *[]){*paths, NULL}));
    SlTrace *run = sl_session_read(asking->session, files->pdata[runs->len], error);
    if (!run)
      return FALSE;
    g_ptr_array_add(runs, run);
  }
  sl_name_runs_apart(runs, files);
  asking->trace = g_ptr_array_steal_index(runs, 0);
  asking->other_runs = g_steal_pointer(&runs);
  return TRUE;
}

static gboolean ask(Asking *asking, const SlView *view, const char *const *words, const SlOptionSpec *more,
                    GError **error) {
  g_autoptr(GPtrArray) specs = g_ptr_array_new();
  g_ptr_array_add(specs, (gpointer)view->options);
  g_ptr_array_add(specs, (gpointer)more);
  g_ptr_array_add(specs, (gpointer)sl_filter_options);
  g_ptr_array_add(specs, (gpointer)sl_iteration_limit_options);
  g_autoptr(SlOptions) given = sl_options_new();
  g_auto(GStrv) others = sl_read_arguments(words, specs, given, error);
  if (!others)
    return FALSE;
  if (*others && !view->compares_runs)
    return sl_fail(error, SL_ERROR_USAGE, _("“%s” takes options only, but “%s” is none."), view->name,
                   *others);
  sl_options_merge(asking->options = sl_options_copy(asking->session->options), given);
  if (!open_runs(asking, others, error))
    return FALSE;
  asking->filter = sl_filter_for_view(view, asking->trace, asking->options, NULL, error);
  asking->request = (SlRequest){asking->trace, asking->filter, asking->options, SL_NOWHERE,
                                view->compares_runs ? asking->other_runs : NULL};
  return asking->filter != NULL;
}

SlTable *sl_session_tabulate(SlSession *session, const char *const *words, GError **error) {
  const SlView *view = find_view(*words);
  if (!view || !view->tabulate) {
    sl_fail(error, SL_ERROR_USAGE, _("No view “%s” has a table. slackline_views lists them."),
            *words ? *words : "");
    return NULL;
  }
  g_auto(Asking) asking = {.session = session};
  return ask(&asking, view, words + 1, NULL, error) ? view->tabulate(&asking.request, error) : NULL;
}

GBytes *sl_session_draw(SlSession *session, const char *format, const char *const *words, GError **error) {
  const SlView *view = find_view(*words);
  if (!view || !view->draw) {
    sl_fail(error, SL_ERROR_USAGE, _("No view “%s” has a figure. slackline_views lists them."),
            *words ? *words : "");
    return NULL;
  }
  g_autofree char *file = g_strconcat("figure.", format, NULL);
  SlFigureFormat encoding;
  SlSceneSettings settings;
  g_auto(Asking) asking = {.session = session};
  if (!sl_figure_format_of(file, &encoding, error) ||
      !ask(&asking, view, words + 1, sl_figure_options, error) ||
      !sl_scene_settings_from_options(&settings, asking.options, error))
    return NULL;
  g_autoptr(SlScene) scene = sl_scene_new(&settings);
  return view->draw(&asking.request, scene, error) ? sl_figure_encode(scene, encoding, error) : NULL;
}

#include "views/timeline/row-words.h"

#include "analysis/findings/diagnosis.h"
#include "analysis/timeline/involved.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/timeline/model.h"
#include "views/timeline/row-set.h"

#define FINDING "finding"

gboolean sl_is_row_word(const char *item) {
  for (const SlTimelineLayer *const *layer = sl_timeline_layers(); *layer; layer++)
    if (g_strcmp0((*layer)->row_word, item) == 0)
      return TRUE;
  return g_str_equal(item, "outliers") || g_str_equal(item, FINDING) || g_str_has_prefix(item, FINDING ":");
}

static gboolean add_outliers(const SlRequest *request, GArray *threads, GError **error) {
  const SlWaits *waits = sl_waits_get(request->trace, request->job, error);
  const GArray *of_run = waits ? sl_run_outliers_get(request->trace, request->job, error) : NULL;
  if (!of_run)
    return FALSE;
  g_autoptr(GArray) outliers =
      sl_outliers_within(request->trace, of_run, waits, sl_filter_range(request->filter));
  for (guint i = 0; i < outliers->len; i++)
    g_array_append_val(threads, g_array_index(outliers, SlOutlier, i).thread);
  return outliers->len > 0 || sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("No row stands out from its peers."));
}

static void keep_place(GHashTable *places, const char *word, const SlFinding *finding) {
  SlPlace place = finding->place;
  place.variable = NULL;
  g_hash_table_insert(places, g_strdup(word), g_memdup2(&place, sizeof place));
}

/* From each word to the place of its finding. A model is made anew at each click, and must not diagnose. */
static gpointer locate_findings(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  g_autoptr(SlFilter) whole = sl_filter_new(trace);
  g_autoptr(SlDiagnosis) diagnosis =
      sl_diagnose(&(SlSqlSource){trace, whole, job}, sl_rule_set_new(NULL, NULL, NULL),
                  &(SlDiagnosisOptions){SL_USUAL_TIME_LIMIT, G_MAXINT32}, error);
  if (!diagnosis)
    return NULL;
  GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  if (diagnosis->findings->len > 0)
    keep_place(places, FINDING, diagnosis->findings->pdata[0]);
  for (guint i = 0; i < diagnosis->outcomes->len; i++) {
    const SlOutcome *outcome = &g_array_index(diagnosis->outcomes, SlOutcome, i);
    g_autofree char *word = g_strconcat(FINDING ":", outcome->rule->name, NULL);
    if (outcome->worst)
      keep_place(places, word, outcome->worst);
  }
  return places;
}

static gboolean add_finding(const SlRequest *request, const char *word, GArray *threads, GError **error) {
  static const SlAnalysis analysis = {locate_findings, (GDestroyNotify)g_hash_table_unref};
  GHashTable *places = (GHashTable *)sl_trace_analyse(request->trace, &analysis, NULL, request->job, error);
  if (!places)
    return FALSE;
  const SlPlace *place = g_hash_table_lookup(places, word);
  if (!place)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("“%s” names no rows: there is no such finding."), word);
  g_autoptr(GArray) involved = sl_involved_threads(request->trace, place, request->job, error);
  if (!involved)
    return FALSE;
  g_array_append_vals(threads, involved->data, involved->len);
  return involved->len > 0 ||
         sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("“%s” is about the whole run, not about rows."), word);
}

static gboolean add_word(const SlRequest *request, const GArray *layers, const char *word, GArray *threads,
                         GError **error) {
  if (g_str_equal(word, "outliers"))
    return add_outliers(request, threads, error);
  if (g_str_has_prefix(word, FINDING))
    return add_finding(request, word, threads, error);
  for (guint i = 0; i < layers->len; i++) {
    const SlPreparedLayer *prepared = &g_array_index(layers, SlPreparedLayer, i);
    if (g_strcmp0(prepared->layer->row_word, word) == 0) {
      prepared->layer->list_threads(prepared->data, threads);
      return TRUE;
    }
  }
  return sl_fail(error, SL_ERROR_USAGE, _("“%s” names no rows while it is not drawn."), word);
}

gboolean sl_row_words_replace(SlOptions *options, const char *name, const SlRequest *request,
                              const GArray *layers, GError **error) {
  g_autoptr(SlRowSet) set = sl_row_set_parse(request->trace, sl_options_get(options, name));
  g_auto(GStrv) words = sl_row_set_take_words(set);
  g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (GStrv word = words; *word; word++)
    if (!add_word(request, layers, *word, threads, error))
      return FALSE;
  sl_row_set_put_threads(set, threads, TRUE);
  g_autofree char *text = *words ? sl_row_set_format(set) : NULL;
  if (text)
    sl_options_set(options, name, text);
  return TRUE;
}

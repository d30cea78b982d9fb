#include "analysis/findings/ranking.h"

#include "core/order.h"

#include <math.h>

static double or_least(double value) {
  return isnan(value) ? -INFINITY : value;
}

int sl_finding_compare_severity(gconstpointer left, gconstpointer right) {
  const SlFinding *a = *(SlFinding *const *)left, *b = *(SlFinding *const *)right;
  return SL_COMPARE(or_least(b->severity), or_least(a->severity));
}

static gboolean is_in_region_of(const SlTrace *trace, guint32 path, const SlFinding *finding) {
  const SlRegion *region = sl_trace_path_region(trace, path);
  if (!region || finding->place.region == SL_NONE)
    return !region && finding->place.region == SL_NONE;
  return g_str_equal(region->name, sl_definitions_region(trace->definitions, finding->place.region)->name);
}

/* The most severe finding that fits, of the first rule that has one; or the symptom itself. */
static guint find_cause(const GPtrArray *findings, const SlTrace *trace, guint index) {
  const SlFinding *symptom = findings->pdata[index];
  if (symptom->names_cause && symptom->cause_path == SL_NONE)
    return index;
  for (char **rule = symptom->rule->explained_by; *rule; rule++)
    for (guint i = 0; i < findings->len; i++) {
      const SlFinding *cause = findings->pdata[i];
      if (i != index && g_str_equal(cause->rule->name, *rule) &&
          (!symptom->names_cause || is_in_region_of(trace, symptom->cause_path, cause)))
        return i;
    }
  return index;
}

static guint find_root(const guint *causes, guint index) {
  while (causes[index] != index)
    index = causes[index];
  return index;
}

void sl_findings_fold(GPtrArray *findings, const SlTrace *trace) {
  g_ptr_array_sort(findings, sl_finding_compare_severity);
  g_autofree guint *causes = g_new(guint, findings->len + 1);
  for (guint i = 0; i < findings->len; i++)
    causes[i] = i;
  /* Of rules that explain each other, the most severe stays. */
  for (guint i = findings->len; i-- > 0;)
    causes[i] = find_root(causes, find_cause(findings, trace, i));
  for (guint i = 0; i < findings->len; i++)
    if (causes[i] != i)
      g_ptr_array_add(((SlFinding *)findings->pdata[find_root(causes, i)])->symptoms, findings->pdata[i]);
  for (guint i = findings->len; i-- > 0;)
    if (causes[i] != i)
      g_ptr_array_steal_index(findings, i);
}

void sl_findings_fold_by_gain(GPtrArray *findings, double waiting, guint n_processes) {
  SlFinding *cause = NULL;
  for (guint i = 0; i < findings->len; i++) {
    SlFinding *finding = findings->pdata[i];
    if (finding->gains_by_balance && (!cause || finding->gain > cause->gain))
      cause = finding;
  }
  if (!cause)
    return;
  double remaining = waiting - cause->gain * n_processes;
  for (guint i = findings->len; i-- > 0;) {
    SlFinding *symptom = findings->pdata[i];
    if (symptom == cause || !symptom->names_cause || !(remaining < symptom->severity / 2) ||
        !g_strv_contains((const char *const *)symptom->rule->explained_by, cause->rule->name))
      continue;
    g_ptr_array_add(cause->symptoms, g_ptr_array_steal_index(findings, i));
    while (symptom->symptoms->len > 0)
      g_ptr_array_add(cause->symptoms, g_ptr_array_steal_index(symptom->symptoms, 0));
  }
  g_ptr_array_sort(cause->symptoms, sl_finding_compare_severity);
}

static int compare_worth(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(or_least((*(SlFinding *const *)b)->worth), or_least((*(SlFinding *const *)a)->worth));
}

void sl_findings_rank(GPtrArray *findings, double n_rows) {
  for (guint i = 0; i < findings->len; i++) {
    SlFinding *finding = findings->pdata[i];
    /* Where no replay tells, a fix is taken to save half of what the average thread loses. */
    double estimate = finding->severity < 0 ? 0 : finding->severity / n_rows / 2;
    finding->worth = isnan(finding->gain) ? estimate : finding->gain;
  }
  g_ptr_array_sort(findings, compare_worth);
}

GPtrArray *sl_findings_group(const GPtrArray *findings) {
  enum { LEAST_GROUP = 3 };
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < findings->len; i++) {
    const SlFinding *finding = findings->pdata[i];
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    for (guint k = 0; k < findings->len; k++) {
      SlFinding *other = findings->pdata[k];
      if (other->rule == finding->rule && g_str_equal(other->advice, finding->advice))
        g_ptr_array_add(alike, other);
    }
    if (alike->len < LEAST_GROUP) {
      g_ptr_array_set_size(alike, 0);
      g_ptr_array_add(alike, findings->pdata[i]);
    }
    if (alike->pdata[0] == finding)
      g_ptr_array_add(groups, g_steal_pointer(&alike));
  }
  return groups;
}

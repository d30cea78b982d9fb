#include "app/cli/growth-gate.h"

#include "app/cli/gate.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

#define WAIT_PREFIX "wait:"

/* Sums of doubles differ in their last digits, which is no growth. */
static const double rounding = 1e-9;

static void clear_gate(gpointer data) {
  SlGrowthGate *gate = data;
  g_free(gate->region);
  g_free(gate->verdict);
}

static gboolean parse_limit(SlGrowthGate *gate, const char *text, GError **error) {
  char *unit = NULL;
  gate->limit = g_ascii_strtod(text, &unit) / 100;
  gate->is_share = unit != text && g_str_equal(unit + strspn(unit, " "), "%");
  return (gate->is_share ? gate->limit >= 0 && isfinite(gate->limit)
                         : sl_parse_seconds(text, &gate->limit, NULL)) ||
         sl_fail(error, SL_ERROR_USAGE,
                 _("“%s” is no threshold. Use a share such as 10%% or a time such as 2s."), text);
}

static gboolean parse_pattern(SlGrowthGate *gate, const char *name, GError **error) {
  gate->subject = SL_GROWTH_OF_WAITING;
  for (gate->pattern = 0; gate->pattern < SL_N_PATTERNS; gate->pattern++)
    if (g_str_equal(name, sl_pattern_name(gate->pattern)) && gate->pattern != SL_PATTERN_WRONG_ORDER)
      return TRUE;
  return g_str_equal(name, "all") ||
         sl_fail(
             error, SL_ERROR_USAGE,
             _("“%s” is no pattern that can be compared. Use all, or one that “compare --by pattern” lists."),
             name);
}

static gboolean parse_gate(SlGrowthGate *gate, const char *text, GError **error) {
  /* The last, since a region may be called operator=. */
  const char *sign = strrchr(text, '=');
  if (sign) {
    gate->subject = SL_GROWTH_OF_REGION;
    gate->region = g_strndup(text, sign - text);
  }
  return parse_limit(gate, sign ? sign + 1 : text, error) &&
         (!sign || !g_str_has_prefix(gate->region, WAIT_PREFIX) ||
          parse_pattern(gate, gate->region + strlen(WAIT_PREFIX), error));
}

GArray *sl_growth_gates_parse(const char *lines, GError **error) {
  g_auto(GStrv) texts = sl_gates_split(lines);
  g_autoptr(GArray) gates =
      g_array_set_size(g_array_new(FALSE, TRUE, sizeof(SlGrowthGate)), g_strv_length(texts));
  g_array_set_clear_func(gates, clear_gate);
  for (guint i = 0; i < gates->len; i++)
    if (!parse_gate(&g_array_index(gates, SlGrowthGate, i), texts[i], error))
      return NULL;
  return g_steal_pointer(&gates);
}

/* A run whose end is lost would pass for a fast one. */
static gboolean check_whole(const SlTrace *trace, GError **error) {
  static const char *const losses[] = {"file_cut_short", "damaged_event_file", "missing_event_file",
                                       "damaged_table"};
  for (guint i = 0; i < G_N_ELEMENTS(losses); i++)
    if (sl_problems_count(trace->problems, losses[i]) > 0)
      return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                     _("The threshold cannot be checked, since a part of %s is lost."), trace->name);
  return TRUE;
}

static gboolean measure_region(const char *name, const SlRun runs[2], double seconds[2], SlJob *job,
                               GError **error) {
  if (!sl_compare_region(runs, name, seconds, job, error))
    return FALSE;
  if (isnan(seconds[0]) && isnan(seconds[1]))
    return sl_fail(error, SL_ERROR_USAGE, _("Neither run calls a region “%s”."), name);
  for (guint i = 0; i < 2; i++)
    if (isnan(seconds[i])) {
      sl_cli_warn(_("%s never calls “%s”, so its time there counts as 0."), runs[i].trace->name, name);
      seconds[i] = 0;
    }
  return TRUE;
}

static gboolean measure(const SlGrowthGate *gate, const SlRun runs[2], double seconds[2], SlJob *job,
                        GError **error) {
  if (gate->subject == SL_GROWTH_OF_REGION)
    return measure_region(gate->region, runs, seconds, job, error);
  if (gate->subject == SL_GROWTH_OF_WAITING)
    return sl_compare_waiting(runs, gate->pattern, seconds, job, error);
  for (guint i = 0; i < 2; i++)
    seconds[i] = sl_run_seconds(&runs[i]);
  return TRUE;
}

static char *describe(const SlGrowthGate *gate, const double seconds[2]) {
  const char *subject = gate->subject == SL_GROWTH_OF_RUN      ? _("The run")
                        : gate->subject == SL_GROWTH_OF_REGION ? gate->region
                        : gate->pattern == SL_N_PATTERNS       ? _("Waiting")
                                                               : sl_pattern_title(gate->pattern);
  char *(*format)(double) = gate->is_share ? sl_format_percent : sl_format_seconds;
  double growth = seconds[1] - seconds[0];
  g_autofree char *before = sl_format_seconds(seconds[0]), *after = sl_format_seconds(seconds[1]),
                  *limit = format(gate->limit),
                  *change = gate->is_share && seconds[0] > 0 ? format(fabs(growth) / seconds[0])
                                                             : sl_format_seconds(fabs(growth));
  return g_strdup_printf(growth < 0 ? _("%s takes %s in A and %s in B, which is %s less. It may grow by %s.")
                                    : _("%s takes %s in A and %s in B, which is %s more. It may grow by %s."),
                         subject, before, after, change, limit);
}

gboolean sl_growth_gates_judge(GArray *gates, const SlRun runs[2], SlJob *job, GError **error) {
  for (guint i = 0; i < gates->len; i++) {
    SlGrowthGate *gate = &g_array_index(gates, SlGrowthGate, i);
    double seconds[2];
    if (!check_whole(runs[0].trace, error) || !check_whole(runs[1].trace, error) ||
        !measure(gate, runs, seconds, job, error))
      return FALSE;
    double allowed = seconds[0] + gate->limit * (gate->is_share ? seconds[0] : 1);
    gate->is_exceeded = seconds[1] > allowed * (1 + rounding);
    gate->verdict = describe(gate, seconds);
  }
  return TRUE;
}

gboolean sl_growth_gates_check(const GArray *gates, GError **error) {
  for (guint i = 0; i < gates->len; i++) {
    const SlGrowthGate *gate = &g_array_index(gates, SlGrowthGate, i);
    if (gate->is_exceeded) {
      g_set_error(error, SL_GATE_ERROR, 0, _("A threshold is exceeded: %s"), gate->verdict);
      return FALSE;
    }
  }
  return TRUE;
}

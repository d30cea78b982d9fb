#include "analysis/findings/finding.h"

#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "table/text.h"

#include <math.h>

/* NaN where there is no such number. */
static double read_number(const SlTable *rows, guint row, const char *name) {
  guint column = sl_table_find_column(rows, name);
  if (column == SL_NONE || sl_table_cell(rows, row, column).is_empty)
    return NAN;
  SlColumnKind kind = sl_table_column(rows, column)->kind;
  SlCell cell = sl_table_cell(rows, row, column);
  return sl_column_holds_names(kind) ? NAN : sl_column_holds_reals(kind) ? cell.real : (double)cell.integer;
}

SlFinding *sl_finding_new(const SlRule *rule, const SlTable *rows, guint row, double all_time) {
  double severity = read_number(rows, row, "severity_s"), share = read_number(rows, row, "share"),
         cause = read_number(rows, row, "cause_path");
  SlFinding *finding = g_new(SlFinding, 1);
  *finding = (SlFinding){.rule = rule,
                         .row = row,
                         .place = *sl_table_place(rows, row),
                         .severity = severity,
                         .share = isnan(share) && all_time > 0 ? severity / all_time : share,
                         .symptoms = g_ptr_array_new_with_free_func((GDestroyNotify)sl_finding_free),
                         .names_cause = sl_table_find_column(rows, "cause_path") != SL_NONE,
                         .cause_path =
                             cause >= 0 && cause < sl_table_trace(rows)->n_paths ? (guint32)cause : SL_NONE,
                         .scale = read_number(rows, row, "scale"),
                         .balances = read_number(rows, row, "balance") > 0,
                         .balances_threads = read_number(rows, row, "balance_threads") > 0,
                         .is_exclusive = read_number(rows, row, "exclusive") > 0,
                         .keeps_to_caller = read_number(rows, row, "same_caller") > 0,
                         .drops_sync = read_number(rows, row, "unsynchronised") > 0,
                         .gain = NAN,
                         .worth = NAN};
  guint scales = sl_table_find_column(rows, "scales");
  if (scales != SL_NONE && sl_table_column(rows, scales)->kind == SL_COLUMN_TEXT &&
      !sl_table_cell(rows, row, scales).is_empty)
    finding->scales = g_strdup(sl_table_cell(rows, row, scales).text);
  finding->place.variable = g_strdup(finding->place.variable);
  return finding;
}

void sl_finding_free(SlFinding *finding) {
  g_free((char *)finding->place.variable);
  g_free(finding->explanation);
  g_free(finding->advice);
  g_free(finding->scales);
  g_ptr_array_unref(finding->symptoms);
  g_free(finding->gain_wording);
  g_free(finding->gain_sentence);
  g_free(finding);
}

const char *sl_finding_subject(const SlTrace *trace, const SlPlace *place) {
  if (place->variable)
    return place->variable;
  return place->region == SL_NONE ? "" : sl_definitions_region(trace->definitions, place->region)->name;
}

static char *name_region(const SlTrace *trace, guint32 region, gboolean begins_sentence) {
  enum { MOST_CHARACTERS = 80 };
  if (region == SL_NONE)
    return g_strdup(begins_sentence ? _("The code between the recorded calls")
                                    : _("the code between the recorded calls"));
  g_autofree char *name = sl_format_name(sl_definitions_region(trace->definitions, region)->name);
  g_autofree char *start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_CHARACTERS));
  return g_strconcat(start, g_str_equal(start, name) ? "" : "…", NULL);
}

/* " in " and the function of the program that makes the call; or "". */
static char *name_caller(const SlTrace *trace, guint32 path) {
  while (path != SL_NONE && trace->paths[path].depth > 1) {
    path = trace->paths[path].parent;
    const SlRegion *region = sl_trace_path_region(trace, path);
    if (region->activity != SL_ACTIVITY_USER || g_str_has_prefix(region->name, "!$omp"))
      continue;
    g_autofree char *caller = name_region(trace, trace->paths[path].region, FALSE);
    return g_strdup_printf(_(" in %s"), caller);
  }
  return g_strdup("");
}

/* NULL for any other name. */
static char *name_location(const SlTrace *trace, const SlPlace *place, const char *name) {
  gboolean wants_thread = g_str_equal(name, "thread_name");
  if (!wants_thread && !g_str_equal(name, "process_name"))
    return NULL;
  if (wants_thread && place->thread != SL_NONE)
    return sl_thread_label(&trace->threads[place->thread]);
  return place->process != SL_NONE ? sl_process_label(&trace->processes[place->process])
                                   : g_strdup(_("an unknown process"));
}

/* NULL if the name stands for nothing. */
static char *look_up(const SlFinding *finding, const SlTable *rows, guint row, const char *name,
                     gboolean begins_sentence) {
  g_autofree char *region = name_region(sl_table_trace(rows), finding->place.region, begins_sentence),
                  *caller = name_caller(sl_table_trace(rows), finding->place.path);
  if (g_str_equal(name, "region"))
    return g_steal_pointer(&region);
  if (g_str_equal(name, "in_caller"))
    return g_steal_pointer(&caller);
  if (g_str_equal(name, "site"))
    return g_strconcat(region, caller, NULL);
  if (g_str_equal(name, "share"))
    return sl_format_percent(finding->share);
  guint column = sl_table_find_column(rows, name);
  return column == SL_NONE ? name_location(sl_table_trace(rows), &finding->place, name)
                           : sl_table_format_cell(rows, row, column);
}

static char *fill_in(const SlFinding *finding, const SlTable *rows, guint row, const char *wording,
                     GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (const char *open, *close; (open = strchr(wording, '{')) && (close = strchr(open, '}'));
       wording = close + 1) {
    g_string_append_len(text, wording, open - wording);
    g_autofree char *name = g_strndup(open + 1, close - open - 1);
    g_autofree char *value =
        g_str_equal(name, "gain") ||
                (g_str_equal(name, "change") && sl_table_find_column(rows, name) == SL_NONE)
            ? g_strdup_printf("{%s}", name)
            : look_up(finding, rows, row, name, text->len == 0 || g_str_has_suffix(text->str, ". "));
    if (!value) {
      sl_fail(error, SL_ERROR_USAGE, _("Its words use {%s}, but its query has no such column."), name);
      return NULL;
    }
    g_string_append(text, value);
  }
  return g_strconcat(text->str, wording, NULL);
}

static void say_what_is_inferred(SlFinding *finding, double inferred) {
  double share = inferred / finding->severity;
  if (!(share >= 0.01))
    return;
  g_autofree char *recorded = finding->explanation, *percent = sl_format_percent(share);
  g_autofree char *remark =
      share > 0.99
          ? g_strdup(_("This waiting is not recorded, but inferred from the names and times of the calls."))
          : g_strdup_printf(_("Of this waiting, %s is inferred from the names and times of the calls."),
                            percent);
  finding->explanation = g_strjoin(" ", recorded, remark, NULL);
}

gboolean sl_finding_put_in_words(SlFinding *finding, const SlTable *rows, guint row, GError **error) {
  const SlRule *rule = finding->rule;
  finding->explanation = fill_in(finding, rows, row, rule->explanation, error);
  if (!finding->explanation)
    return FALSE;
  say_what_is_inferred(finding, read_number(rows, row, "inferred_s"));
  return (finding->advice = fill_in(finding, rows, row, rule->advice, error)) &&
         (!rule->gain || (finding->gain_wording = fill_in(finding, rows, row, rule->gain, error)));
}

char *sl_finding_text(const SlFinding *finding) {
  return g_strjoin(" ", finding->explanation, finding->gain_sentence, NULL);
}

char *sl_finding_worth_text(const SlFinding *finding) {
  if (isnan(finding->worth))
    return g_strdup(_("gain unknown"));
  g_autofree char *time = sl_format_seconds(finding->worth);
  return g_strdup_printf(isnan(finding->gain) ? _("about %s to gain, estimated") : _("%s to gain"), time);
}

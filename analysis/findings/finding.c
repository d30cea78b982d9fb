#include "analysis/findings/finding.h"

#include "analysis/findings/words.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

SlFinding *sl_finding_new(const SlRule *rule, const SlTable *rows, guint row, double all_time) {
  double severity = sl_number_in_row(rows, row, "severity_s"), share = sl_number_in_row(rows, row, "share"),
         cause = sl_number_in_row(rows, row, "cause_path");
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
                         .scale = sl_number_in_row(rows, row, "scale"),
                         .balances = sl_number_in_row(rows, row, "balance") > 0,
                         .balances_threads = sl_number_in_row(rows, row, "balance_threads") > 0,
                         .is_exclusive = sl_number_in_row(rows, row, "exclusive") > 0,
                         .keeps_to_caller = sl_number_in_row(rows, row, "same_caller") > 0,
                         .drops_sync = sl_number_in_row(rows, row, "unsynchronised") > 0,
                         .gain = NAN,
                         .worth = NAN};
  guint scales = sl_table_find_column(rows, "scales");
  if (scales != SL_NONE && sl_table_column(rows, scales)->kind == SL_COLUMN_TEXT &&
      !sl_table_cell(rows, row, scales).is_empty)
    finding->scales = g_strdup(sl_table_cell(rows, row, scales).text);
  finding->place.variable = g_strdup(finding->place.variable);
  return finding;
}

SlFindingTexts sl_finding_texts(SlFinding *finding) {
  return (SlFindingTexts){{(char **)&finding->place.variable, &finding->explanation, &finding->advice,
                           &finding->scales, &finding->gain_wording, &finding->gain_sentence}};
}

void sl_finding_free(SlFinding *finding) {
  SlFindingTexts texts = sl_finding_texts(finding);
  for (gsize i = 0; i < G_N_ELEMENTS(texts.slots); i++)
    g_free(*texts.slots[i]);
  g_ptr_array_unref(finding->symptoms);
  g_free(finding);
}

const char *sl_finding_subject(const SlTrace *trace, const SlPlace *place) {
  if (place->variable)
    return place->variable;
  return place->region == SL_NONE ? "" : sl_definitions_region(trace->definitions, place->region)->name;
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
  SlWordSource source = {rows, row, finding->share, rule->phrases};
  finding->explanation = sl_words_fill_in(rule->explanation, &source, error);
  if (!finding->explanation)
    return FALSE;
  say_what_is_inferred(finding, sl_number_in_row(rows, row, "inferred_s"));
  return (finding->advice = sl_words_fill_in(rule->advice, &source, error)) &&
         (!rule->gain || (finding->gain_wording = sl_words_fill_in(rule->gain, &source, error)));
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

#include "analysis/findings/evidence.h"

#include "analysis/findings/applying.h"
#include "analysis/findings/finding.h"
#include "analysis/findings/query-file.h"
#include "analysis/findings/words.h"
#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

typedef struct {
  SlQueryFile file;
  GHashTable *phrases;
  SlTable *findings; /* The rows of the rule's query. */
  SlFinding *finding;
  SlTable *parts; /* The rows of the file's query. */
  GStrv columns;  /* Those that have a label. */
} Evidence;

static void clear_evidence(Evidence *evidence) {
  sl_query_file_clear(&evidence->file);
  g_clear_pointer(&evidence->phrases, g_hash_table_unref);
  g_clear_pointer(&evidence->findings, sl_table_unref);
  g_clear_pointer(&evidence->finding, sl_finding_free);
  g_clear_pointer(&evidence->parts, sl_table_unref);
  g_strfreev(evidence->columns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, clear_evidence)

/* SL_NONE if none fits. */
static guint find_row(const SlTable *rows, const SlFindingKey *key) {
  guint best = SL_NONE;
  for (guint row = 0; row < sl_table_n_rows(rows); row++) {
    double severity = sl_number_in_row(rows, row, "severity_s");
    const char *subject = sl_finding_subject(sl_table_trace(rows), sl_table_place(rows, row));
    if ((key->rule->threshold > 0 && isnan(severity)) ||
        (key->subject && !g_str_equal(subject, key->subject)))
      continue;
    if (row == key->row)
      return row;
    if (best == SL_NONE || severity > sl_number_in_row(rows, best, "severity_s"))
      best = row;
  }
  return best;
}

static gboolean run_queries(Evidence *evidence, const SlSqlSource *source, const SlFindingKey *key,
                            GError **error) {
  const SlRule *rule = key->rule;
  g_autoptr(SlSql) database = sl_sql_new(source, SL_USUAL_TIME_LIMIT);
  if (!sl_rule_check_needs(rule, database, source->trace, error))
    return FALSE;
  evidence->findings = sl_sql_query(database, rule->query, error);
  if (!evidence->findings)
    return FALSE;
  guint row = find_row(evidence->findings, key);
  if (row == SL_NONE)
    return sl_fail(error, SL_ERROR_NOT_MEASURABLE,
                   _("The rule “%s” has no such finding in this part of the run."), rule->name);
  evidence->finding =
      sl_finding_new(rule, evidence->findings, row, sl_rule_all_time(rule, source->trace, source->filter));
  evidence->parts = sl_sql_query_about(database, evidence->file.query, evidence->findings, row, error);
  return evidence->parts != NULL;
}

static SlColumnKind kind_of(const Evidence *evidence, const char *name) {
  const SlTable *const tables[] = {evidence->parts, evidence->findings};
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    guint column = sl_table_find_column(tables[i], name);
    if (column != SL_NONE && !sl_column_holds_names(sl_table_column(tables[i], column)->kind))
      return sl_table_column(tables[i], column)->kind;
  }
  return SL_COLUMN_FRACTION;
}

static SlTable *new_table(const Evidence *evidence) {
  SlTable *table = sl_table_new(sl_table_trace(evidence->parts),
                                &(SlColumn){"name", evidence->finding->rule->title, SL_COLUMN_TEXT}, 1);
  for (char **name = evidence->columns; *name; name++) {
    g_autofree char *key = g_strconcat("Label.", *name, NULL),
                    *label = sl_query_file_words(&evidence->file, key);
    sl_table_add_column(table, &(SlColumn){*name, label, kind_of(evidence, *name), .is_optional = TRUE});
  }
  /* Before there are rows, this only says which column they are ordered by, and so which has the bars. */
  sl_table_sort(table, evidence->columns[0], TRUE);
  return table;
}

static double part_value(const Evidence *evidence, guint row, const char *name) {
  if (g_str_equal(name, "share"))
    return sl_number_in_row(evidence->parts, row, "severity_s") / evidence->finding->severity *
           evidence->finding->share;
  return sl_number_in_row(evidence->parts, row, name);
}

/* NaN where no part has the number. */
static double sum_parts(const Evidence *evidence, const char *name) {
  double sum = NAN;
  for (guint row = 0; row < sl_table_n_rows(evidence->parts); row++) {
    double value = part_value(evidence, row, name);
    sum = isnan(sum) ? value : isnan(value) ? sum : sum + value;
  }
  return sum;
}

static gboolean is_listed(const Evidence *evidence, const char *key, const char *name) {
  g_auto(GStrv) names = sl_query_file_names(&evidence->file, key);
  return g_strv_contains((const char *const *)names, name);
}

static double total_value(const Evidence *evidence, guint row, const char *name) {
  double sum = is_listed(evidence, "Unsummed", name) ? NAN : sum_parts(evidence, name);
  if (!isnan(sum))
    return sum;
  return g_str_equal(name, "share") ? evidence->finding->share
                                    : sl_number_in_row(evidence->findings, row, name);
}

/* A rank that never gets there has no row, and counts as 0. */
static double average_value(const Evidence *evidence, guint row, const char *name) {
  double count =
      fmax(sl_number_in_row(evidence->findings, row, "all_processes"), sl_table_n_rows(evidence->parts));
  return is_listed(evidence, "Averaged", name) ? sum_parts(evidence, name) / count : NAN;
}

/* `key` has the words for the row's name. A file without it wants no such row. */
static gboolean add_row(SlTable *table, const Evidence *evidence, const char *key, const SlTable *rows,
                        guint row, double (*value_of)(const Evidence *, guint, const char *),
                        GError **error) {
  g_autofree char *wording = sl_query_file_words(&evidence->file, key);
  if (!wording)
    return TRUE;
  g_autofree char *name =
      sl_words_fill_in(wording, &(SlWordSource){rows, row, NAN, evidence->phrases}, error);
  if (!name)
    return FALSE;
  sl_table_add_row(table, sl_table_place(rows, row));
  sl_table_put_text(table, name);
  for (guint i = 1; i < sl_table_n_columns(table); i++) {
    const SlColumn *column = sl_table_column(table, i);
    double value = value_of(evidence, row, column->name);
    if (isnan(value) || sl_column_holds_reals(column->kind))
      sl_table_put_real(table, value);
    else
      sl_table_put_integer(table, llround(value));
  }
  return TRUE;
}

static SlTable *tabulate(const Evidence *evidence, GError **error) {
  g_autoptr(SlTable) table = new_table(evidence);
  guint own = evidence->finding->row;
  if (!add_row(table, evidence, "Total", evidence->findings, own, total_value, error) ||
      !add_row(table, evidence, "Average", evidence->findings, own, average_value, error))
    return NULL;
  for (guint row = 0; row < sl_table_n_rows(evidence->parts); row++)
    if (!add_row(table, evidence, "Row", evidence->parts, row, part_value, error))
      return NULL;
  g_autofree char *note = sl_query_file_words(&evidence->file, "Note");
  if (note)
    sl_table_add_note(table, "%s", note);
  return g_steal_pointer(&table);
}

SlTable *sl_evidence_table(const SlSqlSource *selection, const SlFindingKey *key, GError **error) {
  if (!key->rule->evidence) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The rule “%s” names no evidence."), key->rule->name);
    return NULL;
  }
  g_autoptr(GBytes) text = sl_rule_evidence_text(key->rule);
  g_auto(Evidence) evidence = {{"Evidence", .is_built_in = TRUE}};
  g_auto(SlDiagnosedPart) scope = {0};
  if (!sl_query_file_parse(&evidence.file, g_bytes_get_data(text, NULL), error) ||
      !sl_diagnosed_part_choose(&scope, selection->trace, selection->filter, NULL, selection->job, error))
    return NULL;
  evidence.phrases = sl_query_file_phrases(&evidence.file);
  evidence.columns = sl_query_file_keys_after(&evidence.file, "Label.");
  SlSqlSource source = {selection->trace, sl_rule_filter(key->rule, &scope, selection->filter),
                        selection->job};
  SlTable *table = run_queries(&evidence, &source, key, error) ? tabulate(&evidence, error) : NULL;
  if (table && scope.sentence && source.filter == scope.filter)
    sl_table_add_note(table, "%s", scope.sentence);
  return table;
}

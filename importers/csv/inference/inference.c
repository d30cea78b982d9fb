#include "importers/csv/inference/evidence.h"

#include "core/i18n.h"

static const SlProblemKind column_inferred = {
    "column_inferred", N_("A column has an unknown title, and was understood from its values.")};
static const SlProblemKind column_ignored = {
    "column_ignored", N_("A column was ignored, though its values suggest that it may change the result.")};

void sl_evidence_take(SlEvidence *evidence, SlUnusedColumn *column, SlField field) {
  const char *name = sl_fields[field].name, *title = column->header->title;
  column->is_taken = TRUE;
  for (guint i = 0; i < evidence->clues->len && field == SL_FIELD_PROCESS; i++) {
    SlClue *clue = &g_array_index(evidence->clues, SlClue, i);
    clue->place += (guint64)sl_value_id(column, clue) << 32;
  }
  sl_mapping_assign(evidence->mapping, field, column->index);
  evidence->mapping->is_split_by_node |= field == SL_FIELD_NODE;
  sl_problems_add_detailed(evidence->inquiry->problems, &column_inferred, 1,
                           _("%s: “%s” is read as with --column %s=%s; --column %s= ignores it"),
                           sl_lines_name(sl_csv_lines(evidence->csv)), title, name, title, name);
}

void sl_evidence_doubt(const SlEvidence *evidence, const SlUnusedColumn *column, SlField field) {
  const char *title = column->header->title;
  if (!(evidence->mapping->declined & 1U << field))
    sl_problems_add_detailed(evidence->inquiry->problems, &column_ignored, 1,
                             _("%s: to use “%s”, give --column %s=%s"),
                             sl_lines_name(sl_csv_lines(evidence->csv)), title, sl_fields[field].name, title);
}

void sl_mapping_infer(SlMapping *mapping, const SlInquiry *inquiry) {
  g_autoptr(SlCsv) csv = mapping->dialect->quirks & SL_QUIRK_ANYONES
                             ? sl_csv_open(inquiry->path, sl_dialects_know, NULL, NULL)
                             : NULL;
  if (!csv)
    return;
  g_auto(SlEvidence) evidence = {mapping, inquiry, csv};
  sl_evidence_gather(&evidence);
  if (evidence.columns->len > 0 && evidence.clues->len > 0) {
    sl_infer_peers(&evidence);
    sl_infer_places(&evidence);
  }
  mapping->has_mpi_calls = mapping->columns[SL_FIELD_EVENT_TYPE] == SL_NONE &&
                           mapping->columns[SL_FIELD_PEER] != SL_NONE &&
                           mapping->columns[SL_FIELD_PROCESS] != SL_NONE;
}

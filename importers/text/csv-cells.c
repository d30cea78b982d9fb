#include "importers/text/csv-private.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/numbers.h"

enum { LONGEST_QUOTATION = 40 };

static const char *title_of(const SlCsv *csv, guint column) {
  return g_array_index(csv->columns, SlCsvColumn, column).title;
}

gboolean sl_csv_reject_cell(SlCsv *csv, guint column) {
  if (column >= csv->columns->len)
    return sl_csv_reject(csv, _("it needs a column that the table lacks"));
  const char *text = sl_csv_text(csv, column);
  g_autofree char *shown = g_utf8_make_valid(text, (gssize)strnlen(text, LONGEST_QUOTATION));
  g_autofree char *cause =
      *text ? g_strdup_printf(_("“%s” is not valid for “%s”"), shown, title_of(csv, column))
            : g_strdup_printf(_("“%s” is empty"), title_of(csv, column));
  return sl_csv_reject(csv, cause);
}

static gboolean refuse(SlCsv *csv, guint column, SlNumberStatus status) {
  if (status != SL_NUMBER_AMBIGUOUS)
    return sl_csv_reject_cell(csv, column);
  sl_lines_fail(csv->lines, SL_ERROR_NEEDS_MAPPING,
                _("“%s” is ambiguous: its separator may be a decimal mark or may group thousands. Say which "
                  "with --decimal-mark point or --decimal-mark comma."),
                sl_csv_text(csv, column));
  return FALSE;
}

gboolean sl_csv_integer(SlCsv *csv, guint column, gint64 *value) {
  SlNumberStatus status = sl_parse_scaled(sl_csv_text(csv, column), csv->decimal_mark, 1, value);
  return status == SL_NUMBER_EXACT || refuse(csv, column, status);
}

static SlNumberStatus parse_size(const char *text, char mark, gint64 *bytes) {
  const char *unit = text + strspn(text, "0123456789., ");
  if (!g_regex_match_simple("^([kKMGT]i?)?B$", unit, G_REGEX_RAW, 0))
    return SL_NUMBER_INVALID;
  g_autofree char *number = g_strndup(text, (gsize)(unit - text));
  return sl_parse_scaled(g_strchomp(number), mark, sl_size_unit(unit, FALSE), bytes);
}

gboolean sl_csv_scaled(SlCsv *csv, guint column, gint64 factor, gint64 *value) {
  SlNumberStatus status = sl_parse_scaled(sl_csv_text(csv, column), csv->decimal_mark, factor, value);
  if (status == SL_NUMBER_INVALID)
    status = parse_size(sl_csv_text(csv, column), csv->decimal_mark, value);
  return status <= SL_NUMBER_ROUNDED || refuse(csv, column, status);
}

gboolean sl_csv_real(SlCsv *csv, guint column, double *value) {
  SlNumberStatus status = sl_parse_real(sl_csv_text(csv, column), csv->decimal_mark, value);
  return status == SL_NUMBER_EXACT || refuse(csv, column, status);
}

static SlNumberStatus parse_with_unit(const char *text, char mark, SlTicks *time) {
  const char *suffix = text + strspn(text, "0123456789+-.,eE ");
  gint64 unit = sl_time_unit(suffix);
  if (!unit)
    return sl_parse_date_time(text, time);
  g_autofree char *number = g_strndup(text, (gsize)(suffix - text));
  return sl_parse_scaled(g_strchomp(number), mark, unit, time);
}

gboolean sl_csv_time(SlCsv *csv, guint column, gint64 unit, SlTicks *time) {
  const char *text = sl_csv_text(csv, column);
  SlNumberStatus status = sl_parse_scaled(text, csv->decimal_mark, MAX(unit, 1), time);
  if (status == SL_NUMBER_INVALID) {
    status = parse_with_unit(text, csv->decimal_mark, time);
  } else if (unit == 0) {
    sl_lines_fail(csv->lines, SL_ERROR_NEEDS_MAPPING,
                  _("the column “%s” names no known time unit. Put ns, us, ms or s in the header, as in "
                    "“start (ms)”, or give it with --time-unit."),
                  title_of(csv, column));
    return FALSE;
  }
  if (status == SL_NUMBER_INVALID && strchr(text, ':'))
    return sl_csv_reject(csv, _("a date and time must follow ISO 8601, as in 2024-03-14T09:26:53.5"));
  csv->n_rounded += status == SL_NUMBER_ROUNDED;
  return status <= SL_NUMBER_ROUNDED || refuse(csv, column, status);
}

static gboolean is_labelled_total(const SlCsv *csv) {
  gboolean is_total = FALSE;
  for (guint i = 0; i < csv->n_cells && !is_total; i++) {
    SlCsvColumn label;
    sl_csv_column_init(&label, sl_csv_text(csv, i));
    is_total = sl_csv_key_is(label.key, "total|totals|grandtotal|sum|summe|gesamt|gesamtergebnis|ergebnis");
    sl_csv_column_clear(&label);
  }
  return is_total;
}

gboolean sl_csv_is_no_total(SlCsv *csv, guint64 amount) {
  if (amount == csv->sum && amount > 0 && csv->n_summed >= 2 && is_labelled_total(csv))
    return sl_csv_reject(csv, _("it is the total of the rows above"));
  csv->sum += amount;
  csv->n_summed++;
  return TRUE;
}

#include "importers/memory/cells.h"

#include "core/i18n.h"
#include "importers/text/numbers.h"

/* GLib's parsers cost as much as splitting the row does. */
gboolean sl_parse_address(const char *text, guint base, guint64 *value) {
  if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
    text += 2;
    base = 16;
  }
  guint64 number = 0;
  for (const char *at = text; *at; at++) {
    /* pandas writes the integers of a column with gaps as "7.0". */
    if (*at == '.' && at > text && strcmp(at, ".0") == 0)
      break;
    guint digit = (guint)(*at & 0xf) + (*at >> 6) * 9;
    if (!g_ascii_isxdigit(*at) || digit >= base || __builtin_mul_overflow(number, base, &number) ||
        __builtin_add_overflow(number, digit, &number))
      return FALSE;
  }
  *value = number;
  return *text != '\0';
}

gboolean sl_cell_known_number(SlCsv *csv, guint column, guint32 *value) {
  gint64 number;
  if (!sl_csv_integer(csv, column, &number))
    return FALSE;
  *value = (guint32)number;
  return (number >= -1 && number <= SL_NONE) || sl_csv_reject_cell(csv, column);
}

gboolean sl_cell_size(SlCsv *csv, guint column, guint64 *value) {
  gint64 number;
  if (g_str_has_prefix(sl_csv_text(csv, column), "0x"))
    return sl_cell_address(csv, column, 16, value);
  gint64 unit = sl_size_unit(g_array_index(sl_csv_columns(csv), SlCsvColumn, column).unit, FALSE);
  if (!(unit == 1 ? sl_csv_integer(csv, column, &number) : sl_csv_scaled(csv, column, unit, &number)))
    return FALSE;
  *value = (guint64)number;
  return number >= 0 || sl_csv_reject_cell(csv, column);
}

gboolean sl_cell_require(SlCsv *csv, guint column) {
  return !sl_cell_is_unknown(csv, column) || sl_csv_reject_cell(csv, column);
}

void sl_report_lookalike(SlRecording *recording, const SlCsv *csv, const char *stems, const char *title) {
  static const SlProblemKind unread_column = {
      "unread_column", N_("A column’s title is not one of those known, so its values were not read.")};
  for (guint i = 0; i < sl_csv_columns(csv)->len; i++) {
    const SlCsvColumn *column = &g_array_index(sl_csv_columns(csv), SlCsvColumn, i);
    if (g_regex_match_simple(stems, column->key, 0, 0))
      sl_problems_add_detailed(sl_import_problems(recording->import), &unread_column, 1,
                               _("%s: “%s” would be read under the title “%s”"),
                               sl_lines_name(sl_csv_lines(csv)), column->title, title);
  }
}

SlTimeColumn sl_time_column(SlRecording *recording, SlCsv *csv, const char *keys, gint64 usual_unit) {
  guint column = sl_csv_find(csv, keys);
  if (column == SL_NONE)
    return (SlTimeColumn){SL_NONE, 1};
  const char *chosen = sl_options_get(recording->options, "time-unit");
  gint64 unit = sl_time_unit(g_array_index(sl_csv_columns(csv), SlCsvColumn, column).unit);
  if (!unit && chosen)
    unit = sl_time_unit(chosen);
  if (!unit)
    unit = usual_unit;
  char **example = unit ? &recording->timed_file : &recording->untimed_file;
  if (!*example)
    *example = g_strdup(sl_lines_name(sl_csv_lines(csv)));
  return (SlTimeColumn){column, MAX(unit, 1)};
}

gboolean sl_cell_time(SlCsv *csv, SlTimeColumn time, SlTicks *value) {
  *value = SL_NO_TIME;
  return sl_cell_is_unknown(csv, time.column) || sl_csv_time(csv, time.column, time.unit, value);
}

SlProcessColumn sl_process_column(SlRecording *recording, const SlCsv *csv) {
  if (sl_csv_find(csv, "rank|mpirank|rankid|process|pid|processid") == SL_NONE)
    sl_report_lookalike(recording, csv, "proc(?!essor|edure)|rank|^pe$|task|image|locale", "rank");
  guint rank = sl_csv_find(csv, "rank|mpirank|rankid|process");
  if (rank != SL_NONE)
    return (SlProcessColumn){rank, TRUE, SL_NONE};
  guint host = sl_csv_find(csv, "host|hostname|machine|nodename");
  if (host == SL_NONE)
    sl_report_lookalike(recording, csv, "host|machine|server|computer|^nid$", "host");
  return (SlProcessColumn){sl_csv_find(csv, "pid|processid"), FALSE, host};
}

gboolean sl_cell_process(SlRecording *recording, SlCsv *csv, SlProcessColumn process, SlProcessId *id) {
  *id = (SlProcessId){process.is_rank, 0};
  if (!sl_cell_is_unknown(csv, process.host))
    id->host = sl_recording_host(recording, sl_csv_text(csv, process.host));
  return process.column == SL_NONE || (sl_cell_number(csv, process.column, &id->id) &&
                                       (id->id != SL_NONE || sl_csv_reject_cell(csv, process.column)));
}

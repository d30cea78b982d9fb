#include "importers/text/csv-private.h"

#include "core/i18n.h"

enum { MOST_LINES_IN_A_ROW = 64, PARSER_GROWTH = 1 << 20 };

SlCsv *sl_csv_open(const char *path, SlCsvKnows knows, SlImport *import, GError **error) {
  g_autoptr(SlCsv) csv = g_new0(SlCsv, 1);
  csv->import = import;
  csv->knows = knows;
  csv->columns = g_array_new(FALSE, FALSE, sizeof(SlCsvColumn));
  g_array_set_clear_func(csv->columns, sl_csv_column_clear);
  csv_init(&csv->parser, CSV_REPALL_NL);
  csv_set_blk_size(&csv->parser, PARSER_GROWTH);
  csv->lines = sl_lines_open(path, import, error);
  return csv->lines && sl_csv_read_header(csv, error) ? g_steal_pointer(&csv) : NULL;
}

void sl_csv_free(SlCsv *csv) {
  g_clear_pointer(&csv->lines, sl_lines_free);
  csv_free(&csv->parser);
  g_array_unref(csv->columns);
  g_free(csv->text);
  g_free(csv);
}

const GArray *sl_csv_columns(const SlCsv *csv) {
  return csv->columns;
}

guint sl_csv_find(const SlCsv *csv, const char *keys) {
  return sl_csv_columns_find(csv->columns, keys);
}

SlLines *sl_csv_lines(const SlCsv *csv) {
  return csv->lines;
}

void sl_csv_choose_decimal_mark(SlCsv *csv, const char *choice) {
  if (choice && !g_str_equal(choice, "auto"))
    csv->decimal_mark = g_str_equal(choice, "comma") ? ',' : '.';
}

char sl_csv_decimal_mark(const SlCsv *csv) {
  return csv->decimal_mark;
}

void sl_csv_expect_further_tables(SlCsv *csv) {
  csv->expects_further_tables = TRUE;
}

gboolean sl_csv_is_at_header(const SlCsv *csv) {
  return csv->is_at_header;
}

static void reserve(SlCsv *csv, gsize length) {
  if (csv->text_length + length >= csv->text_capacity) {
    csv->text_capacity = 2 * (csv->text_length + length + 1);
    csv->text = g_realloc(csv->text, csv->text_capacity);
  }
}

static void add_cell(SlCsv *csv, gsize offset, gboolean is_empty) {
  if (!is_empty)
    csv->width = csv->n_cells + 1;
  if (csv->n_cells < SL_CSV_MOST_COLUMNS)
    csv->cells[csv->n_cells++] = offset;
}

static void on_cell(void *bytes, size_t length, void *data) {
  SlCsv *csv = data;
  const char *text = bytes;
  for (; length > 0 && *text == ' '; length--)
    text++;
  while (length > 0 && text[length - 1] == ' ')
    length--;
  reserve(csv, length);
  add_cell(csv, csv->text_length, length == 0);
  if (length > 0)
    memcpy(csv->text + csv->text_length, text, length);
  csv->text_length += length;
  csv->text[csv->text_length++] = '\0';
}

static void on_row(int line_end, void *data) {
  ((SlCsv *)data)->is_complete = TRUE;
}

/* FALSE where the line is malformed. */
static gboolean feed(SlCsv *csv, const SlTextLine *line) {
  if (csv_parse(&csv->parser, line->text, line->length, on_cell, on_row, csv) < line->length)
    return FALSE;
  csv->is_complete = FALSE;
  return csv_parse(&csv->parser, "\n", 1, on_cell, on_row, csv) == 1;
}

/* Cuts a copy of the line in place, in a third of the time of the parser's byte machine. FALSE where a quote
 * does more than enclose a whole cell: such lines are left to the parser. */
static gboolean split_simple(SlCsv *csv, const SlTextLine *line) {
  reserve(csv, line->length);
  char *at = memcpy(csv->text, line->text, line->length), *line_end = at + line->length;
  char delimiter = (char)csv_get_delim(&csv->parser);
  *line_end = delimiter;
  for (char *end, *next; at <= line_end; at = next) {
    while (at < line_end && *at != delimiter && (*at == ' ' || *at == '\t'))
      at++;
    gboolean is_quoted = *at == '"';
    at += is_quoted;
    end = memchr(at, is_quoted ? '"' : delimiter, (gsize)(line_end + 1 - at));
    if (!end || end[is_quoted] != delimiter)
      return FALSE;
    next = end + is_quoted + 1;
    while (at < end && *at == ' ')
      at++;
    while (end > at && (end[-1] == ' ' || (end[-1] == '\t' && !is_quoted)))
      end--;
    *end = '\0';
    add_cell(csv, (gsize)(at - csv->text), end == at);
  }
  return TRUE;
}

gboolean sl_csv_split(SlCsv *csv, const SlTextLine *line) {
  if (!csv->is_complete)
    csv_fini(&csv->parser, NULL, NULL, NULL);
  csv->text_length = csv->n_cells = csv->width = 0;
  csv->is_complete = split_simple(csv, line);
  if (csv->is_complete)
    return TRUE;
  csv->n_cells = csv->width = 0;
  return feed(csv, line) && csv->is_complete;
}

/* Either a cell holds line ends, or its quote is a stray one, which must not swallow the rows after it. */
static gboolean close_quote(SlCsv *csv) {
  sl_lines_hold(csv->lines);
  csv_set_opts(&csv->parser, CSV_REPALL_NL | CSV_STRICT);
  SlTextLine line;
  gsize length = 0;
  for (guint n = 1; n < MOST_LINES_IN_A_ROW && length < SL_LONGEST_LINE && !csv->is_complete; n++) {
    if (!sl_lines_next(csv->lines, &line) || !feed(csv, &line))
      break;
    length += line.length;
  }
  csv_set_opts(&csv->parser, CSV_REPALL_NL);
  sl_lines_release(csv->lines, !csv->is_complete);
  return csv->is_complete;
}

static gboolean repeats_header(const SlCsv *csv) {
  if (*sl_csv_text(csv, 0) != *g_array_index(csv->columns, SlCsvColumn, 0).title)
    return FALSE;
  for (guint i = 0; i < csv->columns->len; i++)
    if (strcmp(sl_csv_text(csv, i), g_array_index(csv->columns, SlCsvColumn, i).title) != 0)
      return FALSE;
  return TRUE;
}

/* A name such as "#pragma omp for" may come first in a row, so a blank or a lack of cells must follow. */
static gboolean is_comment(const SlCsv *csv) {
  const char *first = sl_csv_text(csv, 0);
  return (first[0] == '#' || (first[0] == '=' && first[1] == '=')) && (first[1] == ' ' || csv->width == 1);
}

gboolean sl_csv_next(SlCsv *csv) {
  for (SlTextLine line; sl_lines_next(csv->lines, &line);) {
    csv->line_number = sl_lines_number(csv->lines);
    if (memchr(line.text, '\0', line.length))
      sl_csv_reject(csv, _("it holds a zero byte"));
    else if (!sl_csv_split(csv, &line) && !close_quote(csv))
      sl_csv_reject(csv, _("a quote is never closed"));
    else if (csv->width == 0 || is_comment(csv) || repeats_header(csv))
      continue;
    else if ((csv->is_at_header = csv->expects_further_tables && sl_csv_take_further_header(csv)) ||
             csv->width <= csv->columns->len)
      return TRUE;
    else
      sl_csv_reject(csv,
                    _("it has more cells than the header; a name that holds the separator needs quotes"));
  }
  return FALSE;
}

const char *sl_csv_text(const SlCsv *csv, guint column) {
  return column < csv->n_cells ? csv->text + csv->cells[column] : "";
}

gboolean sl_csv_reject(SlCsv *csv, const char *cause) {
  sl_lines_reject(csv->lines, csv->line_number, cause);
  return FALSE;
}

gboolean sl_csv_finish(SlCsv *csv, GError **error) {
  if (csv->import)
    sl_input_count_rounded(csv->import, sl_lines_name(csv->lines), csv->n_rounded);
  csv->n_rounded = 0;
  return sl_lines_finish(csv->lines, error);
}

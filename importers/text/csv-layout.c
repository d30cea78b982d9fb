/* Finds a table's header, delimiter and decimal mark in its first lines. */
#include "importers/text/csv-private.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/numbers.h"

enum {
  HEADER_WITHIN_LINES = 200,
  MARK_WITHIN_LINES = 2000,
  MOST_HELD_BYTES = 1 << 20,
  CERTAIN_NAMES = 4,
  TELLING_LINES = 20
};

typedef struct {
  guint64 line_number;
  char delimiter;
  guint n_cells, n_known, n_words;
  gboolean is_followed; /* The next row has as many cells. */
} Candidate;

static int is_blank(unsigned char character) {
  return character == ' ';
}

static void use_delimiter(SlCsv *csv, char delimiter) {
  csv_set_delim(&csv->parser, (unsigned char)delimiter);
  csv_set_space_func(&csv->parser, delimiter == '\t' ? is_blank : NULL);
}

static gboolean has_control(const char *text) {
  while (*text && (!g_ascii_iscntrl(*text) || g_ascii_isspace(*text)))
    text++;
  return *text != '\0';
}

static Candidate assess(const SlCsv *csv, char delimiter) {
  Candidate candidate = {sl_lines_number(csv->lines), delimiter, csv->n_cells};
  for (guint i = 0; i < csv->n_cells; i++) {
    const char *text = sl_csv_text(csv, i);
    if (has_control(text))
      return (Candidate){0};
    if (!*text || g_ascii_isdigit(*text))
      continue;
    SlCsvColumn column;
    sl_csv_column_init(&column, text);
    candidate.n_words++;
    candidate.n_known += csv->knows(column.key) != FALSE;
    sl_csv_column_clear(&column);
  }
  return candidate;
}

/* One known name may be chance, as in a row whose function is called "start". Of several certain headers,
 * the first wins. */
static guint64 score(const Candidate *candidate) {
  if (candidate->n_words < 2)
    return 0;
  if (candidate->n_known >= CERTAIN_NAMES)
    return G_MAXUINT64;
  guint64 known = candidate->n_known < 2 ? 0 : candidate->n_known;
  return (known * 2 + (guint)candidate->is_followed) * (SL_CSV_MOST_COLUMNS + 1) + candidate->n_words;
}

static gboolean look_ahead(SlCsv *csv, guint64 most_lines, gsize *held, SlTextLine *line) {
  if (sl_lines_number(csv->lines) >= most_lines || *held > MOST_HELD_BYTES ||
      !sl_lines_next(csv->lines, line))
    return FALSE;
  *held += line->length;
  return TRUE;
}

static void keep_better(Candidate *best, const Candidate *other) {
  if (score(other) > score(best))
    *best = *other;
}

static void try_delimiter(SlCsv *csv, char delimiter, Candidate *best) {
  use_delimiter(csv, delimiter);
  sl_lines_hold(csv->lines);
  Candidate previous = {0};
  gsize held = 0;
  for (SlTextLine line; look_ahead(csv, HEADER_WITHIN_LINES, &held, &line);) {
    if (!sl_csv_split(csv, &line) || csv->width == 0)
      continue;
    previous.is_followed = previous.n_cells == csv->n_cells;
    keep_better(best, &previous);
    previous = assess(csv, delimiter);
  }
  keep_better(best, &previous);
  sl_lines_release(csv->lines, TRUE);
}

/* Without proof, a point is decimal, except among semicolons; a comma is never taken on trust. */
static char find_decimal_mark(SlCsv *csv, char delimiter) {
  gboolean has_point = FALSE, has_comma = FALSE, has_doubtful_comma = FALSE;
  guint names = sl_csv_find(csv, "name");
  sl_lines_hold(csv->lines);
  gsize held = 0;
  for (SlTextLine line; look_ahead(csv, MARK_WITHIN_LINES, &held, &line);) {
    sl_csv_split(csv, &line);
    for (guint i = 0; i < csv->n_cells; i++) {
      const char *text = i == names ? "" : sl_csv_text(csv, i);
      gint64 value;
      char mark = sl_decimal_mark_of(text);
      has_point |= mark == '.';
      has_comma |= mark == ',';
      has_doubtful_comma |= strchr(text, ',') && sl_parse_scaled(text, 0, 1, &value) == SL_NUMBER_AMBIGUOUS;
    }
  }
  sl_lines_release(csv->lines, TRUE);
  if (has_point != has_comma)
    return has_point ? '.' : ',';
  return delimiter == ';' || has_doubtful_comma ? '\0' : '.';
}

/* Prose and source code have separators too, but not row after row with as many, and with numbers between. */
static gboolean heads_a_table(SlCsv *csv, const Candidate *header) {
  if (header->n_known >= 2 && header->n_known * 2 > header->n_words && header->line_number == 1)
    return TRUE;
  guint n_rows = 0, n_alike = 0;
  sl_lines_hold(csv->lines);
  gsize held = 0;
  for (SlTextLine line; look_ahead(csv, header->line_number + TELLING_LINES, &held, &line);) {
    if (!sl_csv_split(csv, &line) || csv->width == 0)
      continue;
    gboolean has_number = FALSE;
    for (guint i = 0; i < csv->n_cells; i++)
      has_number |= g_ascii_isdigit(sl_csv_text(csv, i)[strspn(sl_csv_text(csv, i), "+-.")]);
    n_rows++;
    n_alike += has_number && csv->n_cells >= header->n_words && csv->width <= header->n_cells;
  }
  sl_lines_release(csv->lines, TRUE);
  return header->n_known >= CERTAIN_NAMES ||
         (header->n_known >= 2 ? n_alike * 4 >= n_rows : n_alike * 2 > n_rows);
}

static void take_header(SlCsv *csv) {
  csv->n_summed = csv->sum = 0;
  g_array_set_size(csv->columns, 0);
  g_array_set_size(csv->columns, MIN(csv->width, SL_CSV_MOST_COLUMNS));
  for (guint i = 0; i < csv->columns->len; i++)
    sl_csv_column_init(&g_array_index(csv->columns, SlCsvColumn, i), sl_csv_text(csv, i));
}

gboolean sl_csv_take_further_header(SlCsv *csv) {
  for (guint i = 0; i < csv->n_cells; i++)
    if (g_ascii_isdigit(*sl_csv_text(csv, i)))
      return FALSE;
  Candidate candidate = assess(csv, 0);
  if (candidate.n_known < 2 || candidate.n_words < MAX(csv->width, 3))
    return FALSE;
  take_header(csv);
  return TRUE;
}

static gboolean is_empty(SlCsv *csv) {
  SlTextLine line;
  return !sl_lines_next(csv->lines, &line);
}

static gboolean refuse(const SlCsv *csv, GError **error) {
  return sl_fail(
      error, SL_ERROR_UNREADABLE,
      _("%s is in none of the formats that Slackline reads. For a table, it has no header row that names "
        "its columns, separated by commas, semicolons or tabs."),
      sl_lines_name(csv->lines));
}

gboolean sl_csv_read_header(SlCsv *csv, GError **error) {
  Candidate header = {0};
  for (const char *delimiter = ",;\t|"; *delimiter; delimiter++)
    try_delimiter(csv, *delimiter, &header);
  if (!sl_lines_finish(csv->lines, error))
    return FALSE;
  if (!header.line_number)
    return is_empty(csv) ? sl_fail(error, SL_ERROR_UNREADABLE, _("%s is empty."), sl_lines_name(csv->lines))
                         : refuse(csv, error);
  use_delimiter(csv, header.delimiter);
  SlTextLine line;
  while (sl_lines_next(csv->lines, &line) && sl_lines_number(csv->lines) < header.line_number)
    continue;
  sl_csv_split(csv, &line);
  if (csv->width > SL_CSV_MOST_COLUMNS)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s has more than the limit of %d columns."),
                   sl_lines_name(csv->lines), SL_CSV_MOST_COLUMNS);
  take_header(csv);
  if (!heads_a_table(csv, &header))
    return sl_lines_finish(csv->lines, error) && refuse(csv, error);
  csv->decimal_mark = find_decimal_mark(csv, header.delimiter);
  return sl_lines_finish(csv->lines, error);
}

#include "importers/csv/writing/sheet.h"

#include "importers/csv/escapes.h"

enum { PIECE_SIZE = 1 << 20, MOST_DIGITS = 20 };

void sl_sheet_add_header(SlSheet *sheet, const char *time_unit) {
  g_string_append_printf(sheet->text,
                         "event_type,process,thread,time (%s),name,duration (%s),peer,tag,communicator,bytes,"
                         "bytes_received,id,value,attributes\n",
                         time_unit, time_unit);
}

void sl_sheet_flush(SlSheet *sheet) {
  if (!sheet->error && sl_job_continue(sheet->job, &sheet->error))
    sheet->sink(sheet->text->str, sheet->data, &sheet->error);
  g_string_truncate(sheet->text, 0);
}

static void move_to(SlSheet *sheet, SlSheetCell cell) {
  for (; sheet->cell < cell; sheet->cell++)
    g_string_append_c(sheet->text, ',');
}

/* printf would take most of the time of a conversion. */
void sl_sheet_put_number(SlSheet *sheet, SlSheetCell cell, guint64 number) {
  char digits[MOST_DIGITS], *end = digits + MOST_DIGITS, *first = end;
  do
    *--first = (char)('0' + number % 10);
  while ((number /= 10) > 0);
  move_to(sheet, cell);
  g_string_append_len(sheet->text, first, end - first);
}

void sl_sheet_put_time(SlSheet *sheet, SlSheetCell cell, SlTicks time) {
  move_to(sheet, cell);
  if (time < 0)
    g_string_append_c(sheet->text, '-');
  sl_sheet_put_number(sheet, cell, (guint64)ABS(time));
}

void sl_sheet_put_real(SlSheet *sheet, SlSheetCell cell, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  move_to(sheet, cell);
  g_string_append(sheet->text, g_ascii_dtostr(text, sizeof text, number));
}

/* Quotes the cell that begins at `start`, if it needs that. */
static void close_cell(GString *text, gsize start) {
  if (!strpbrk(text->str + start, ",;\""))
    return;
  g_autofree char *cell = g_strdup(text->str + start);
  g_string_append_c(g_string_truncate(text, start), '"');
  for (const char *at = cell; *at; at++)
    g_string_append_len(text, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
  g_string_append_c(text, '"');
}

void sl_sheet_put_text(SlSheet *sheet, SlSheetCell cell, const char *text) {
  move_to(sheet, cell);
  gsize start = sheet->text->len;
  sl_escape_cell(sheet->text, text);
  close_cell(sheet->text, start);
}

void sl_sheet_put_attributes(SlSheet *sheet, const char *const *pairs) {
  move_to(sheet, SL_CELL_ATTRIBUTES);
  gsize start = sheet->text->len;
  for (; *pairs; pairs += 2) {
    if (!pairs[1])
      continue;
    g_string_append_printf(sheet->text, "%s%s: ", sheet->text->len > start ? ", " : "", pairs[0]);
    sl_escape_attribute(sheet->text, pairs[1]);
  }
  close_cell(sheet->text, start);
}

void sl_sheet_begin_row(SlSheet *sheet, const char *type, SlTicks time) {
  sheet->cell = SL_CELL_TYPE;
  g_string_append(sheet->text, type);
  if (sheet->process != SL_NONE)
    sl_sheet_put_number(sheet, SL_CELL_PROCESS, sheet->process);
  if (sheet->thread != SL_NONE)
    sl_sheet_put_number(sheet, SL_CELL_THREAD, sheet->thread);
  if (time != SL_NO_TIME)
    sl_sheet_put_time(sheet, SL_CELL_TIME, time);
}

void sl_sheet_end_row(SlSheet *sheet) {
  move_to(sheet, SL_N_CELLS - 1);
  g_string_append_c(sheet->text, '\n');
  if (sheet->text->len >= PIECE_SIZE)
    sl_sheet_flush(sheet);
}

static void define_region(SlSheet *sheet, const char *name, const SlRegion *region) {
  g_autofree char *first = region->first_line ? g_strdup_printf("%u", region->first_line) : NULL;
  g_autofree char *last = region->last_line ? g_strdup_printf("%u", region->last_line) : NULL;
  sl_sheet_begin_row(sheet, sl_plain_row_word(SL_ROW_DEFINE_REGION), SL_NO_TIME);
  sl_sheet_put_text(sheet, SL_CELL_NAME, name);
  sl_sheet_put_attributes(sheet, (const char *[]){"activity", sl_activity_name(region->activity), "role",
                                                  region->role ? sl_role_words[region->role] : NULL, "file",
                                                  region->file, "line", first, "last_line", last, NULL});
  sl_sheet_end_row(sheet);
  g_hash_table_insert(sheet->regions, (gpointer)name, (gpointer)region);
}

void sl_sheet_begin_region_row(SlSheet *sheet, SlCsvRowKind kind, SlTicks time, guint32 region) {
  const SlRegion *described = sl_definitions_region(sheet->trace->definitions, region);
  const char *name = described->name;
  if (g_hash_table_lookup(sheet->regions, name) != described)
    define_region(sheet, name, described);
  sl_sheet_begin_row(sheet, sl_plain_row_word(kind), time);
  sl_sheet_put_text(sheet, SL_CELL_NAME, name);
}

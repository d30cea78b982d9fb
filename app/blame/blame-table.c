#include "app/blame/blame-table.h"

#include "app/blame/labels.h"
#include "app/blame/rows.h"
#include "core/number-ranges.h"
#include "core/order.h"
#include "table/csv.h"

static void add_row(GString *csv, const char *variable, const char *file, const GArray *numbers,
                    const char *depends_on, const char *through) {
  g_autofree char *lines =
      numbers ? g_strdelimit(sl_number_ranges_format((const guint32 *)numbers->data, numbers->len), ",", ' ')
              : NULL;
  const char *cells[] = {variable, file, lines, depends_on, through};
  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    if (cells[i] && *cells[i])
      sl_csv_append_name(csv, cells[i]);
    g_string_append_c(csv, i + 1 < G_N_ELEMENTS(cells) ? ',' : '\n');
  }
}

/* A row for each file and each place of a callee. `callee` is for lines that have no such place. */
static void add_lines(GString *csv, const char *variable, const GArray *lines, const char *callee) {
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; i < lines->len; i++) {
    const SlSlicedLine *line = &g_array_index(lines, SlSlicedLine, i);
    g_array_append_val(numbers, line->line.line);
    if (i + 1 < lines->len && line[1].through == line->through && line[1].line.file == line->line.file)
      continue;
    g_autoptr(GString) through = g_string_new(callee);
    if (line->through && line->through->is_written)
      sl_append_own_label(through, line->through);
    add_row(csv, variable, line->line.file, numbers, NULL, through->str);
    g_array_set_size(numbers, 0);
  }
}

static void add_dependencies(GString *csv, const char *variable, const SlSlicedPlace *row) {
  g_autoptr(GPtrArray) places = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < row->reads->len; i++)
    sl_read_find_places(g_array_index(row->reads, SlRead, i), places);
  for (guint i = 0; i < places->len; i++) {
    SlDataPlace *place = places->pdata[i];
    if (place->is_written && place != row->place && g_hash_table_add(seen, place))
      sl_append_own_label(g_string_append(names, names->len ? " " : ""), place);
  }
  if (names->len > 0)
    add_row(csv, variable, NULL, NULL, names->str, NULL);
}

static void add_place(GString *csv, const SlSlicedPlace *row,
                      void (*append_label)(GString *, const SlDataPlace *)) {
  g_autoptr(GString) label = g_string_new(NULL);
  append_label(label, row->place);
  add_lines(csv, label->str, row->lines, NULL);
  add_dependencies(csv, label->str, row);
}

static void note_line(GHashTable *lines, const SlCodeFunction *callee, SlCodeLine line) {
  if (!g_hash_table_contains(lines, callee))
    g_hash_table_insert(lines, (gpointer)callee, g_array_new(FALSE, FALSE, sizeof(SlSlicedLine)));
  if (line.file)
    g_array_append_vals(g_hash_table_lookup(lines, callee), &(SlSlicedLine){line}, 1);
}

/* The function's own lines and calls, by which a sampled stack is followed. */
static void add_function(GString *csv, const SlProgram *program, const SlCodeFunction *function) {
  g_autoptr(GHashTable) lines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
  note_line(lines, NULL, sl_program_line(program, function->code));
  for (guint i = 0; i < function->instructions->len; i++) {
    LLVMValueRef at = function->instructions->pdata[i];
    g_autoptr(GArray) callees = sl_is_call(at) ? sl_callees_of(program, at) : NULL;
    note_line(lines, NULL, sl_program_line(program, at));
    for (guint c = 0; callees && c < callees->len; c++)
      note_line(lines, g_array_index(callees, SlCallee, c).function, sl_program_line(program, at));
  }
  for (guint i = 0; i <= function->callees->len; i++) {
    const SlCodeFunction *callee = i > 0 ? function->callees->pdata[i - 1] : NULL;
    sl_row_lines_tidy(g_hash_table_lookup(lines, callee));
    add_lines(csv, function->label, g_hash_table_lookup(lines, callee), callee ? callee->label : NULL);
  }
}

GString *sl_blame_table(SlProgram *program) {
  sl_program_label(program);
  GString *csv = g_string_new("variable,file,lines,depends_on,through\n");
  for (guint f = 0; f < program->functions->len; f++) {
    const SlCodeFunction *function = program->functions->pdata[f];
    add_function(csv, program, function);
    for (guint i = 0; i < function->rows->len; i++) {
      const SlSlicedPlace *row = function->rows->pdata[i];
      add_place(csv, row, sl_append_label);
      if (sl_has_own_label(row->place))
        add_place(csv, row, sl_append_own_label);
    }
  }
  return csv;
}

/* Address, data source, weight and instruction are each a number that is padded to 16 columns. Only their
 * order, and the text that follows them, tell which is which. */
#include "importers/perf/syntax.h"

enum { CELL_WIDTH = 16, MOST_CELLS = 8, FEWEST_ADDRESS_DIGITS = 6 };

typedef struct {
  SlPerfText number, text;
  guint64 value; /* As hexadecimal. */
} Cell;

static guint split_cells(SlPerfText rest, gboolean is_tracepoint, Cell *cells) {
  guint count = 0;
  for (const char *at = rest.from; at < rest.to && count < MOST_CELLS;) {
    SlPerfText word = sl_perf_first_word((SlPerfText){at, rest.to});
    guint64 value;
    gboolean may_begin_cell = word.to - at >= CELL_WIDTH || (at == rest.from && !is_tracepoint);
    if (may_begin_cell && sl_perf_number(word, 16, &value))
      cells[count++] = (Cell){word, {word.to, word.to}, value};
    else if (count > 0 && word.from < word.to)
      cells[count - 1].text = sl_perf_trim((SlPerfText){cells[count - 1].number.to, word.to});
    at = word.to;
  }
  return count;
}

static gboolean is_data_source(const Cell *cell) {
  return sl_perf_begins(cell->text, "|");
}

/* Later cells, such as the physical address, have no symbol. */
static guint find_instruction(const Cell *cells, guint count) {
  for (guint i = count; i-- > 0 && !is_data_source(&cells[i]);)
    if (sl_perf_length(cells[i].text) > 0)
      return i;
  return count == 1 && !is_data_source(cells) ? 0 : count;
}

static gboolean is_address(const Cell *cells, guint count) {
  guint64 decimal;
  return !is_data_source(cells) &&
         (sl_perf_length(cells->text) > 0 || sl_perf_length(cells->number) >= FEWEST_ADDRESS_DIGITS ||
          !sl_perf_number(cells->number, 10, &decimal) ||
          (count > 1 && (decimal == 0 || is_data_source(&cells[1]))));
}

SlPerfFields sl_perf_parse_fields(SlPerfText rest, gboolean has_stack, gboolean is_tracepoint) {
  Cell cells[MOST_CELLS];
  guint count = split_cells(rest, is_tracepoint, cells), next = 0;
  SlPerfFields fields = {.variable = {rest.to, rest.to}, .code = {rest.to, rest.to}};
  guint instruction = has_stack ? count : find_instruction(cells, count);
  if (instruction < count)
    fields.code = (SlPerfText){cells[instruction].number.from, cells[instruction].text.to};
  if (is_tracepoint)
    return fields;
  if (next < instruction && is_address(cells, instruction)) {
    SlPerfText module;
    sl_perf_parse_symbol(cells->text, &fields.variable, &module);
    fields.address = cells[next++].value;
  }
  if (next < instruction && is_data_source(&cells[next]))
    fields.data_source = cells[next++].value;
  if (next < instruction)
    sl_perf_number(cells[next].number, 10, &fields.weight);
  return fields;
}

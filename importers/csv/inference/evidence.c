#include "importers/csv/inference/evidence.h"

#include "core/order.h"
#include "importers/csv/event-table.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

enum { MOST_COLUMNS = 24, MOST_VALUES = 1 << 17 };

typedef struct {
  SlEvidence *evidence;
  GHashTable *places;
  GString *place;
} Gathering;

static void free_column(gpointer data) {
  SlUnusedColumn *column = data;
  g_array_unref(column->cells);
  g_array_unref(column->values);
  g_hash_table_unref(column->ids);
  g_free(column);
}

static gboolean is_used(const SlMapping *mapping, SlField field) {
  const guint *columns = mapping->columns;
  switch (field) {
  case SL_FIELD_PID:
    return columns[SL_FIELD_PROCESS] == SL_NONE;
  case SL_FIELD_NODE:
    return mapping->is_split_by_node;
  case SL_FIELD_DEVICE:
    return columns[SL_FIELD_STREAM] != SL_NONE;
  case SL_FIELD_ID:
    return columns[SL_FIELD_EVENT_TYPE] != SL_NONE;
  default:
    return TRUE;
  }
}

/* pandas and R number the rows in a column without a title. */
static gboolean is_candidate(const SlMapping *mapping, guint index, const SlCsvColumn *header) {
  for (guint field = 0; field < SL_N_FIELDS; field++)
    if (mapping->columns[field] == index && is_used(mapping, field))
      return FALSE;
  return *header->key && !sl_time_unit(header->unit) && !sl_csv_key_is(header->key, "index|unnamed0|row");
}

static void list_columns(SlEvidence *evidence) {
  const GArray *headers = sl_csv_columns(evidence->csv);
  for (guint i = 0; i < headers->len && evidence->columns->len < MOST_COLUMNS; i++) {
    const SlCsvColumn *header = &g_array_index(headers, SlCsvColumn, i);
    if (!is_candidate(evidence->mapping, i, header))
      continue;
    SlUnusedColumn column = {i, header, g_array_new(FALSE, FALSE, sizeof(guint32)),
                             g_array_new(FALSE, FALSE, sizeof(SlCellValue)),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_array_append_vals(column.values, &(SlCellValue){SL_NONE}, 1);
    g_ptr_array_add(evidence->columns, g_memdup2(&column, sizeof column));
  }
}

static SlDirection direction_of(const SlRowType *type) {
  if (!type || type->kind != SL_ROW_EVENT)
    return SL_NO_MESSAGE;
  return type->event == SL_EVENT_SEND      ? SL_SENDS
         : type->event == SL_EVENT_RECEIVE ? SL_RECEIVES
                                           : SL_NO_MESSAGE;
}

/* FALSE for a fraction, or for one value too many: such a column holds measurements. */
static gboolean add_cell(SlUnusedColumn *column, const char *text) {
  guint32 id = GPOINTER_TO_UINT(g_hash_table_lookup(column->ids, text));
  if (id == 0 && !sl_cell_is_blank(text)) {
    gint64 number;
    SlNumberStatus status = sl_parse_scaled(text, '.', 1, &number);
    if (status == SL_NUMBER_ROUNDED || column->values->len > MOST_VALUES)
      return FALSE;
    gboolean is_count = status == SL_NUMBER_EXACT && number >= 0 && number <= G_MAXINT32;
    SlCellValue value = {is_count ? (guint32)number : SL_NONE, direction_of(sl_row_type_named(text))};
    column->has_text |= status != SL_NUMBER_EXACT;
    id = g_array_append_val(column->values, value)->len - 1;
    g_hash_table_insert(column->ids, g_strdup(text), GUINT_TO_POINTER(id));
  }
  g_array_append_val(column->cells, id);
  return TRUE;
}

static guint32 place_of(const Gathering *gathering, const SlEventTable *table) {
  g_string_truncate(gathering->place, 0);
  for (guint field = SL_FIELD_PROCESS; field <= SL_FIELD_STREAM; field++)
    if (table->mapping.columns[field] != SL_NONE && is_used(&table->mapping, field))
      g_string_append_c(g_string_append(gathering->place, sl_row_text(table, field)), '\n');
  gpointer place = g_hash_table_lookup(gathering->places, gathering->place->str);
  if (!place)
    g_hash_table_insert(gathering->places, g_strdup(gathering->place->str),
                        place = GUINT_TO_POINTER(g_hash_table_size(gathering->places) + 1));
  return GPOINTER_TO_UINT(place);
}

static SlClueKind kind_of(const SlEventTable *table, const SlRowType *type) {
  if (table->is_call)
    return SL_CLUE_CALL;
  return type->kind == SL_ROW_ENTER   ? SL_CLUE_ENTER
         : type->kind == SL_ROW_LEAVE ? SL_CLUE_LEAVE
                                      : SL_CLUE_MOMENT;
}

static gboolean add_row(SlEventTable *table, const SlRowType *type, gpointer data) {
  const Gathering *gathering = data;
  SlEvidence *evidence = gathering->evidence;
  const char *name = sl_row_text(table, SL_FIELD_NAME);
  SlClue clue = {
      table->extent,      place_of(gathering, table), evidence->clues->len, *name ? g_str_hash(name) : 0,
      sl_row_rank(table), kind_of(table, type),       direction_of(type)};
  if (table->mapping.columns[SL_FIELD_EVENT_TYPE] == SL_NONE && g_str_has_prefix(name, "MPI_"))
    clue.direction = sl_is_mpi_send(name) ? SL_SENDS : sl_is_mpi_receive(name) ? SL_RECEIVES : SL_NO_MESSAGE;
  g_array_append_val(evidence->clues, clue);
  for (guint i = evidence->columns->len; i-- > 0;) {
    SlUnusedColumn *column = evidence->columns->pdata[i];
    if (!add_cell(column, sl_csv_text(table->csv, column->index)))
      g_ptr_array_remove_index(evidence->columns, i);
  }
  return evidence->columns->len > 0;
}

static int compare_clues(gconstpointer a, gconstpointer b) {
  const SlClue *one = a, *other = b;
  return one->extent.from != other->extent.from ? SL_COMPARE(one->extent.from, other->extent.from)
                                                : SL_COMPARE(other->extent.to, one->extent.to);
}

void sl_evidence_gather(SlEvidence *evidence) {
  evidence->clues = g_array_new(FALSE, FALSE, sizeof(SlClue));
  evidence->columns = g_ptr_array_new_with_free_func(free_column);
  list_columns(evidence);
  if (evidence->columns->len == 0)
    return;
  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) place = g_string_new(NULL);
  const SlInquiry *inquiry = evidence->inquiry;
  sl_event_table_view(inquiry->path, evidence->mapping, inquiry->options, inquiry->most_rows, inquiry->job,
                      add_row, &(Gathering){evidence, places, place});
  if (evidence->columns->len > 0)
    g_array_sort(evidence->clues, compare_clues);
}

void sl_evidence_clear(SlEvidence *evidence) {
  g_array_unref(evidence->clues);
  g_ptr_array_unref(evidence->columns);
}

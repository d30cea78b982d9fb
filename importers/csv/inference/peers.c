/* The columns of messages are those under which sends and receives meet. */
#include "importers/csv/inference/evidence.h"

#include "core/order.h"

/* Each search tries all pairs or triples of these. */
enum { MOST_CANDIDATES = 6 };

typedef struct {
  SlUnusedColumn *process; /* NULL where the mapping has it. */
  SlUnusedColumn *receiver, *sender;
  guint n_met;
} Reading;

static SlDirection direction_of(const SlClue *clue, const SlUnusedColumn *types) {
  return types ? sl_value_of(types, clue).direction : clue->direction;
}

/* A column that holds the words for both ends of a message. */
static SlUnusedColumn *find_types(const SlEvidence *evidence) {
  if (evidence->mapping->columns[SL_FIELD_EVENT_TYPE] != SL_NONE)
    return NULL;
  for (guint i = 0; i < evidence->columns->len; i++) {
    SlUnusedColumn *column = evidence->columns->pdata[i];
    guint seen = 0;
    for (guint value = 0; value < column->values->len; value++)
      seen |= g_array_index(column->values, SlCellValue, value).direction;
    if (seen == (SL_SENDS | SL_RECEIVES))
      return column;
  }
  return NULL;
}

static GArray *list_ends(const SlEvidence *evidence, const SlUnusedColumn *types, SlDirection direction) {
  GArray *ends = g_array_new(FALSE, FALSE, sizeof(SlClue));
  for (guint i = 0; i < evidence->clues->len; i++)
    if (direction_of(&g_array_index(evidence->clues, SlClue, i), types) == direction)
      g_array_append_val(ends, g_array_index(evidence->clues, SlClue, i));
  return ends;
}

static guint count_numbers(const SlUnusedColumn *column, const GArray *clues) {
  guint count = 0;
  for (guint i = 0; i < clues->len; i++)
    count += sl_value_of(column, &g_array_index(clues, SlClue, i)).number != SL_NONE;
  return count;
}

static int compare_channels(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const guint64 *)a, *(const guint64 *)b);
}

/* Sender and receiver in one number, sorted. A copy of the rank's column would make each send to itself. */
static GArray *list_channels(const GArray *ends, const SlUnusedColumn *process, const SlUnusedColumn *peers,
                             SlDirection direction) {
  GArray *channels = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint i = 0; i < ends->len; i++) {
    const SlClue *end = &g_array_index(ends, SlClue, i);
    guint64 rank = process ? sl_value_of(process, end).number : end->rank,
            peer = sl_value_of(peers, end).number;
    guint64 channel = direction == SL_SENDS ? rank << 32 | peer : peer << 32 | rank;
    if (rank != peer && rank != SL_NONE && peer != SL_NONE)
      g_array_append_val(channels, channel);
  }
  g_array_sort(channels, compare_channels);
  return channels;
}

static guint count_common(const GArray *one, const GArray *other) {
  guint count = 0;
  for (guint i = 0, j = 0; i < one->len && j < other->len;) {
    int order = SL_COMPARE(g_array_index(one, guint64, i), g_array_index(other, guint64, j));
    count += order == 0;
    i += order <= 0;
    j += order >= 0;
  }
  return count;
}

static void try_peers(const GPtrArray *candidates, const GArray *sends, const GArray *receives,
                      SlUnusedColumn *process, Reading *best) {
  g_autoptr(GPtrArray) received = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < candidates->len; i++)
    g_ptr_array_add(received, list_channels(receives, process, candidates->pdata[i], SL_RECEIVES));
  for (guint to = 0; to < candidates->len; to++) {
    g_autoptr(GArray) sent = list_channels(sends, process, candidates->pdata[to], SL_SENDS);
    for (guint from = 0; from < candidates->len; from++) {
      Reading reading = {process, candidates->pdata[to], candidates->pdata[from],
                         count_common(sent, received->pdata[from])};
      if (reading.n_met > best->n_met ||
          (reading.n_met == best->n_met && to == from && best->receiver != best->sender))
        *best = reading;
    }
  }
}

/* A process's column has a number in every row. */
static Reading find_reading(const SlEvidence *evidence, const GPtrArray *candidates, const GArray *sends,
                            const GArray *receives) {
  Reading best = {0};
  gboolean has_ranks = evidence->mapping->columns[SL_FIELD_PROCESS] != SL_NONE;
  if (has_ranks)
    try_peers(candidates, sends, receives, NULL, &best);
  for (guint i = 0;
       i < candidates->len && !has_ranks && !(evidence->mapping->declined & 1U << SL_FIELD_PROCESS); i++)
    if (count_numbers(candidates->pdata[i], evidence->clues) == evidence->clues->len)
      try_peers(candidates, sends, receives, candidates->pdata[i], &best);
  return best;
}

static gboolean take_peers(SlEvidence *evidence, const GPtrArray *candidates, const GArray *sends,
                           const GArray *receives) {
  Reading best = find_reading(evidence, candidates, sends, receives);
  if (best.n_met == 0 || best.n_met * 2 < MIN(sends->len, receives->len))
    return FALSE;
  if (best.process)
    sl_evidence_take(evidence, best.process, SL_FIELD_PROCESS);
  sl_evidence_take(evidence, best.receiver, SL_FIELD_PEER);
  if (best.sender != best.receiver)
    sl_evidence_take(evidence, best.sender, SL_FIELD_SENDER);
  return TRUE;
}

static GArray *list_numbers(const SlUnusedColumn *column, const GArray *ends) {
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint i = 0; i < ends->len; i++) {
    guint64 number = sl_value_of(column, &g_array_index(ends, SlClue, i)).number;
    if (number != SL_NONE)
      g_array_append_val(numbers, number);
  }
  g_array_sort(numbers, compare_channels);
  return numbers;
}

/* Numbers that only rise on each thread, as those of steps do, pair messages as their order does. */
static gboolean ever_falls(const SlUnusedColumn *column, const GArray *ends) {
  g_autoptr(GHashTable) latest = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (guint i = 0; i < ends->len; i++) {
    SlClue *clue = &g_array_index(ends, SlClue, i);
    const SlClue *before = g_hash_table_lookup(latest, &clue->place);
    if (before && sl_value_of(column, clue).number < sl_value_of(column, before).number)
      return TRUE;
    g_hash_table_insert(latest, &clue->place, clue);
  }
  return FALSE;
}

/* What only messages have, or what both their ends agree on, is their peer, size, tag or communicator.
 * SL_N_FIELDS if the column is none of those that the mapping lacks. */
static SlField suspect(const SlEvidence *evidence, const SlUnusedColumn *column, const GArray *sends,
                       const GArray *receives) {
  const guint *columns = evidence->mapping->columns;
  if (columns[SL_FIELD_PEER] == SL_NONE)
    return SL_FIELD_PEER;
  g_autoptr(GArray) sent = list_numbers(column, sends), received = list_numbers(column, receives);
  gboolean agree = count_common(sent, received) * 2 > MIN(sent->len, received->len);
  gboolean is_of_messages = count_numbers(column, evidence->clues) < evidence->clues->len;
  gboolean is_large =
      sent->len > 0 && g_array_index(sent, guint64, sent->len - 1) > 2 * (guint64)column->values->len;
  gboolean reorders = agree && (ever_falls(column, sends) || ever_falls(column, receives));
  SlField label = columns[SL_FIELD_TAG] == SL_NONE ? SL_FIELD_TAG : SL_FIELD_COMMUNICATOR;
  gboolean is_label = g_regex_match_simple("tag|comm|context", column->header->key, 0, 0);
  if (columns[SL_FIELD_BYTES] == SL_NONE && !is_label && (is_of_messages || (agree && is_large)))
    return SL_FIELD_BYTES;
  return columns[label] == SL_NONE && (is_of_messages || reorders) ? label : SL_N_FIELDS;
}

static void doubt_the_rest(const SlEvidence *evidence, const GPtrArray *candidates, const GArray *sends,
                           const GArray *receives) {
  for (guint i = 0; i < candidates->len; i++) {
    const SlUnusedColumn *column = candidates->pdata[i];
    SlField field = column->is_taken ? SL_N_FIELDS : suspect(evidence, column, sends, receives);
    if (field != SL_N_FIELDS)
      sl_evidence_doubt(evidence, column, field);
  }
}

void sl_infer_peers(SlEvidence *evidence) {
  const SlMapping *mapping = evidence->mapping;
  SlUnusedColumn *types = mapping->declined & 1U << SL_FIELD_EVENT_TYPE ? NULL : find_types(evidence);
  g_autoptr(GArray) sends = list_ends(evidence, types, SL_SENDS);
  g_autoptr(GArray) receives = list_ends(evidence, types, SL_RECEIVES);
  if (sends->len + receives->len == 0 || (mapping->declined & 1U << SL_FIELD_PEER))
    return;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (guint i = 0; i < evidence->columns->len && candidates->len < MOST_CANDIDATES; i++) {
    SlUnusedColumn *column = evidence->columns->pdata[i];
    if (count_numbers(column, sends) * 2 > sends->len || count_numbers(column, receives) * 2 > receives->len)
      g_ptr_array_add(candidates, column);
  }
  if ((mapping->columns[SL_FIELD_PEER] != SL_NONE || take_peers(evidence, candidates, sends, receives)) &&
      types)
    sl_evidence_take(evidence, types, SL_FIELD_EVENT_TYPE);
  doubt_the_rest(evidence, candidates, sends, receives);
}

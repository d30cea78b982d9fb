/* One thread does one thing at a time. A column tells processes or threads apart if calls that collide
 * without it no longer do. */
#include "importers/csv/inference/evidence.h"

#include "core/order.h"

enum {
  MOST_PAIRED_COLUMNS = 6,
  DEEPEST_SEARCH = 64,
  CLEAR_GAIN = 10, /* Some calls may truly overlap, so this factor fewer collisions is as good as none. */
};

/* One column or two, of which the first is then the process. */
typedef struct {
  SlUnusedColumn *columns[2];
} Split;

typedef struct {
  guint64 n_crossings;  /* Calls that overlap without nesting, or are the same twice. */
  guint64 n_recursions; /* Calls within one of their own name. */
} Collisions;

typedef enum { IRRELEVANT, DOUBTFUL, LIKELY, PROVEN } Verdict;

static guint64 value_under(const Split *split, const SlClue *clue) {
  guint64 second = split->columns[1] ? sl_value_id(split->columns[1], clue) : 0;
  return second << 32 | sl_value_id(split->columns[0], clue);
}

static const SlClue *top_of(const GPtrArray *stack) {
  return stack->len > 0 ? stack->pdata[stack->len - 1] : NULL;
}

static gboolean holds_name(const GPtrArray *stack, guint32 name) {
  for (guint i = stack->len; i-- > 0 && stack->len - i <= DEEPEST_SEARCH;)
    if (((const SlClue *)stack->pdata[i])->name == name)
      return TRUE;
  return FALSE;
}

static void step(GPtrArray *stack, const SlClue *clue, const Split *split, Collisions *collisions) {
  const SlClue *top;
  while ((top = top_of(stack)) && top->kind == SL_CLUE_CALL && top->extent.to <= clue->extent.from)
    stack->len--;
  if (clue->kind == SL_CLUE_LEAVE) {
    collisions->n_crossings += !top || (clue->name && clue->name != top->name) ||
                               value_under(split, top) != value_under(split, clue);
    stack->len -= top != NULL;
    return;
  }
  gboolean are_calls = top && top->kind == SL_CLUE_CALL && clue->kind == SL_CLUE_CALL;
  if (are_calls && (top->extent.to < clue->extent.to ||
                    (top->name == clue->name && top->extent.from == clue->extent.from &&
                     top->extent.to == clue->extent.to))) {
    collisions->n_crossings++;
    return;
  }
  collisions->n_recursions += holds_name(stack, clue->name);
  g_ptr_array_add(stack, (gpointer)clue);
}

static Collisions count_collisions(const SlEvidence *evidence, const Split *split, gboolean is_applied) {
  g_autoptr(GHashTable) stacks =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  Collisions collisions = {0};
  for (guint i = 0; i < evidence->clues->len; i++) {
    const SlClue *clue = &g_array_index(evidence->clues, SlClue, i);
    if (clue->kind == SL_CLUE_MOMENT)
      continue;
    guint64 key =
        (is_applied ? value_under(split, clue) : 0) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + clue->place;
    GPtrArray *stack = g_hash_table_lookup(stacks, &key);
    if (!stack)
      g_hash_table_insert(stacks, g_memdup2(&key, sizeof key), stack = g_ptr_array_new());
    step(stack, clue, split, &collisions);
  }
  return collisions;
}

/* How the rows of a column's values compare. */
typedef struct {
  gboolean are_concurrent; /* At some time, half of the values are in use. Not so for steps or ids of rows. */
  gboolean are_alike;      /* Each has as many rows. */
  gboolean are_numbered;   /* From 0 or 1, with few gaps. */
  gboolean follow_names;   /* Each name has one value, as it has one category. */
  gboolean are_all_new;    /* No value has two calls. */
} Values;

typedef struct {
  SlRange span;
  guint n_rows;
} Use;

static int compare_ticks(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(*(const SlTicks *)a, *(const SlTicks *)b);
}

static guint most_at_once(GArray *starts, GArray *ends) {
  g_array_sort(starts, compare_ticks);
  g_array_sort(ends, compare_ticks);
  guint most = 0;
  for (guint i = 0, ended = 0; i < starts->len; i++) {
    while (ended < i && g_array_index(ends, SlTicks, ended) <= g_array_index(starts, SlTicks, i))
      ended++;
    most = MAX(most, i + 1 - ended);
  }
  return most;
}

static Values compare_values(const SlEvidence *evidence, const SlUnusedColumn *column) {
  g_autofree Use *uses = g_new0(Use, column->values->len);
  g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
  Values values = {.are_alike = TRUE, .follow_names = TRUE, .are_all_new = TRUE};
  for (guint i = 0; i < evidence->clues->len; i++) {
    const SlClue *clue = &g_array_index(evidence->clues, SlClue, i);
    Use *use = &uses[sl_value_id(column, clue)];
    if (clue->kind == SL_CLUE_MOMENT)
      continue;
    if (use->n_rows == 0)
      *use = (Use){clue->extent};
    values.are_all_new &= use->n_rows++ == 0 || clue->kind == SL_CLUE_LEAVE;
    use->span = sl_span_union(use->span, clue->extent);
    const Use *earlier = g_hash_table_lookup(by_name, GUINT_TO_POINTER(clue->name));
    if (!earlier)
      g_hash_table_insert(by_name, GUINT_TO_POINTER(clue->name), use);
    values.follow_names &= !earlier || earlier == use;
  }
  g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(SlTicks));
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(SlTicks));
  guint32 highest = 0;
  for (guint id = 1; id < column->values->len; id++) {
    values.are_alike &= uses[id].n_rows == uses[1].n_rows;
    highest = MAX(highest, g_array_index(column->values, SlCellValue, id).number);
    if (uses[id].n_rows > 0) {
      g_array_append_val(starts, uses[id].span.from);
      g_array_append_val(ends, uses[id].span.to);
    }
  }
  guint most = most_at_once(starts, ends);
  values.are_concurrent = most >= 2 && most * 2 >= starts->len;
  values.are_numbered = highest <= 2 * starts->len;
  return values;
}

/* A recursion with its depth has the very rows of processes that start late and end early. */
static gboolean tells_depth(const SlUnusedColumn *column) {
  return g_regex_match_simple("depth|level|lvl|nest|recurs|parent", column->header->key, 0, 0);
}

/* Processes that take turns have the very rows of steps, so only a title can raise the doubt. */
static gboolean may_take_turns(const SlEvidence *evidence, const SlUnusedColumn *column) {
  return evidence->mapping->columns[SL_FIELD_PROCESS] == SL_NONE &&
         evidence->mapping->columns[SL_FIELD_PID] == SL_NONE && !column->has_text &&
         g_regex_match_simple(
             "rank$|^(my)?(pe|task|proc|processor|cpu|core|image|locale)(id|no|num|number)?$",
             column->header->key, 0, 0);
}

static Verdict judge(const SlEvidence *evidence, const Split *split) {
  Values values = compare_values(evidence, split->columns[0]);
  if (values.are_all_new && !values.are_concurrent)
    return IRRELEVANT;
  Values second = split->columns[1] ? compare_values(evidence, split->columns[1]) : values;
  gboolean is_plausible =
      values.are_concurrent && (values.are_numbered || !values.follow_names) && second.are_concurrent;
  Collisions merged = count_collisions(evidence, split, FALSE);
  Verdict otherwise =
      values.are_concurrent && values.are_numbered && !values.follow_names ? DOUBTFUL : IRRELEVANT;
  if (merged.n_crossings + merged.n_recursions == 0)
    return values.are_concurrent && values.are_numbered &&
                   evidence->mapping->columns[SL_FIELD_PROCESS] == SL_NONE &&
                   evidence->mapping->columns[SL_FIELD_PID] == SL_NONE &&
                   evidence->mapping->columns[SL_FIELD_THREAD] == SL_NONE
               ? DOUBTFUL
               : IRRELEVANT;
  Collisions apart = count_collisions(evidence, split, TRUE);
  if (merged.n_crossings > 0 && apart.n_crossings * CLEAR_GAIN <= merged.n_crossings)
    return is_plausible ? PROVEN : DOUBTFUL;
  if (merged.n_crossings == 0 && apart.n_crossings + apart.n_recursions == 0)
    return is_plausible && values.are_alike && second.are_alike ? LIKELY : DOUBTFUL;
  gboolean helps = merged.n_crossings > 0 ? apart.n_crossings < merged.n_crossings
                                          : apart.n_recursions < merged.n_recursions;
  return helps ? otherwise : IRRELEVANT;
}

/* The coarsest field that the mapping lacks; SL_N_FIELDS if there is none, or the user wants none. */
static SlField vacancy(const SlEvidence *evidence, const SlUnusedColumn *column) {
  const guint *columns = evidence->mapping->columns;
  gboolean has_process = columns[SL_FIELD_PROCESS] != SL_NONE || columns[SL_FIELD_PID] != SL_NONE;
  gboolean has_thread = columns[SL_FIELD_THREAD] != SL_NONE || columns[SL_FIELD_STREAM] != SL_NONE;
  SlField field = SL_FIELD_THREAD;
  if (column->index == columns[SL_FIELD_NODE] || (has_process && has_thread))
    field = evidence->mapping->is_split_by_node ? SL_N_FIELDS : SL_FIELD_NODE;
  else if (has_thread || (!has_process && !evidence->inquiry->is_one_process))
    field = SL_FIELD_PROCESS;
  return evidence->mapping->declined & 1U << field ? SL_N_FIELDS : field;
}

static void apply(SlEvidence *evidence, const Split *split, Verdict verdict) {
  for (guint i = 0; i < G_N_ELEMENTS(split->columns) && split->columns[i]; i++) {
    SlField field = vacancy(evidence, split->columns[i]);
    if (field != SL_N_FIELDS && verdict >= LIKELY)
      sl_evidence_take(evidence, split->columns[i], field);
    else if (field != SL_N_FIELDS)
      sl_evidence_doubt(evidence, split->columns[i], field);
  }
}

/* Of two columns that both do, the one with fewer values says no more than is needed, and numbers can be
 * ranks. */
static gboolean is_plainer(const SlUnusedColumn *one, const SlUnusedColumn *other) {
  return one->values->len != other->values->len ? one->values->len < other->values->len
                                                : other->has_text && !one->has_text;
}

static gboolean take_pair(SlEvidence *evidence, const GPtrArray *candidates) {
  for (guint second = 1; second < MIN(candidates->len, MOST_PAIRED_COLUMNS); second++)
    for (guint first = 0; first < second && !sl_job_is_cancelled(evidence->inquiry->job); first++) {
      Split pair = {{candidates->pdata[first], candidates->pdata[second]}};
      if (judge(evidence, &pair) >= LIKELY) {
        apply(evidence, &pair, PROVEN);
        return TRUE;
      }
    }
  return FALSE;
}

void sl_infer_places(SlEvidence *evidence) {
  g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
  Split best = {0};
  Verdict best_verdict = DOUBTFUL;
  for (guint i = 0; i < evidence->columns->len && !sl_job_is_cancelled(evidence->inquiry->job); i++) {
    SlUnusedColumn *column = evidence->columns->pdata[i];
    if (column->is_taken || column->values->len <= 2 || tells_depth(column))
      continue;
    Verdict verdict = judge(evidence, &(Split){{column}});
    if (verdict == DOUBTFUL || (verdict == IRRELEVANT && may_take_turns(evidence, column))) {
      g_ptr_array_add(doubtful, column);
    } else if (verdict > best_verdict || (verdict == best_verdict && is_plainer(column, best.columns[0]))) {
      best = (Split){{column}};
      best_verdict = verdict;
    }
  }
  if (best.columns[0])
    apply(evidence, &best, best_verdict);
  else if (!take_pair(evidence, doubtful))
    for (guint i = 0; i < doubtful->len; i++)
      apply(evidence, &(Split){{doubtful->pdata[i]}}, DOUBTFUL);
}

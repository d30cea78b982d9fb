#include "app/blame/summary.h"

#include "app/blame/rows.h"

/* In a larger cycle of calls, as in an interpreter, every field comes to depend on every other in each
 * function. That tells nothing, and its cost grows with the square of the fields. */
enum { MOST_FUNCTIONS_IN_CYCLE = 32 };

void sl_call_summary_free(SlCallSummary *summary) {
  g_array_unref(summary->effects);
  g_ptr_array_unref(summary->returned);
  g_hash_table_unref(summary->read_sets);
  g_free(summary);
}

static GBytes *share_reads(SlCallSummary *summary, GArray *reads) {
  sl_reads_tidy(reads);
  g_autoptr(GBytes) bytes = g_bytes_new(reads->data, reads->len * sizeof(SlRead));
  if (!g_hash_table_contains(summary->read_sets, bytes))
    g_hash_table_add(summary->read_sets, g_bytes_ref(bytes));
  return g_hash_table_lookup(summary->read_sets, bytes);
}

/* Reads of globals are no part of it: the table links them to the callee's places directly. */
static void add_effect(SlCallSummary *summary, SlFlow *flow, SlDataPlace *place) {
  SlCallEffect effect = {place};
  g_autoptr(GArray) reads = g_array_new(FALSE, FALSE, sizeof(SlRead));
  g_autoptr(GPtrArray) slice = sl_flow_slice(flow, place, SL_PLACE_PARAMETER);
  for (guint i = 0; i < slice->len; i++) {
    const SlNode *node = slice->pdata[i];
    effect.arguments |= node->arguments;
    if (node->read.place && node->read.place->root->kind == SL_PLACE_PARAMETER)
      g_array_append_val(reads, node->read);
  }
  effect.reads = share_reads(summary, reads);
  g_array_append_val(summary->effects, effect);
  summary->size += 1 + reads->len + (gsize)__builtin_popcountll(effect.arguments);
}

/* A structure that is passed by value is the callee's own copy, but for what its pointers lead to. */
static gboolean is_copy(const SlCodeFunction *function, const SlDataPlace *root) {
  guint by_value = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
  return root->kind == SL_PLACE_PARAMETER &&
         LLVMGetEnumAttributeAtIndex(function->code, root->parameter + 1, by_value) &&
         !sl_debug_holds_pointers(sl_debug_variable_type(root->variable));
}

static SlCallSummary *summarise(SlFlow *flow) {
  SlCallSummary *summary = g_new(SlCallSummary, 1);
  *summary = (SlCallSummary){
      g_array_new(FALSE, FALSE, sizeof(SlCallEffect)), g_ptr_array_new(),
      .read_sets = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
  for (guint i = 0; i < flow->written->len; i++) {
    SlDataPlace *place = flow->written->pdata[i];
    if (sl_data_place_outlives_call(place) && !is_copy(flow->function, place->root))
      add_effect(summary, flow, place);
  }
  for (guint i = 0; i < flow->returned->len; i++) {
    SlDataPlace *place = flow->returned->pdata[i];
    if (sl_data_place_outlives_call(place))
      g_ptr_array_add(summary->returned, place);
    summary->returns_new_memory |= place->root == flow->function->result;
  }
  summary->size += summary->returned->len;
  return summary;
}

static void note_callee(SlProgram *program, SlCodeFunction *caller, const SlCallee *callee) {
  SlCodeFunction *function = callee->function;
  sl_add_once(caller->callees, function);
  if (function == caller)
    return;
  function->has_callers = TRUE;
  for (guint i = 0; i < LLVMCountParams(function->code); i++)
    if (sl_callee_argument(callee, i))
      sl_program_local(program, function, LLVMGetParam(function->code, i))->is_passed = TRUE;
}

static void close_cycle(GPtrArray *open, guint first) {
  for (guint i = first; i < open->len; i++) {
    SlCodeFunction *member = open->pdata[i];
    member->cycle = 0;
    member->is_tangled = open->len - first > MOST_FUNCTIONS_IN_CYCLE;
  }
  g_ptr_array_set_size(open, (int)first);
}

/* Finds the cycles on the way, after Tarjan. `open` holds the functions whose cycle is not yet complete. */
static void order_callees_first(SlProgram *program, SlCodeFunction *function, GPtrArray *open,
                                GPtrArray *ordered) {
  if (function->callees)
    return;
  function->callees = g_ptr_array_new();
  g_ptr_array_add(open, function);
  guint position = function->cycle = open->len;
  for (guint i = 0; i < function->instructions->len; i++) {
    LLVMValueRef at = function->instructions->pdata[i];
    g_autoptr(GArray) callees = sl_is_call(at) ? sl_callees_of(program, at) : NULL;
    for (guint c = 0; callees && c < callees->len; c++)
      note_callee(program, function, &g_array_index(callees, SlCallee, c));
  }
  for (guint i = 0; i < function->callees->len; i++) {
    SlCodeFunction *callee = function->callees->pdata[i];
    order_callees_first(program, callee, open, ordered);
    if (callee->cycle > 0)
      function->cycle = MIN(function->cycle, callee->cycle);
  }
  if (function->cycle == position)
    close_cycle(open, position - 1);
  g_ptr_array_add(ordered, function);
}

static gsize size_of_callees(const SlCodeFunction *function) {
  gsize size = 1;
  for (guint i = 0; i < function->callees->len; i++) {
    const SlCallSummary *summary = ((SlCodeFunction *)function->callees->pdata[i])->summary;
    size += summary ? summary->size : 0;
  }
  return size;
}

static void analyse(SlProgram *program, SlCodeFunction *function) {
  g_autoptr(SlFlow) flow = sl_flow_new(program, function);
  g_clear_pointer(&function->rows, g_ptr_array_unref);
  function->rows = sl_rows_of(flow);
  SlCallSummary *summary = summarise(flow);
  g_clear_pointer(&function->summary, sl_call_summary_free);
  function->summary = summary;
}

void sl_program_analyse(SlProgram *program) {
  g_autoptr(GPtrArray) open = g_ptr_array_new(), ordered = g_ptr_array_new();
  for (guint i = 0; i < program->functions->len; i++)
    order_callees_first(program, program->functions->pdata[i], open, ordered);
  /* Only recursion needs more than one round. */
  g_autofree gsize *sizes_seen = g_new0(gsize, ordered->len);
  for (gboolean has_grown = TRUE; has_grown;) {
    has_grown = FALSE;
    for (guint i = 0; i < ordered->len; i++) {
      gsize size = size_of_callees(ordered->pdata[i]);
      if (size > sizes_seen[i]) {
        sizes_seen[i] = size;
        analyse(program, ordered->pdata[i]);
        has_grown = TRUE;
      }
    }
  }
}

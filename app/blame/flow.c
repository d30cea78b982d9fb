#include "app/blame/flow.h"

#include "app/blame/summary.h"

static void free_node(gpointer data) {
  SlNode *node = data;
  g_clear_pointer(&node->sources, g_ptr_array_unref);
  g_free(node);
}

static SlNode *new_node(SlFlow *flow, SlNode content) {
  SlNode *node = g_memdup2(&content, sizeof content);
  g_ptr_array_add(flow->nodes, node);
  return node;
}

static SlNode *depend(SlNode *node, SlNode *source) {
  if (source)
    g_ptr_array_add(node->sources = node->sources ? node->sources : g_ptr_array_new(), source);
  return node;
}

SlNode *sl_flow_node(SlFlow *flow, LLVMValueRef value) {
  if (!value || !(LLVMIsAInstruction(value) || LLVMIsAArgument(value) || LLVMValueIsBasicBlock(value)))
    return NULL;
  SlNode *node = g_hash_table_lookup(flow->by_value, value);
  if (!node)
    g_hash_table_insert(flow->by_value, value, node = new_node(flow, (SlNode){0}));
  return node;
}

static void add_reads(SlFlow *flow, SlNode *node, const GPtrArray *places, gboolean is_whole) {
  for (guint i = 0; i < places->len; i++)
    depend(node, new_node(flow, (SlNode){.read = {places->pdata[i], is_whole}}));
}

static void add_write(SlFlow *flow, SlDataPlace *place, SlNode *node) {
  SlNode *writes = g_hash_table_lookup(flow->writes, place);
  if (!writes) {
    g_hash_table_insert(flow->writes, place, writes = new_node(flow, (SlNode){0}));
    g_ptr_array_add(flow->written, place);
  }
  depend(writes, node);
}

/* A node on the instruction's line, which depends on whether its block runs. */
static SlNode *start_at(SlFlow *flow, SlNode *node, LLVMValueRef at) {
  node->line = sl_program_line(flow->program, at);
  return depend(node, sl_flow_node(flow, LLVMBasicBlockAsValue(LLVMGetInstructionParent(at))));
}

static void add_access(SlFlow *flow, SlNode *node, LLVMValueRef access) {
  g_autoptr(GPtrArray) places = g_ptr_array_new(), stored = g_ptr_array_new();
  sl_pointers_add_accessed(flow->pointers, access, places);
  if (!LLVMIsAStoreInst(access))
    add_reads(flow, node, places, !sl_is_pointer(access));
  else
    sl_pointers_add_targets(flow->pointers, LLVMGetOperand(access, 0), stored);
  for (guint i = 0; !LLVMIsALoadInst(access) && i < places->len; i++) {
    add_write(flow, places->pdata[i], node);
    /* Other functions reach the memory under this new name. */
    if (sl_data_place_outlives_call(places->pdata[i]) && !g_ptr_array_find(stored, places->pdata[i], NULL))
      add_reads(flow, node, stored, TRUE);
  }
}

static void add_scalar_access(SlFlow *flow, SlNode *node, LLVMValueRef access) {
  const GPtrArray *stores = g_hash_table_lookup(flow->scalars.definitions, access);
  for (guint i = 0; stores && i < stores->len; i++)
    depend(node, sl_flow_node(flow, stores->pdata[i]));
  SlDataPlace *place = sl_program_local(flow->program, flow->function, sl_address_of(access));
  if (!stores && place->kind == SL_PLACE_TEMPORARY && !LLVMIsAConstant(LLVMGetOperand(access, 0)))
    add_write(flow, place, node);
}

static SlNode *node_of_reads(SlFlow *flow, const SlCallee *callee, GBytes *set) {
  SlNode *node = new_node(flow, (SlNode){0});
  gsize size = 0;
  const SlRead *reads = g_bytes_get_data(set, &size);
  for (gsize i = 0; i < size / sizeof *reads; i++) {
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    sl_pointers_add_passed(flow->pointers, callee, reads[i].place, places);
    add_reads(flow, node, places, reads[i].is_whole);
  }
  return node;
}

static void apply_summary(SlFlow *flow, const SlCallee *callee, SlNode *result) {
  const SlCallSummary *summary = callee->function->summary;
  g_autoptr(GHashTable) read_nodes = g_hash_table_new(NULL, NULL);
  for (guint e = 0; summary && e < summary->effects->len; e++) {
    const SlCallEffect *effect = &g_array_index(summary->effects, SlCallEffect, e);
    SlDataPlace *inner = effect->place;
    SlNode *node = new_node(flow, (SlNode){.through = inner->root->function ? inner : NULL});
    depend(start_at(flow, node, callee->call), sl_flow_node(flow, LLVMGetCalledValue(callee->call)));
    for (guint i = 0; i < LLVMCountParams(callee->function->code); i++)
      if (effect->arguments & sl_argument_bit(i))
        depend(node, sl_flow_node(flow, sl_callee_argument(callee, i)));
    if (!g_hash_table_contains(read_nodes, effect->reads))
      g_hash_table_insert(read_nodes, effect->reads, node_of_reads(flow, callee, effect->reads));
    depend(node, g_hash_table_lookup(read_nodes, effect->reads));

    g_autoptr(GPtrArray) places = g_ptr_array_new();
    sl_pointers_add_passed(flow->pointers, callee, inner, places);
    for (guint i = 0; i < places->len; i++)
      add_write(flow, places->pdata[i], node);
    if (inner == callee->function->result && places->len == 0)
      depend(result, node);
  }
}

/* The arguments from `end` on only pass through to a callback. */
static void add_library_call(SlFlow *flow, SlNode *node, LLVMValueRef call, guint end) {
  for (guint i = 0; i < end; i++) {
    LLVMValueRef argument = LLVMGetOperand(call, i);
    depend(node, sl_flow_node(flow, argument));
    if (!sl_is_pointer(argument) || sl_pointers_is_handle(flow->pointers, argument))
      continue;
    SlArgumentUse use = sl_library_use(call, i);
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    sl_pointers_add_targets(flow->pointers, argument, places);
    if (use & SL_ARGUMENT_READ)
      add_reads(flow, node, places, TRUE);
    for (guint p = 0; use & SL_ARGUMENT_WRITTEN && p < places->len; p++) {
      SlDataPlace *place = places->pdata[p];
      /* A library's own globals, such as stdout, would tie all its calls together. */
      if (place->root->variable || place->root->function)
        add_write(flow, place, node);
    }
  }
}

static void add_call(SlFlow *flow, SlNode *node, LLVMValueRef call) {
  g_autoptr(GArray) callees = sl_callees_of(flow->program, call);
  if (sl_calls_library(callees)) {
    /* Allocating is work for the new memory, not for all that uses its address. */
    if (sl_is_pointer(call) && !LLVMIsAIntrinsicInst(call))
      add_write(flow, sl_pointers_new_memory(flow->pointers, call),
                node = start_at(flow, new_node(flow, (SlNode){0}), call));
    add_library_call(flow, node, call,
                     callees->len ? g_array_index(callees, SlCallee, 0).first_argument
                                  : LLVMGetNumArgOperands(call));
  }
  for (guint i = 0; i < callees->len; i++)
    apply_summary(flow, &g_array_index(callees, SlCallee, i), node);
}

static void add_instruction(SlFlow *flow, LLVMValueRef at, SlNode *entry) {
  SlNode *node = start_at(flow, sl_flow_node(flow, at), at);
  if (sl_is_call(at)) {
    add_call(flow, node, at);
    return;
  }
  for (int i = 0; i < LLVMGetNumOperands(at); i++)
    if (!LLVMValueIsBasicBlock(LLVMGetOperand(at, i)))
      depend(node, sl_flow_node(flow, LLVMGetOperand(at, i)));
  for (guint i = 0; LLVMIsAPHINode(at) && i < LLVMCountIncoming(at); i++)
    depend(node, sl_flow_node(flow, LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(at, i))));
  if (g_hash_table_contains(flow->scalars.allocas, sl_address_of(at))) {
    add_scalar_access(flow, node, at);
  } else if (sl_address_of(at)) {
    add_access(flow, node, at);
  } else if (LLVMIsAReturnInst(at) && LLVMGetNumOperands(at) == 0) {
    depend(entry, new_node(flow, (SlNode){.line = node->line}));
  } else if (LLVMIsAReturnInst(at)) {
    add_write(flow, flow->function->result, node);
    sl_pointers_add_targets(flow->pointers, LLVMGetOperand(at, 0), flow->returned);
  }
}

SlFlow *sl_flow_new(SlProgram *program, SlCodeFunction *function) {
  SlFlow *flow = g_new(SlFlow, 1);
  *flow = (SlFlow){program,
                   function,
                   .writes = g_hash_table_new(NULL, NULL),
                   .written = g_ptr_array_new(),
                   .returned = g_ptr_array_new(),
                   .blocks = sl_find_blocks(function->code),
                   .by_value = g_hash_table_new(NULL, NULL),
                   .nodes = g_ptr_array_new_with_free_func(free_node)};
  flow->scalars = sl_scalars_find(function, flow->blocks);
  flow->pointers = sl_pointers_find(program, function, &flow->scalars);
  /* Entering and leaving the function is work for all that it writes. */
  SlNode *entry = new_node(flow, (SlNode){.line = sl_program_line(program, function->code)});
  for (guint i = 0; i < LLVMCountParams(function->code); i++)
    sl_flow_node(flow, LLVMGetParam(function->code, i))->arguments = sl_argument_bit(i);
  for (LLVMBasicBlockRef code = LLVMGetFirstBasicBlock(function->code); code;
       code = LLVMGetNextBasicBlock(code)) {
    const GPtrArray *deciders = ((SlCodeBlock *)g_hash_table_lookup(flow->blocks, code))->deciders;
    SlNode *node = depend(sl_flow_node(flow, LLVMBasicBlockAsValue(code)), entry);
    for (guint i = 0; i < deciders->len; i++)
      depend(node,
             sl_flow_node(flow, LLVMGetBasicBlockTerminator(((SlCodeBlock *)deciders->pdata[i])->code)));
  }
  for (guint i = 0; i < function->instructions->len; i++)
    add_instruction(flow, function->instructions->pdata[i], entry);
  return flow;
}

void sl_flow_free(SlFlow *flow) {
  sl_pointers_free(flow->pointers);
  sl_scalars_clear(&flow->scalars);
  g_hash_table_unref(flow->writes);
  g_ptr_array_unref(flow->written);
  g_ptr_array_unref(flow->returned);
  g_hash_table_unref(flow->blocks);
  g_hash_table_unref(flow->by_value);
  g_ptr_array_unref(flow->nodes);
  g_free(flow);
}

static void reach(const SlFlow *flow, SlNode *node, GPtrArray *slice) {
  if (node && node->visit != flow->n_walks) {
    node->visit = flow->n_walks;
    g_ptr_array_add(slice, node);
  }
}

GPtrArray *sl_flow_slice(SlFlow *flow, SlDataPlace *place, SlPlaceKind through) {
  GPtrArray *slice = g_ptr_array_new();
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  flow->n_walks++;
  reach(flow, g_hash_table_lookup(flow->writes, place), slice);
  for (guint next = 0; next < slice->len; next++) {
    const SlNode *node = slice->pdata[next];
    for (guint i = 0; node->sources && i < node->sources->len; i++)
      reach(flow, node->sources->pdata[i], slice);
    if (!node->read.place || node->read.place->root->kind < through)
      continue;
    g_ptr_array_set_size(seen, 0);
    sl_read_find_places(node->read, seen);
    for (guint i = 0; i < seen->len; i++)
      reach(flow, g_hash_table_lookup(flow->writes, seen->pdata[i]), slice);
  }
  return slice;
}

/* The variables of a trace, and which of them each record is about. Made once for a trace. */
#pragma once

#include "analysis/variables/block.h"
#include "analysis/variables/measure.h"
#include "store/trace/trace.h"

/* The source that first named a variable. */
typedef enum {
  SL_VARIABLE_UNKNOWN, /* Stands for the samples that match nothing. */
  SL_VARIABLE_SAMPLED,
  SL_VARIABLE_OBJECT,
  SL_VARIABLE_STATIC,
  SL_VARIABLE_ALLOCATION,
  SL_VARIABLE_WINDOW,
  SL_VARIABLE_DEVICE,
  SL_VARIABLE_PARTITIONED,
  SL_VARIABLE_BLAMED,
} SlVariableKind;

typedef struct {
  guint64 offset, bytes;
  guint32 variable;
} SlStructField;

typedef struct {
  const char *name;
  guint32 parent; /* Has a lower id; SL_NONE at the top. */
  guint32 depth;
  SlVariableKind kind;
  SlMeasures measures; /* What the trace can tell of it and of those below it. */
  GArray *fields;      /* SlStructField, within each of its elements; most often NULL. */
} SlVariable;

/* What a time sample blames. */
typedef struct {
  GArray *variables;  /* guint32, those above them included. */
  guint n_direct;     /* So many of the first it feeds through no other variable. */
  gboolean is_unsure; /* Its stack does not tell which of several calls it works for, so all count. */
} SlBlame;

enum { SL_UNKNOWN_VARIABLE = 0, SL_ACCESS_CHUNK = 1 << 14 };

typedef struct {
  SlRange *chunk_spans;   /* The first and last time of each SL_ACCESS_CHUNK accesses. */
  guint32 *owners;        /* The block of each access, or SL_NONE. NULL where none has one. */
  const SlBlame **blames; /* Of each time sample. NULL without a blame table. */
  const guint32 *site_variables;
  guint32 first_block, end_block;
} SlProcessInventory;

typedef struct {
  guint32 block, is_free;
} SlHeapEvent;

typedef struct {
  GArray *variables;   /* SlVariable */
  GArray *blocks;      /* SlBlock, process by process. */
  GArray *heap_events; /* SlHeapEvent: every start and end of a block, in time order. */
  SlMeasures measures; /* Of all variables. */
  SlBlockOrigin heap;  /* The allocation records, or without them the listed objects. */
  gboolean has_heap_sites;
  guint32 n_processes;
  SlProcessInventory *processes;
  guint32 *string_variables, *window_variables;

  /*< private >*/
  guint32 *site_variables;
  GHashTable *ids;
  GPtrArray *blames;
  GStringChunk *names;
} SlInventory;

/* Fails with SL_ERROR_NOT_MEASURABLE where the trace names no variable. For workers. */
const SlInventory *sl_inventory(const SlTrace *trace, SlJob *job, GError **error);

static inline const SlVariable *sl_inventory_variable(const SlInventory *inventory, guint32 id) {
  return &g_array_index(inventory->variables, SlVariable, id);
}

static inline const SlBlock *sl_inventory_block(const SlInventory *inventory, guint32 id) {
  return &g_array_index(inventory->blocks, SlBlock, id);
}

static inline SlTicks sl_heap_event_time(const SlInventory *inventory, SlHeapEvent event) {
  SlRange life = sl_inventory_block(inventory, event.block)->life;
  return event.is_free ? life.to : life.from;
}

/* The variable of an access: the one it names, else the one or the field that `owner` holds there. */
guint32 sl_inventory_resolve(const SlInventory *inventory, const SlAccess *access, const SlBlock *owner);

/* SL_NONE if there is none of that name, or `name` is NULL. */
guint32 sl_inventory_find(const SlInventory *inventory, const char *name);
/* The variable at `depth` (0 is the top) on the way down to `id`; `id` itself where it is no deeper. */
guint32 sl_inventory_ancestor(const SlInventory *inventory, guint32 id, guint32 depth);
gboolean sl_inventory_is_within(const SlInventory *inventory, guint32 id, guint32 outer);

/* Stable, for scripts: "allocation". */
const char *sl_variable_kind_name(SlVariableKind kind);

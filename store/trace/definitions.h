/* What the records of a trace refer to by id. An importer fills it on one thread before it reads the
 * processes; from then on it is immutable. Every string is valid UTF-8 and lives as long as the whole. */
#pragma once

#include "store/trace/region.h"
#include "store/trace/ticks.h"

typedef struct {
  const char *name;
  const char *kind; /* As recorded: "machine", "node". */
  guint32 parent;   /* SL_NONE for a root. */
} SlSystemNode;

typedef struct {
  const char *name;
  gboolean is_self; /* Each process is the only member of its own; `members` is empty. */
  guint32 n_members;
  const guint32 *members; /* Process numbers, by rank. */
} SlCommunicator;

typedef enum {
  SL_COUNTER_ACCUMULATED, /* A running total: its rate is what matters. */
  SL_COUNTER_ABSOLUTE,    /* A level. */
  SL_COUNTER_RELATIVE,    /* The change since the value before. */
} SlCounterMode;

typedef enum {
  SL_COUNTER_AT_POINT,
  SL_COUNTER_SINCE_LAST, /* A value holds for the interval before it. */
  SL_COUNTER_UNTIL_NEXT,
} SlCounterTiming;

typedef struct {
  const char *name, *unit;
  SlCounterMode mode;
  SlCounterTiming timing;
  const char *formula; /* NULL for a recorded counter. A derived one has no series, and is never stored. */
} SlCounter;

typedef struct {
  const char *name;
  guint32 communicator;
  gboolean is_device_memory; /* Its transfers are copies between host and device. */
} SlRmaWindow;

typedef struct {
  const char *format;       /* "otf2", "csv". */
  guint64 ticks_per_second; /* 0 where the time stamps have no known unit. */
  GArray *regions;          /* SlRegion */
  GArray *nodes;            /* SlSystemNode */
  GArray *communicators;    /* SlCommunicator */
  GArray *counters;         /* SlCounter */
  GArray *windows;          /* SlRmaWindow */
  GPtrArray *strings;       /* What records refer to by string id: files, variables. */

  /*< private >*/
  GStringChunk *text;
  GHashTable *region_ids, *string_ids;
} SlDefinitions;

SlDefinitions *sl_definitions_new(void);
/* One that more can be added to. All ids stay the same. */
SlDefinitions *sl_definitions_copy(const SlDefinitions *original);
SlDefinitions *sl_definitions_ref(SlDefinitions *definitions);
void sl_definitions_unref(SlDefinitions *definitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlDefinitions, sl_definitions_unref)

/* Each of these copies its argument and returns the id. Regions of equal name, file and first line are one,
 * as are equal strings. Regions are passed through sl_region_classify(). */
guint32 sl_definitions_add_region(SlDefinitions *definitions, const SlRegion *region);
guint32 sl_definitions_add_node(SlDefinitions *definitions, const SlSystemNode *node);
guint32 sl_definitions_add_communicator(SlDefinitions *definitions, const SlCommunicator *communicator);
guint32 sl_definitions_add_counter(SlDefinitions *definitions, const SlCounter *counter);
guint32 sl_definitions_add_window(SlDefinitions *definitions, const SlRmaWindow *window);
guint32 sl_definitions_add_string(SlDefinitions *definitions, const char *text);
void sl_definitions_set_clock(SlDefinitions *definitions, const char *format, guint64 ticks_per_second);

static inline const SlRegion *sl_definitions_region(const SlDefinitions *definitions, guint32 id) {
  return &g_array_index(definitions->regions, SlRegion, id);
}

/* NULL for SL_NONE. */
static inline const char *sl_definitions_string(const SlDefinitions *definitions, guint32 id) {
  return id == SL_NONE ? NULL : g_ptr_array_index(definitions->strings, id);
}

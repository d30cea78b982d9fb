/* What a function does, as far as its callers see it. Each call applies it anew, so that two calls of one
 * function do not mix their variables. */
#pragma once

#include "app/blame/program.h"

typedef struct {
  SlDataPlace *place;
  guint64 arguments; /* Those whose values feed it: see sl_argument_bit(). */
  GBytes *reads;     /* SlRead, of parameters. Effects with the same reads share them. */
} SlCallEffect;

struct SlCallSummary {
  GArray *effects;     /* SlCallEffect */
  GPtrArray *returned; /* SlDataPlace: where the pointer that it returns may lead. */
  gboolean returns_new_memory;
  GHashTable *read_sets;
  gsize size; /* Grows with what it says. */
};

static inline guint64 sl_argument_bit(guint parameter) {
  return G_GUINT64_CONSTANT(1) << MIN(parameter, 63);
}

/* Gives each function its summary and its rows, callees first. */
void sl_program_analyse(SlProgram *program);
void sl_call_summary_free(SlCallSummary *summary);

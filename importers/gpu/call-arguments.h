/* The arguments of one call as an importer gathers them, under the names of store/trace/arguments.h. */
#pragma once

#include "store/unordered/unordered.h"

enum { SL_MOST_CALL_ARGUMENTS = 32 };

#define SL_SOURCE_MEMORY "source memory"
#define SL_DESTINATION_MEMORY "destination memory"

typedef struct {
  SlUnordered *run;
  guint count;
  SlArgument all[SL_MOST_CALL_ARGUMENTS];
} SlCallArguments;

/* Cheaper than an initialiser, which clears them all. */
static inline void sl_arguments_init(SlCallArguments *arguments, SlUnordered *run) {
  arguments->run = run;
  arguments->count = 0;
}

/* Sets the name of `value`. */
void sl_arguments_add(SlCallArguments *arguments, const char *name, SlArgument value);
/* These add nothing for a negative count, or for NULL or "". */
void sl_arguments_add_count(SlCallArguments *arguments, const char *name, gint64 count);
void sl_arguments_add_text(SlCallArguments *arguments, const char *name, const char *text);
void sl_arguments_add_extents(SlCallArguments *arguments, const char *name, gint64 x, gint64 y, gint64 z);

/* PyTorch's NVTX ranges are named as in "aten::mm, seq = 4, op_id = 17". Takes those as arguments, and
 * returns the rest. */
char *sl_arguments_take_from_name(SlCallArguments *arguments, const char *name);

static inline void sl_arguments_attach(const SlCallArguments *arguments, SlLocation *location, SlTicks enter,
                                       guint32 region) {
  sl_location_arguments(location, enter, region, arguments->all, arguments->count);
}

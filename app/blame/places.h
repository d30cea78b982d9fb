/* Where a program keeps data: a variable, and the fields below it. A place stands for all elements of an
 * array, and for a pointer together with what it points at: `mesh->cells[i].mass` is `mesh.cells.mass`. */
#pragma once

#include "app/blame/debug-info.h"

typedef struct SlCodeFunction SlCodeFunction;

typedef enum {
  SL_PLACE_GLOBAL,
  SL_PLACE_PARAMETER, /* What the callers pass. */
  SL_PLACE_RESULT,    /* What a function returns. */
  SL_PLACE_LOCAL,
  SL_PLACE_TEMPORARY, /* A small or unnamed local: its lines count as those of what it flows into. */
} SlPlaceKind;

typedef struct SlDataPlace SlDataPlace;
struct SlDataPlace {
  SlDataPlace *root, *parent;
  const char *name;    /* Interned. NULL for a root that has none in the source. */
  GPtrArray *fields;   /* SlDataPlace; owned. */
  guint number;        /* For an order that is the same in every run. */
  gboolean is_written; /* Itself, rather than a field of it. */

  /* Of a root. */
  SlPlaceKind kind;
  SlDebugNode variable;
  LLVMValueRef value;       /* Of a local. */
  SlCodeFunction *function; /* NULL for a global. */
  const char *scope;        /* The function or the file that it is private to, or NULL. */
  guint parameter;
  guint n_places;
  gboolean is_passed; /* Of a parameter: a call in the program gives it a value. */
  char *label;        /* Its name in the table. */
};

/* `variable` may be NULL. */
SlDataPlace *sl_data_place_new(SlPlaceKind kind, SlDebugNode variable);
void sl_data_place_free(SlDataPlace *root);

/* `name` is interned. A field that leads back to its own structure, as in a list, or that lies too deep, is
 * counted with a place above it. */
SlDataPlace *sl_data_place_field(SlDataPlace *place, const char *name);
/* Where `place` lies if its root is `root`. */
SlDataPlace *sl_data_place_move(const SlDataPlace *place, SlDataPlace *root);
/* Whether a function's callers see what it writes there. */
gboolean sl_data_place_outlives_call(const SlDataPlace *place);

/* A read of a place. Unless it is whole, it takes a pointer without the fields behind it. */
typedef struct {
  SlDataPlace *place;
  gssize is_whole; /* As wide as a pointer, since reads are compared as bytes. */
} SlRead;

/* Adds the places whose writes the read may see. */
void sl_read_find_places(SlRead read, GPtrArray *places);
/* For sets of few items. TRUE if it was not there. */
gboolean sl_add_once(GPtrArray *set, gconstpointer item);

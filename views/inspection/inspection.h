/* What there is to say about a picked place, ready to be shown: the call, wait or message there, its stack,
 * its partners and its source. Made in a worker. */
#pragma once

#include "views/view.h"

typedef struct {
  char *title, *value;
  SlPlace place;
  gboolean leads_there;
} SlFact;

typedef struct {
  char *heading; /* NULL for the first section. */
  char *note;    /* May be NULL. */
  GArray *facts; /* SlFact */
} SlSection;

typedef struct {
  char *title;      /* NULL where nothing is picked that it knows. */
  char *subtitle;   /* May be NULL. */
  GArray *sections; /* SlSection */
  SlPlace wait;     /* The longest wait of the picked call; its thread is SL_NONE where there is none. */
  /* Of the innermost region of the stack that has lines. `file` is NULL where none has. */
  char *file, *function;
  guint32 first_line, last_line;
  char *callee; /* What that region calls on the way to the picked one. NULL where it is the picked one. */
  guint32 next_line; /* Where the file's next function begins; 0 where none is known. */
} SlInspection;

/* Looks at the request's focus. Fails only if the job is cancelled. */
SlInspection *sl_inspect(const SlRequest *request, GError **error);
void sl_inspection_free(SlInspection *inspection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlInspection, sl_inspection_free)

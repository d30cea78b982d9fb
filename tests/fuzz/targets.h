/* What libFuzzer and the mutation tests put their bytes through: a parser, the builder and some analyses. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  const char *file;       /* The name that the bytes are saved under. */
  const char *seeds;      /* Below tests/traces, separated by blanks. */
  const char *companions; /* The same, or NULL: these are saved beside it, and opened with it. */
  const char *anchor;     /* Set where the files make one archive, which is opened by this one alone. */
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];

/* Copies the companions from `traces`, the path of tests/traces, into the empty `folder`. */
void fuzz_prepare(const FuzzTarget *target, const char *traces, const char *folder);
/* TRUE if the bytes opened as a trace. Aborts unless the trace is sound or the refusal has a message. */
gboolean fuzz_run(const FuzzTarget *target, const char *folder, const guint8 *bytes, gsize size);

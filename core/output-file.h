/* How every file is written. A regular file appears under its name only once it is whole, and keeps the
 * permissions of the one it replaces. Symbolic links, pipes and devices are written through. These functions
 * block. */
#pragma once

#include <glib.h>

/* A draft has this suffix, and its writer holds a lock on it. */
#define SL_UNFINISHED_SUFFIX ".part"

typedef enum {
  SL_OUTPUT_IN_ORDER,     /* Written from start to end. */
  SL_OUTPUT_IN_ANY_ORDER, /* Always has a draft, which can be read and mapped too. */
} SlOutputKind;

typedef struct SlOutput SlOutput;

SlOutput *sl_output_open(const char *path, SlOutputKind kind, GError **error);
/* Without a commit, the draft is removed and what was at the path stays. */
void sl_output_free(SlOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlOutput, sl_output_free)

gboolean sl_output_write(SlOutput *output, gconstpointer data, gsize size, GError **error);
/* For writers of their own. Both stay the output's. */
int sl_output_descriptor(const SlOutput *output);
const char *sl_output_draft_path(const SlOutput *output);
/* Sets `error` to say that the output cannot be written, and returns FALSE. */
gboolean sl_output_fail(const SlOutput *output, const char *cause, GError **error);
/* For what need not survive a loss of power: its commit does not wait for the disk. */
void sl_output_make_disposable(SlOutput *output);
gboolean sl_output_commit(SlOutput *output, GError **error);

/* All of it in one step. */
gboolean sl_save_file(const char *path, gconstpointer data, gsize size, GError **error);
/* The file that writing to `path` makes or replaces. NULL where it is written through. */
char *sl_output_target(const char *path);

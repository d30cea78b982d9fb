/* The first rows of a table, and what they come to under a mapping: for the user to choose one. */
#pragma once

#include "importers/csv/mapping.h"

enum { SL_PREVIEW_ROWS = 6, SL_PREVIEW_TRIED_ROWS = 1000 };

typedef struct {
  char *path;
  GStrv titles;
  GPtrArray *rows;   /* GStrv, with a cell for each title. */
  SlMapping guessed; /* Without the options. */
  SlMapping mapping; /* Under the options. */
  SlTrace *trace;    /* Of the first rows, or NULL with a `complaint`. */
  char *complaint;   /* Translated; it names no option of the command line. */
  gboolean is_whole; /* The table has no more rows than were tried. */
} SlTablePreview;

/* Of the table among the NULL-terminated `paths` that is likeliest to need a mapping. Fails where they are no
 * tables. Blocks. */
SlTablePreview *sl_table_preview_new(const char *const *paths, const SlOptions *options, SlJob *job,
                                     GError **error);
void sl_table_preview_free(SlTablePreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlTablePreview, sl_table_preview_free)

/* The value of the option "column" that gives these columns, one for each field. NULL if none is needed. */
char *sl_table_preview_choices(const SlTablePreview *preview, const guint *columns);

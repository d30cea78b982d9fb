/* The bytes of a plain or gzip file, with progress, cancellation and a limit on what it may expand to. */
#pragma once

#include "store/trace/import.h"

enum {
  SL_LONGEST_LINE = 16 << 20, /* In bytes; also of one JSON value. */
  /* A gzip file may expand by this factor, or to SL_FREE_EXPANSION bytes if that is more. */
  SL_MOST_EXPANSION = 200,
  SL_FREE_EXPANSION = 64 << 20,
};

typedef struct SlInput SlInput;

/* Makes the NULL-terminated `paths` the job's next stage. Reading them then advances it. */
void sl_input_begin_stage(const char *const *paths, SlImport *import);

/* `import` gets the progress and the problems. It may be NULL, for a look at a file's beginning. */
SlInput *sl_input_open(const char *path, SlImport *import, GError **error);
/* The same for what is no file, such as another program's output. */
SlInput *sl_input_new(GInputStream *stream, const char *name, SlImport *import, GError **error);
void sl_input_free(SlInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlInput, sl_input_free)

/* In place of the import's, where several files are read at once. */
void sl_input_set_problems(SlInput *input, SlProblems *problems);

/* Fills `buffer`, short only at the end, and leaves out a UTF-8 byte-order mark. -1 on failure. */
gssize sl_input_read(SlInput *input, char *buffer, gsize size, GError **error);

/* TRUE once the input has ended in damage, as a truncated gzip file does. That is counted as a problem. */
gboolean sl_input_is_cut_short(const SlInput *input);
/* For a reader that finds the damage itself. */
void sl_input_cut_short(SlInput *input, const char *cause);

gboolean sl_input_is_packed(const SlInput *input);
/* The path as UTF-8, for messages. */
const char *sl_input_name(const SlInput *input);

/* FALSE where a file's first bytes, which a NUL follows, are those of a binary file. */
gboolean sl_is_text(const char *head, gsize length);

/* Counts times in the file `name` that have digits finer than a nanosecond. */
void sl_input_count_rounded(SlImport *import, const char *name, guint64 count);

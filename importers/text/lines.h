/* The lines of a plain or gzip file, whether they end in LF, CRLF or CR. */
#pragma once

#include "importers/text/input.h"

typedef struct SlLines SlLines;

typedef struct {
  const char *text; /* Without its line end. Valid until the next line is read. */
  gsize length;     /* text[length] is CR, LF or NUL. */
} SlTextLine;

/* `import` may be NULL, as for sl_input_open(). */
SlLines *sl_lines_open(const char *path, SlImport *import, GError **error);
/* Takes `input`. */
SlLines *sl_lines_new(SlInput *input, SlImport *import, GError **error);
void sl_lines_free(SlLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlLines, sl_lines_free)

/* FALSE at the end and on failure; sl_lines_finish() tells which. */
gboolean sl_lines_next(SlLines *lines, SlTextLine *line);
gboolean sl_lines_finish(SlLines *lines, GError **error);

/* Of the line last read, from 1. */
guint64 sl_lines_number(const SlLines *lines);
const char *sl_lines_name(const SlLines *lines);

/* Keeps the lines from the next one on, until sl_lines_release() goes on or, with `rewinds`, back to it. */
void sl_lines_hold(SlLines *lines);
void sl_lines_release(SlLines *lines, gboolean rewinds);

/* Counts line `number` as a bad row. `cause` is translated. */
void sl_lines_reject(SlLines *lines, guint64 number, const char *cause);
/* Ends the reading with this error, after the file's name and the line's number. */
void sl_lines_fail(SlLines *lines, int code, const char *format, ...) G_GNUC_PRINTF(3, 4);

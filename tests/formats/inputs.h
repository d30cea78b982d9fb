/* Opens samples and texts as the programs do, past the cache. */
#pragma once

#include "core/error.h"
#include "tests/support/cli.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

/* These return the path, in test_scratch(). */
char *test_save(const char *name, const char *text);
char *test_save_gzip(const char *name, const char *text, gsize length);
/* Runs the statements of `sample` in tests/traces/formats, which may be NULL, and then `more`. */
char *test_save_database(const char *name, const char *sample, const char *more);

/* `words` are paths, below tests/traces or absolute, and options as in "--time-unit=ms". */
SlTrace *test_try_open(const char *words, GError **error);
SlTrace *test_open(const char *words);
SlTrace *test_open_text(const char *name, const char *text, const char *options);

/* Asserts that opening fails with this code, and a message that holds `part`. */
void test_assert_refused(const char *words, SlError code, const char *part);
void test_assert_text_refused(const char *text, SlError code, const char *part);

/* What locates the `index`-th case of the first problem. */
const char *test_problem_detail(const SlTrace *trace, guint index);

/* Of the first process's calls of `region`, as "name=value", joined by blanks. */
void test_assert_arguments(const SlTrace *trace, const char *region, const char *expected);

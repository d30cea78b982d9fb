/* Compares a table by location with the expected.csv beside a recorded trace. */
#pragma once

#include "table/table.h"

/* Values by "callpath,process,thread". */
typedef GHashTable TestCells;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestCells, g_hash_table_unref)

TestCells *test_cells_new(void);
void test_cells_add_expected(TestCells *cells, const char *trace_name, const char *metric);
/* Takes only the rows of that `pattern`, unless it is NULL. */
void test_cells_add_table(TestCells *cells, const SlTrace *trace, const SlTable *table, const char *column,
                          const char *pattern);

/* The sum of all differences, as a share of what is expected. */
double test_cells_error(TestCells *actual, TestCells *expected);
/* To the six digits of the reference. */
void test_assert_cells_agree(TestCells *actual, TestCells *expected);

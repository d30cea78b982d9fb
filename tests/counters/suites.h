/* The tests of derived counters, the CPI stack and energy, as one program. */
#pragma once

#include "tests/support/tables.h"
#include "tests/support/traces.h"

/* From rows of "event_type,process,start (s),end (s),name,value,attributes", which end with ";" or a new
 * line, with its derived counters and `formulas`, which may be NULL. "@PROCESS TIME NAME=VALUE…" stands for
 * readings of counters, which are running totals unless they are defined. */
SlTrace *test_counted_trace(const char *rows, const char *formulas);
/* A second of `solve`, in which counters go from 0 to `readings`: "NAME=VALUE…". */
SlTrace *test_one_call(const char *readings);
SlTrace *test_made_up_example(void);
/* Fails unless the view refuses with a message that holds `part`. */
void test_assert_refusal(const SlTrace *trace, const char *command, const char *part);
gboolean test_has_note(const SlTrace *trace, const char *command, const char *part);
/* `expected` as for test_assert_table(). */
void test_assert_query(const SlTrace *trace, const char *sql, const char *expected);

void test_add_formulas(void);
void test_add_cycles(void);
void test_add_energy(void);

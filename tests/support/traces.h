/* Traces for tests: recorded ones, tiny written ones, and seeded random ones. */
#pragma once

#include "store/trace/import.h"

/* The path of `name` below tests/traces. */
char *test_trace_path(const char *name);
/* Opens tests/traces/`name`, or an absolute path, past the cache. */
SlTrace *test_open_trace(const char *name);

/* A trace from a script, at one tick a second. Statements end with ";" or a new line:
 *
 *   thread P.T       following records belong to thread T of process P ("stream P.T": a GPU stream)
 *   TIME enter NAME              TIME leave [NAME]
 *   TIME send PEER [TAG [REQUEST]]   TIME sent REQUEST     TIME cancel REQUEST
 *   TIME post REQUEST            TIME receive PEER [TAG [REQUEST]]
 *   TIME barrier|nxn|broadcast|reduce|scan|create [ROOT [REQUEST]]    the end of a collective of all
 * processes TIME fork    TIME team GROUP    TIME disband    TIME join    TIME task ID TIME acquire LOCK ORDER
 * TIME release LOCK ORDER TIME allocate ADDRESS BYTES  TIME free ADDRESS TIME counter NAME VALUE      TIME
 * sample OUTER,INNER PERIOD
 *
 * A further word after a process's first P.T names its node. A region named write does I/O.
 * Messages and collectives carry 8 bytes, unless a size follows a REQUEST, which may be -1.
 * Counters are accumulated. */
SlTrace *test_script_trace(const char *text);

/* A causal, seeded MPI run: nested computation, blocking and non-blocking messages, and collectives. */
SlTrace *test_random_trace(guint32 seed, guint n_processes, guint n_steps);
/* The same with one long piece of work for each process and step, each under a name of its own that begins
 * with "work". */
SlTrace *test_random_pieces(guint32 seed, guint n_processes, guint n_steps);
/* Without any record but the calls, as a plain table or a simple tracer would give it. */
SlTrace *test_calls_only(const SlTrace *trace);

/* The id of the path with these names, joined by ";". Fails the test if there is none. */
guint32 test_find_path(const SlTrace *trace, const char *name);

/* "name:count" for each problem, joined by blanks. */
void test_assert_problems(const SlTrace *trace, const char *expected);

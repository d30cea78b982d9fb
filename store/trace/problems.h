/* Whatever is repaired, skipped or left out is counted here under a name, and shown. Not thread-safe. */
#pragma once

#include <glib.h>

/* Defined, as a static constant, by the code that meets the problem. */
typedef struct {
  const char *name;        /* Stable, for scripts: "unmatched_send". */
  const char *description; /* Marked with N_(); says what happened and what was done about it. */
} SlProblemKind;

enum { SL_PROBLEM_MOST_DETAILS = 20 };

typedef struct {
  SlProblemKind kind;
  guint64 count;
  GPtrArray *details; /* Strings that locate the first occurrences. */
} SlProblem;

typedef struct SlProblems SlProblems;

SlProblems *sl_problems_new(void);
void sl_problems_free(SlProblems *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProblems, sl_problems_free)

/* A count of 0 adds nothing. */
void sl_problems_add(SlProblems *problems, const SlProblemKind *kind, guint64 count);
void sl_problems_add_detailed(SlProblems *problems, const SlProblemKind *kind, guint64 count,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);
void sl_problems_add_whole(SlProblems *problems, const SlProblem *added);
void sl_problems_merge(SlProblems *problems, const SlProblems *more);

guint sl_problems_length(const SlProblems *problems);
const SlProblem *sl_problems_at(const SlProblems *problems, guint index);
/* 0 where there is no problem of that name. */
guint64 sl_problems_count(const SlProblems *problems, const char *name);

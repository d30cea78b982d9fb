#include "store/trace/problems.h"

struct SlProblems {
  GArray *list;
};

static void clear_problem(gpointer problem) {
  g_ptr_array_unref(((SlProblem *)problem)->details);
}

SlProblems *sl_problems_new(void) {
  SlProblems *problems = g_new(SlProblems, 1);
  problems->list = g_array_new(FALSE, FALSE, sizeof(SlProblem));
  g_array_set_clear_func(problems->list, clear_problem);
  return problems;
}

void sl_problems_free(SlProblems *problems) {
  g_array_unref(problems->list);
  g_free(problems);
}

static SlProblem *find_problem(const SlProblems *problems, const char *name) {
  for (guint i = 0; i < problems->list->len; i++) {
    SlProblem *problem = &g_array_index(problems->list, SlProblem, i);
    if (g_str_equal(problem->kind.name, name))
      return problem;
  }
  return NULL;
}

static SlProblem *count_problem(SlProblems *problems, const SlProblemKind *kind, guint64 count) {
  SlProblem *problem = find_problem(problems, kind->name);
  if (!problem) {
    /* Interned, because a kind that was read from the cache is no constant. */
    SlProblem fresh = {.kind = {g_intern_string(kind->name), g_intern_string(kind->description)},
                       .details = g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(problems->list, fresh);
    problem = &g_array_index(problems->list, SlProblem, problems->list->len - 1);
  }
  problem->count += count;
  return problem;
}

void sl_problems_add(SlProblems *problems, const SlProblemKind *kind, guint64 count) {
  if (count)
    count_problem(problems, kind, count);
}

void sl_problems_add_detailed(SlProblems *problems, const SlProblemKind *kind, guint64 count,
                              const char *format, ...) {
  SlProblem *problem = count ? count_problem(problems, kind, count) : NULL;
  if (!problem || problem->details->len >= SL_PROBLEM_MOST_DETAILS)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *detail = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(problem->details, g_utf8_make_valid(detail, -1));
}

void sl_problems_add_whole(SlProblems *problems, const SlProblem *added) {
  SlProblem *problem = count_problem(problems, &added->kind, added->count);
  for (guint i = 0; i < added->details->len && problem->details->len < SL_PROBLEM_MOST_DETAILS; i++)
    g_ptr_array_add(problem->details, g_strdup(g_ptr_array_index(added->details, i)));
}

void sl_problems_merge(SlProblems *problems, const SlProblems *more) {
  for (guint i = 0; i < more->list->len; i++)
    sl_problems_add_whole(problems, sl_problems_at(more, i));
}

guint sl_problems_length(const SlProblems *problems) {
  return problems->list->len;
}

const SlProblem *sl_problems_at(const SlProblems *problems, guint index) {
  return &g_array_index(problems->list, SlProblem, index);
}

guint64 sl_problems_count(const SlProblems *problems, const char *name) {
  const SlProblem *problem = find_problem(problems, name);
  return problem ? problem->count : 0;
}

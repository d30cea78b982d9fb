#include "analysis/counters/derived.h"

#include <math.h>

typedef struct {
  SlVocabulary *vocabulary;
  GPtrArray *formulas; /* By counter. */
} Compiled;

static void free_compiled(gpointer data) {
  Compiled *compiled = data;
  sl_vocabulary_free(compiled->vocabulary);
  g_ptr_array_unref(compiled->formulas);
  g_free(compiled);
}

/* A counter that is not what it was declared to be can leave a formula without meaning. */
static SlFormula *compile_one(const SlVocabulary *vocabulary, const SlCounter *counter) {
  g_autoptr(SlFormula) formula =
      counter->formula ? sl_formula_parse(counter->formula, &(SlFormulaSetting){vocabulary, TRUE}, NULL)
                       : NULL;
  gboolean fits = formula && formula->degree == (counter->mode != SL_COUNTER_ABSOLUTE) &&
                  formula->n_terms <= SL_FORMULA_MOST_TERMS;
  return fits ? g_steal_pointer(&formula) : NULL;
}

static gpointer compile(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const GArray *counters = sl_trace_counters(trace);
  Compiled *compiled = g_new(Compiled, 1);
  *compiled = (Compiled){sl_vocabulary_new(counters),
                         g_ptr_array_new_with_free_func((GDestroyNotify)sl_formula_free)};
  for (guint32 id = 0; id < counters->len; id++)
    g_ptr_array_add(compiled->formulas,
                    compile_one(compiled->vocabulary, &g_array_index(counters, SlCounter, id)));
  return compiled;
}

static const Compiled *get_compiled(const SlTrace *trace) {
  static const SlAnalysis analysis = {compile, free_compiled};
  return sl_trace_analyse(trace, &analysis, NULL, NULL, NULL);
}

const SlVocabulary *sl_trace_vocabulary(const SlTrace *trace) {
  return get_compiled(trace)->vocabulary;
}

const SlFormula *sl_counter_formula(const SlTrace *trace, guint32 counter) {
  return sl_counter_is_derived(trace, counter) ? get_compiled(trace)->formulas->pdata[counter] : NULL;
}

guint32 sl_counter_meant_by(const SlTrace *trace, const char *name) {
  if (trace->definitions->counters->len == 0)
    return SL_NONE;
  g_autoptr(SlFormula) formula =
      sl_formula_parse(name, &(SlFormulaSetting){sl_trace_vocabulary(trace)}, NULL);
  return formula && formula->nodes->len == 1 && formula->counters->len == 1 ? sl_formula_counter(formula, 0)
                                                                            : SL_NONE;
}

/* Some writers define a counter anew for each process. */
static gboolean are_namesakes(const SlTrace *trace, guint32 one, guint32 other) {
  const SlCounter *counters = (const SlCounter *)trace->definitions->counters->data;
  return one == other || (counters[one].mode == counters[other].mode &&
                          g_str_equal(counters[one].name, counters[other].name));
}

const SlCounterSeries *sl_series_beside(const SlTrace *trace, const SlProcess *process,
                                        const SlCounterSeries *beside, guint32 counter) {
  const SlRecords *records = sl_process_records(process);
  for (gsize i = 0; i < records->n_counter_series; i++) {
    const SlCounterSeries *series = &records->counter_series[i];
    if (series->thread == beside->thread && (series->thread != SL_NONE || series->source == beside->source) &&
        are_namesakes(trace, series->counter, counter))
      return series;
  }
  return NULL;
}

gboolean sl_series_carries(const SlTrace *trace, const SlProcess *process, const SlCounterSeries *series,
                           guint32 counter) {
  const SlFormula *formula = sl_counter_formula(trace, counter);
  if (!formula || !are_namesakes(trace, series->counter, sl_formula_counter(formula, 0)))
    return series->counter == counter;
  for (guint i = 1; i < formula->counters->len; i++)
    if (!sl_series_beside(trace, process, series, sl_formula_counter(formula, i)))
      return FALSE;
  return TRUE;
}

/* A growth whose time is unknown says nothing of a rate. */
static void advance(SlDerivedSteps *steps, guint index) {
  SlCounterStep *step = &steps->current[index];
  do
    steps->is_over |= !sl_counter_steps_next(&steps->steps[index], step);
  while (!steps->is_over && sl_range_length(step->range) == 0 &&
         (steps->steps[index].counter->mode == SL_COUNTER_ABSOLUTE ||
          (step->is_open && steps->formula->needs_time)));
}

void sl_derived_steps_begin(SlDerivedSteps *steps, const SlTrace *trace, const SlProcess *process,
                            const SlCounterSeries *series, const SlFormula *formula, SlRange window) {
  steps->formula = formula;
  steps->is_over = FALSE;
  for (guint i = 0; i < formula->counters->len; i++) {
    const SlCounterSeries *own =
        i == 0 ? series : sl_series_beside(trace, process, series, sl_formula_counter(formula, i));
    steps->steps[i] = sl_counter_steps(trace, process, own, window);
    advance(steps, i);
  }
}

/* Takes the part up to `time` off a counter's step, and returns its growth or level. */
static double take_until(SlDerivedSteps *steps, guint index, SlTicks time) {
  SlCounterStep *step = &steps->current[index];
  double value = step->value;
  if (time >= step->range.to) {
    advance(steps, index);
    return value;
  }
  if (steps->steps[index].counter->mode != SL_COUNTER_ABSOLUTE) {
    value *= (double)(time - step->range.from) / (double)sl_range_length(step->range);
    step->value -= value;
  }
  step->range.from = time;
  return value;
}

/* Drops what not all counters measured, so that their steps start together. FALSE at the end. */
static gboolean align(SlDerivedSteps *steps, SlRange *shared) {
  guint count = steps->formula->counters->len;
  for (gboolean is_aligned = FALSE; !steps->is_over && !is_aligned;) {
    *shared = SL_ALL_TIME;
    for (guint i = 0; i < count; i++)
      *shared = sl_range_intersect(*shared, steps->current[i].range);
    is_aligned = TRUE;
    for (guint i = 0; i < count; i++)
      if (steps->current[i].range.from < shared->from) {
        take_until(steps, i, shared->from);
        is_aligned = FALSE;
      }
  }
  return !steps->is_over;
}

gboolean sl_derived_steps_next(SlDerivedSteps *steps, SlDerivedStep *step) {
  if (!align(steps, &step->range))
    return FALSE;
  double values[SL_FORMULA_MOST_COUNTERS];
  for (guint i = 0; i < steps->formula->counters->len; i++)
    values[i] = take_until(steps, i, step->range.to);
  step->sums = sl_formula_sums(steps->formula, values, (double)sl_range_length(step->range));
  return TRUE;
}

double sl_derived_value(const SlTrace *trace, const SlFormula *formula, const SlFormulaSums *sums) {
  gboolean is_measured = sums->ticks > 0;
  for (guint i = 0; i < formula->n_terms; i++)
    is_measured |= sums->terms[i] != 0;
  return is_measured ? sl_formula_of_sums(formula, sums, sums->ticks * sl_trace_seconds(trace, 1)) : NAN;
}

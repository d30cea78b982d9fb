#include "analysis/formulas/deriving.h"

#include "analysis/counters/modes.h"
#include "analysis/formulas/parser.h"
#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/process-store.h"

static const SlProblemKind formula_left_out = {
    "formula_left_out", N_("A formula does not fit the counters of this trace, and gives no counter.")};

typedef struct {
  const SlTrace *trace;
  GArray *recorded; /* SlCounter */
  SlVocabulary *vocabulary;
  GPtrArray *built_in, *own;  /* SlNamedFormula */
  SlDefinitions *definitions; /* NULL until a counter is added. */
} Deriving;

static void clear_deriving(Deriving *deriving) {
  g_clear_pointer(&deriving->vocabulary, sl_vocabulary_free);
  g_clear_pointer(&deriving->recorded, g_array_unref);
  g_clear_pointer(&deriving->built_in, g_ptr_array_unref);
  g_clear_pointer(&deriving->own, g_ptr_array_unref);
  g_clear_pointer(&deriving->definitions, sl_definitions_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Deriving, clear_deriving)

/* With no counters to find, only the syntax can be wrong. */
static gboolean check_syntax(const GPtrArray *formulas, GError **error) {
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(SlCounter));
  g_autoptr(SlVocabulary) vocabulary = sl_vocabulary_new(none);
  for (guint i = 0; i < formulas->len; i++) {
    const SlNamedFormula *named = formulas->pdata[i];
    g_autoptr(GError) failure = NULL;
    sl_formula_free(sl_formula_parse(named->text, &(SlFormulaSetting){vocabulary}, &failure));
    if (g_error_matches(failure, SL_ERROR, SL_ERROR_USAGE))
      return sl_fail(error, SL_ERROR_USAGE, _("In the formula of %s: %s"), named->name, failure->message);
  }
  return TRUE;
}

/* Finding the true modes reads every process, so opening a trace goes by the declared ones where it can. */
static gboolean begin(Deriving *deriving, const SlTrace *trace, const char *formulas, GError **error) {
  *deriving = (Deriving){trace, g_array_new(FALSE, FALSE, sizeof(SlCounter))};
  deriving->own = sl_named_formulas_parse(formulas, error);
  if (!deriving->own || !check_syntax(deriving->own, error))
    return FALSE;
  const GArray *declared = trace->definitions->counters;
  for (guint32 id = 0; id < declared->len && !sl_counter_is_derived(trace, id); id++)
    g_array_append_vals(
        deriving->recorded,
        deriving->own->len ? sl_trace_counter(trace, id) : &g_array_index(declared, SlCounter, id), 1);
  deriving->vocabulary = sl_vocabulary_new(deriving->recorded);
  deriving->built_in = sl_named_formulas_built_in("derived");
  sl_vocabulary_define(deriving->vocabulary, deriving->built_in);
  sl_vocabulary_define(deriving->vocabulary, deriving->own);
  return TRUE;
}

static const char *find_fault(const SlFormula *formula) {
  if (formula->counters->len == 0)
    return _("It reads no counter.");
  if (formula->counters->len > SL_FORMULA_MOST_COUNTERS || formula->n_terms > SL_FORMULA_MOST_TERMS)
    return _("It has more than 32 counters, or more than 8 sums of counters.");
  if (formula->degree != 0 && formula->degree != 1)
    return _(
        "It is neither a count nor a ratio, so its value would depend on the zoom. Multiply or divide it "
        "by seconds.");
  return NULL;
}

static SlFormula *compile(const Deriving *deriving, const SlNamedFormula *named, gboolean is_own,
                          GError **error) {
  if (sl_vocabulary_find_exact(deriving->vocabulary, named->name) != SL_NONE) {
    sl_fail(error, SL_ERROR_USAGE, _("A recorded counter is already named %s."), named->name);
    return NULL;
  }
  /* As the vocabulary holds it, so that its own name within it is not taken for itself. */
  const char *text = sl_vocabulary_find_formula(deriving->vocabulary, named->name);
  g_autoptr(SlFormula) formula =
      sl_formula_parse(text, &(SlFormulaSetting){deriving->vocabulary, is_own}, error);
  if (formula && find_fault(formula)) {
    sl_fail(error, SL_ERROR_USAGE, "%s", find_fault(formula));
    return NULL;
  }
  return g_steal_pointer(&formula);
}

static void define(Deriving *deriving, const SlCounter *counter) {
  if (!deriving->definitions)
    deriving->definitions = sl_definitions_copy(deriving->trace->definitions);
  sl_definitions_add_counter(deriving->definitions, counter);
}

static gboolean is_replaced(const SlNamedFormula *named, const GPtrArray *later, guint first) {
  g_autofree char *plain = sl_plain_counter_name(named->name);
  for (guint i = first; i < later->len; i++) {
    g_autofree char *other = sl_plain_counter_name(((SlNamedFormula *)later->pdata[i])->name);
    if (g_str_equal(plain, other))
      return TRUE;
  }
  return FALSE;
}

/* `problems` is NULL for the built-in ones, most of which do not apply to a trace. */
static void add_formulas(Deriving *deriving, const GPtrArray *formulas, SlProblems *problems) {
  for (guint i = 0; i < formulas->len; i++) {
    const SlNamedFormula *named = formulas->pdata[i];
    if (is_replaced(named, deriving->own, problems ? i + 1 : 0))
      continue;
    g_autoptr(GError) failure = NULL;
    g_autoptr(SlFormula) formula = compile(deriving, named, problems != NULL, &failure);
    g_autofree char *text = formula ? sl_formula_write(formula, deriving->recorded) : NULL;
    if (formula)
      define(deriving, &(SlCounter){named->name, named->unit,
                                    formula->degree ? SL_COUNTER_RELATIVE : SL_COUNTER_ABSOLUTE,
                                    SL_COUNTER_SINCE_LAST, text});
    else if (problems)
      sl_problems_add_detailed(problems, &formula_left_out, 1, "%s: %s", named->name, failure->message);
  }
}

static void add_power(Deriving *deriving, guint32 id) {
  const SlCounter *counter = sl_vocabulary_counter(deriving->vocabulary, id);
  SlMeterKind kind = sl_meter_kind_of(counter);
  if (kind.scale == 0 || kind.is_power || sl_vocabulary_find_exact(deriving->vocabulary, counter->name) != id)
    return;
  g_autofree char *spelt = sl_formula_spell_name(counter->name);
  char scale[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(scale, sizeof scale, "%.15g", kind.scale);
  g_autofree char *name = g_strconcat("Power of ", counter->name, NULL);
  g_autofree char *text = kind.scale == 1 ? g_strconcat(spelt, " / seconds", NULL)
                                          : g_strconcat(scale, " * ", spelt, " / seconds", NULL);
  if (sl_vocabulary_find_exact(deriving->vocabulary, name) == SL_NONE &&
      !sl_vocabulary_find_formula(deriving->vocabulary, name))
    define(deriving, &(SlCounter){name, "W", SL_COUNTER_ABSOLUTE, SL_COUNTER_SINCE_LAST, text});
}

SlTrace *sl_trace_derive_counters(const SlTrace *trace, const char *formulas, GError **error) {
  if (!formulas && trace->definitions->counters->len == 0)
    return sl_trace_ref(trace);
  g_auto(Deriving) deriving = {0};
  if (!begin(&deriving, trace, formulas, error))
    return NULL;
  g_autoptr(SlProblems) problems = sl_problems_new();
  sl_problems_merge(problems, trace->problems);
  add_formulas(&deriving, deriving.built_in, NULL);
  for (guint32 id = 0; id < deriving.recorded->len; id++)
    add_power(&deriving, id);
  add_formulas(&deriving, deriving.own, problems);
  if (!deriving.definitions && deriving.own->len == 0)
    return sl_trace_ref(trace);
  SlTraceParts parts = sl_trace_parts(trace);
  parts.definitions = deriving.definitions ? deriving.definitions : parts.definitions;
  parts.problems = problems;
  return sl_trace_assemble(&parts);
}

gboolean sl_check_last_formula(const SlTrace *trace, const char *formulas, GError **error) {
  g_auto(Deriving) deriving = {0};
  if (!begin(&deriving, trace, formulas, error))
    return FALSE;
  if (deriving.own->len == 0)
    return sl_fail(error, SL_ERROR_USAGE, _("Write NAME = FORMULA."));
  g_autoptr(SlFormula) formula = compile(&deriving, deriving.own->pdata[deriving.own->len - 1], TRUE, error);
  return formula != NULL;
}

static char *plain_name_of(const char *line) {
  g_autofree char *name = g_strstrip(g_strndup(line, strcspn(line, "[=")));
  return sl_plain_counter_name(name);
}

char *sl_formulas_with(const char *formulas, const char *line) {
  g_autofree char *name = plain_name_of(line), *added = g_strstrip(g_strdup(line));
  g_auto(GStrv) lines = g_strsplit(formulas ? formulas : "", "\n", -1);
  GString *kept = g_string_new(NULL);
  for (GStrv old = lines; *added && *old; old++) {
    g_autofree char *old_name = plain_name_of(*old);
    if (!g_str_equal(name, old_name))
      g_string_append_printf(kept, "%s\n", *old);
  }
  return g_string_free(g_string_append(kept, added), FALSE);
}

#include "analysis/formulas/vocabulary.h"

#include "analysis/formulas/built-in.h"
#include "core/error.h"
#include "core/i18n.h"

struct SlVocabulary {
  const GArray *counters;
  GHashTable *exact, *alike; /* From a name to 1 + a counter. */
  GHashTable *formulas;      /* From a plain name to a text. */
};

static void free_named(gpointer data) {
  SlNamedFormula *formula = data;
  g_free(formula->name);
  g_free(formula->unit);
  g_free(formula->text);
  g_free(formula);
}

static SlNamedFormula *parse_line(const char *line) {
  gsize name_length = strcspn(line, "[=");
  const char *sign = strchr(line, '='), *bracket = strchr(line, ']');
  gboolean has_unit = line[name_length] == '[';
  if (!sign || name_length == 0 ||
      (has_unit &&
       (!bracket || bracket < line + name_length || bracket + 1 + strspn(bracket + 1, " \t") != sign)))
    return NULL;
  SlNamedFormula *formula = g_new(SlNamedFormula, 1);
  *formula = (SlNamedFormula){
      g_strstrip(g_strndup(line, name_length)),
      g_strstrip(has_unit ? g_strndup(line + name_length + 1, bracket - line - name_length - 1)
                          : g_strdup("")),
      g_strstrip(g_strdup(sign + 1))};
  return formula;
}

GPtrArray *sl_named_formulas_parse(const char *lines, GError **error) {
  g_autoptr(GPtrArray) formulas = g_ptr_array_new_with_free_func(free_named);
  g_autofree char *valid = g_utf8_make_valid(lines ? lines : "", -1);
  g_auto(GStrv) split = g_strsplit(valid, "\n", -1);
  for (GStrv line = split; *line; line++) {
    if (!*g_strstrip(*line) || **line == '#')
      continue;
    SlNamedFormula *formula = parse_line(*line);
    if (!formula) {
      sl_fail(error, SL_ERROR_USAGE, _("“%s” must read NAME = FORMULA, or NAME [UNIT] = FORMULA."), *line);
      return NULL;
    }
    g_ptr_array_add(formulas, formula);
  }
  return g_steal_pointer(&formulas);
}

GPtrArray *sl_named_formulas_built_in(const char *name) {
  g_autofree char *path = g_strconcat("/org/slackline/Slackline/formulas/", name, ".formulas", NULL);
  g_autoptr(GBytes) text = g_resource_lookup_data(sl_formulas_get_resource(), path, 0, NULL);
  return sl_named_formulas_parse(g_bytes_get_data(text, NULL), NULL);
}

char *sl_plain_counter_name(const char *name) {
  static gsize compiled;
  /* Before the event: Extrae's "Absolute", and a processor's PMU as libpfm or perf write it. After it: perf's
   * modifiers, and libpfm's privilege levels. */
  if (g_once_init_enter(&compiled))
    g_once_init_leave(&compiled, (gsize)g_regex_new("^Absolute |^\\w+::(?!:)|^(cpu|armv)\\w*/(?=.*/)|"
                                                    "(:[uk]=[01])+$|:[ukhpSDHGPI]+$|/[ukhpSDHGPI]*$",
                                                    0, 0, NULL));
  char *plain = g_regex_replace_literal((GRegex *)compiled, name, -1, 0, "", 0, NULL);
  for (char *at = plain; *at; at++)
    *at = strchr(" -.:/,=", *at) ? '_' : g_ascii_tolower(*at);
  return plain;
}

static guint32 look_up(GHashTable *table, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(table, name)) - 1;
}

/* Of "cycles:k" and "cycles:u", or "cpu_atom/cycles/" and "cpu_core/cycles/", the later in the alphabet is
 * wanted, and "cycles" before either. */
static gboolean is_preferred(const char *name, const char *rival) {
  return strlen(name) != strlen(rival) ? strlen(name) < strlen(rival) : strcmp(name, rival) > 0;
}

static void learn_counter(SlVocabulary *vocabulary, guint32 id) {
  const SlCounter *counter = sl_vocabulary_counter(vocabulary, id);
  g_autofree char *plain = sl_plain_counter_name(counter->name);
  if (counter->formula) {
    g_hash_table_insert(vocabulary->formulas, g_steal_pointer(&plain), g_strdup(counter->formula));
    return;
  }
  if (!g_hash_table_contains(vocabulary->exact, counter->name))
    g_hash_table_insert(vocabulary->exact, (char *)counter->name, GUINT_TO_POINTER(id + 1));
  guint32 rival = look_up(vocabulary->alike, plain);
  if (rival == SL_NONE || is_preferred(counter->name, sl_vocabulary_counter(vocabulary, rival)->name))
    g_hash_table_insert(vocabulary->alike, g_steal_pointer(&plain), GUINT_TO_POINTER(id + 1));
}

SlVocabulary *sl_vocabulary_new(const GArray *counters) {
  SlVocabulary *vocabulary = g_new(SlVocabulary, 1);
  *vocabulary = (SlVocabulary){counters, g_hash_table_new(g_str_hash, g_str_equal),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  g_autoptr(GPtrArray) names = sl_named_formulas_built_in("names");
  sl_vocabulary_define(vocabulary, names);
  for (guint32 id = 0; id < counters->len; id++)
    learn_counter(vocabulary, id);
  return vocabulary;
}

void sl_vocabulary_free(SlVocabulary *vocabulary) {
  g_hash_table_unref(vocabulary->exact);
  g_hash_table_unref(vocabulary->alike);
  g_hash_table_unref(vocabulary->formulas);
  g_free(vocabulary);
}

void sl_vocabulary_define(SlVocabulary *vocabulary, const GPtrArray *formulas) {
  for (guint i = 0; i < formulas->len; i++) {
    const SlNamedFormula *formula = formulas->pdata[i];
    g_hash_table_insert(vocabulary->formulas, sl_plain_counter_name(formula->name), g_strdup(formula->text));
  }
}

const SlCounter *sl_vocabulary_counter(const SlVocabulary *vocabulary, guint32 counter) {
  return &g_array_index(vocabulary->counters, SlCounter, counter);
}

guint32 sl_vocabulary_find_exact(const SlVocabulary *vocabulary, const char *name) {
  return look_up(vocabulary->exact, name);
}

guint32 sl_vocabulary_find_alike(const SlVocabulary *vocabulary, const char *name) {
  g_autofree char *plain = sl_plain_counter_name(name);
  return look_up(vocabulary->alike, plain);
}

const char *sl_vocabulary_find_formula(const SlVocabulary *vocabulary, const char *name) {
  g_autofree char *plain = sl_plain_counter_name(name);
  return g_hash_table_lookup(vocabulary->formulas, plain);
}

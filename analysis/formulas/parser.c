#include "analysis/formulas/parser.h"

#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

enum { MOST_NODES = 4096, DEEPEST = 64 };

/* In place of a node. After a failure the parser only unwinds. */
#define LACKING SL_NONE

typedef struct {
  const SlFormulaSetting *setting;
  const char *at;
  GArray *nodes;
  GPtrArray *missing;
  GPtrArray *open_texts; /* Of the named formulas being read. Within one, its name means a counter. */
  guint depth, n_parts;
  GError *failure;
} Parser;

static guint32 parse_choice(Parser *parser);

static guint32 fail(Parser *parser, const char *message) {
  if (!parser->failure)
    sl_fail(&parser->failure, SL_ERROR_USAGE, "%s", message);
  return LACKING;
}

static guint32 expect(Parser *parser, const char *what) {
  g_autofree char *message = *parser->at ? g_strdup_printf(_("%s is expected at “%s”."), what, parser->at)
                                         : g_strdup_printf(_("%s is expected at the end."), what);
  return fail(parser, message);
}

static gboolean take(Parser *parser, char sign) {
  parser->at += strspn(parser->at, " \t");
  gboolean is_there = !parser->failure && *parser->at == sign;
  parser->at += is_there;
  return is_there;
}

static guint32 add_node(Parser *parser, SlFormulaNode node) {
  return g_array_append_val(parser->nodes, node)->len - 1;
}

static gboolean is_zero(const SlFormulaNode *node) {
  return node->kind == SL_NODE_NUMBER && node->number == 0;
}

static guint32 combine(Parser *parser, SlNodeKind kind, guint32 left, guint32 right) {
  if (left == LACKING || right == LACKING)
    return LACKING;
  const SlFormulaNode *a = &g_array_index(parser->nodes, SlFormulaNode, left);
  const SlFormulaNode *b = &g_array_index(parser->nodes, SlFormulaNode, right);
  /* A 0 that stands in for a counter must go with a count as well as with a ratio. */
  if (is_zero(b) && kind <= SL_NODE_MULTIPLY)
    return kind == SL_NODE_MULTIPLY ? right : left;
  int degree = is_zero(a) ? b->degree : a->degree;
  if (kind == SL_NODE_MULTIPLY || kind == SL_NODE_DIVIDE)
    degree = a->degree + (kind == SL_NODE_MULTIPLY ? b->degree : -b->degree);
  else if (degree != b->degree && !is_zero(b))
    return fail(parser, _("A count, which grows with time, is added to or compared with a number, a ratio or "
                          "a level. Divide the count by seconds or by another count first."));
  return add_node(parser, (SlFormulaNode){kind, left, right, .degree = degree});
}

static guint32 parse_whole(Parser *parser, const char *text) {
  const char *resumed = parser->at;
  parser->at = text;
  g_ptr_array_add(parser->open_texts, (char *)text);
  guint32 node = parse_choice(parser);
  if (*parser->at)
    node = expect(parser, _("An operator"));
  g_ptr_array_set_size(parser->open_texts, (gint)parser->open_texts->len - 1);
  parser->at = resumed;
  return node;
}

static guint32 parse_named(Parser *parser, const char *name) {
  const SlVocabulary *vocabulary = parser->setting->vocabulary;
  guint32 counter = sl_vocabulary_find_exact(vocabulary, name);
  const char *text = counter == SL_NONE ? sl_vocabulary_find_formula(vocabulary, name) : NULL;
  if (text && !g_ptr_array_find(parser->open_texts, text, NULL))
    return parse_whole(parser, text);
  if (counter == SL_NONE)
    counter = sl_vocabulary_find_alike(vocabulary, name);
  gboolean grows =
      counter != SL_NONE && sl_vocabulary_counter(vocabulary, counter)->mode != SL_COUNTER_ABSOLUTE;
  if (grows || (counter != SL_NONE && parser->setting->takes_levels))
    return add_node(parser,
                    (SlFormulaNode){grows ? SL_NODE_GROWTH : SL_NODE_LEVEL, counter, .degree = grows});
  g_ptr_array_add(parser->missing, g_strdup(name));
  return LACKING;
}

static guint32 parse_quoted(Parser *parser) {
  g_autoptr(GString) name = g_string_new(NULL);
  for (; *parser->at && (*parser->at != '"' || parser->at[1] == '"'); parser->at += 1 + (*parser->at == '"'))
    g_string_append_c(name, *parser->at);
  return take(parser, '"') ? parse_named(parser, name->str) : expect(parser, "\"");
}

static const char *end_of_word(const char *at) {
  while (g_ascii_isalnum(*at) || *at == '_' || *at == '.' || *at == ':' || (guchar)*at >= 0x80)
    at++;
  return at;
}

/* A hyphen belongs to a name where the trace has such a counter, as in cache-misses. */
static char *take_word(Parser *parser) {
  enum { MOST_HYPHENS = 8 };
  const char *start = parser->at, *end = parser->at = end_of_word(start);
  for (guint i = 0; i < MOST_HYPHENS && *end == '-' && end_of_word(end + 1) > end + 1; i++) {
    end = end_of_word(end + 1);
    g_autofree char *longer = g_strndup(start, end - start);
    if (sl_vocabulary_find_alike(parser->setting->vocabulary, longer) != SL_NONE)
      parser->at = end;
  }
  return g_strndup(start, parser->at - start);
}

static guint32 parse_word(Parser *parser) {
  g_autofree char *word = take_word(parser);
  if (g_str_equal(word, "seconds"))
    return add_node(parser, (SlFormulaNode){SL_NODE_SECONDS, .degree = 1});
  if (!take(parser, '('))
    return parse_named(parser, word);
  if (!g_str_equal(word, "min") && !g_str_equal(word, "max"))
    return fail(parser, _("The only functions are min and max."));
  guint32 node = parse_choice(parser);
  while (take(parser, ','))
    node = combine(parser, g_str_equal(word, "min") ? SL_NODE_MIN : SL_NODE_MAX, node, parse_choice(parser));
  return take(parser, ')') ? node : expect(parser, "“)”");
}

static guint32 parse_number(Parser *parser) {
  char *end;
  double number = g_ascii_strtod(parser->at, &end);
  if (end == parser->at || !isfinite(number))
    return expect(parser, _("A number, a name or a bracket"));
  parser->at = end;
  return add_node(parser, (SlFormulaNode){SL_NODE_NUMBER, .number = number});
}

static guint32 parse_factor(Parser *parser) {
  if (++parser->n_parts > MOST_NODES || parser->depth >= DEEPEST)
    return fail(parser, _("The formula is too long, or nested too deeply."));
  guint32 node;
  parser->depth++;
  if (take(parser, '-')) {
    guint32 zero = add_node(parser, (SlFormulaNode){SL_NODE_NUMBER});
    node = combine(parser, SL_NODE_SUBTRACT, zero, parse_factor(parser));
  } else if (take(parser, '(')) {
    node = parse_choice(parser);
    node = take(parser, ')') ? node : expect(parser, "“)”");
  } else if (take(parser, '"')) {
    node = parse_quoted(parser);
  } else {
    gboolean is_word =
        end_of_word(parser->at) > parser->at && !g_ascii_isdigit(*parser->at) && *parser->at != '.';
    node = is_word ? parse_word(parser) : parse_number(parser);
  }
  parser->depth--;
  return node;
}

static guint32 parse_product(Parser *parser) {
  guint32 node = parse_factor(parser);
  for (gboolean multiplies; (multiplies = take(parser, '*')) || take(parser, '/');)
    node = combine(parser, multiplies ? SL_NODE_MULTIPLY : SL_NODE_DIVIDE, node, parse_factor(parser));
  return node;
}

static guint32 parse_sum(Parser *parser) {
  guint32 node = parse_product(parser);
  for (gboolean adds; (adds = take(parser, '+')) || take(parser, '-');)
    node = combine(parser, adds ? SL_NODE_ADD : SL_NODE_SUBTRACT, node, parse_product(parser));
  return node;
}

/* The first whose counters are all there. If none is, what the first lacks is asked for. */
static guint32 parse_choice(Parser *parser) {
  guint n_before = parser->missing->len;
  guint32 node = parse_sum(parser);
  guint n_with_first = parser->missing->len;
  while (take(parser, '|')) {
    guint32 other = parse_sum(parser);
    node = node == LACKING ? other : node;
  }
  g_ptr_array_set_size(parser->missing, (gint)(node == LACKING ? n_with_first : n_before));
  return node;
}

static void add_missing(GPtrArray *names, const GPtrArray *more) {
  for (guint i = 0; i < more->len; i++)
    if (!g_ptr_array_find_with_equal_func(names, more->pdata[i], g_str_equal, NULL))
      g_ptr_array_add(names, g_strdup(more->pdata[i]));
}

SlFormula *sl_formula_parse(const char *text, const SlFormulaSetting *setting, GError **error) {
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(SlFormulaNode));
  g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free), open_texts = g_ptr_array_new();
  Parser parser = {setting, "", nodes, missing, open_texts};
  guint32 root = parse_whole(&parser, text);
  if (parser.failure) {
    g_propagate_error(error, parser.failure);
    return NULL;
  }
  if (root != LACKING)
    return sl_formula_new(nodes, root);
  if (setting->missing)
    add_missing(setting->missing, missing);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  add_missing(names, missing);
  g_autofree char *list = g_strjoinv(", ", (GStrv)names->pdata);
  sl_fail(error, SL_ERROR_NOT_MEASURABLE, _("The trace has no counter named %s."), list);
  return NULL;
}

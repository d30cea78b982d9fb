#include "importers/paraver/labels.h"

#include "core/i18n.h"
#include "importers/text/lines.h"

const SlProblemKind sl_prv_missing_labels = {
    "missing_labels",
    N_("The .pcf file is missing or empty, so functions and some MPI calls have numbers for names.")};
static const SlProblemKind bad_label = {
    "bad_label", N_("A line of the .pcf file is not a number, a blank and a name, and was skipped.")};

struct SlPrvLabels {
  GHashTable *states, *types;
  GHashTable *values; /* By type: the labels by value, which the types of one block share. */
  GPtrArray *nodes, *threads;
};

typedef enum { IN_OTHER, IN_STATES, IN_TYPES, IN_VALUES } Section;

static GHashTable *new_labels(void) {
  return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

SlPrvLabels *sl_prv_labels_new(void) {
  SlPrvLabels *labels = g_new(SlPrvLabels, 1);
  *labels = (SlPrvLabels){new_labels(), new_labels(),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
                          g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
  return labels;
}

void sl_prv_labels_free(SlPrvLabels *labels) {
  g_hash_table_unref(labels->states);
  g_hash_table_unref(labels->types);
  g_hash_table_unref(labels->values);
  g_ptr_array_unref(labels->nodes);
  g_ptr_array_unref(labels->threads);
  g_free(labels);
}

/* `text` is a number and its label. Returns the number, as a key. */
static gpointer add_label(GHashTable *labels, const char *text) {
  char *label;
  gpointer key = GSIZE_TO_POINTER(g_ascii_strtoull(text, &label, 10));
  if (*g_strstrip(label))
    g_hash_table_insert(labels, key, g_strdup(label));
  return key;
}

static Section section_named(const char *heading) {
  if (strcmp(heading, "STATES") == 0)
    return IN_STATES;
  if (strcmp(heading, "EVENT_TYPE") == 0)
    return IN_TYPES;
  return strcmp(heading, "VALUES") == 0 ? IN_VALUES : IN_OTHER;
}

static gboolean is_label(const char *text) {
  text += *text == '-';
  gsize n_digits = strspn(text, "0123456789");
  return n_digits > 0 && (!text[n_digits] || g_ascii_isspace(text[n_digits]));
}

/* FALSE if the line is none of its section. A type follows the number of a colour. */
static gboolean read_label(SlPrvLabels *labels, Section section, GHashTable *values, const char *text) {
  if (section == IN_TYPES && is_label(text)) {
    text += strcspn(text, " \t");
    text += strspn(text, " \t");
  }
  if (!is_label(text))
    return FALSE;
  if (section == IN_TYPES)
    g_hash_table_insert(labels->values, add_label(labels->types, text), g_hash_table_ref(values));
  else
    add_label(section == IN_STATES ? labels->states : values, text);
  return TRUE;
}

gboolean sl_prv_labels_read_pcf(SlPrvLabels *labels, const char *path, SlImport *import, GError **error) {
  g_autoptr(SlLines) lines = sl_lines_open(path, import, error);
  g_autoptr(GHashTable) values = new_labels();
  Section section = IN_OTHER;
  gboolean is_empty = TRUE;
  for (SlTextLine line; lines && sl_lines_next(lines, &line);) {
    g_autofree char *text = g_strstrip(g_strndup(line.text, line.length));
    if (g_ascii_isalpha(*text)) {
      section = section_named(text);
      if (section == IN_TYPES) {
        g_hash_table_unref(values);
        values = new_labels();
      }
    } else if (*text && *text != '#' && section != IN_OTHER && !read_label(labels, section, values, text)) {
      sl_problems_add_detailed(sl_import_problems(import), &bad_label, 1, _("%s, line %llu"),
                               sl_lines_name(lines), (unsigned long long)sl_lines_number(lines));
    }
    is_empty = FALSE;
  }
  sl_problems_add(sl_import_problems(import), &sl_prv_missing_labels, (guint64)is_empty);
  return lines && sl_lines_finish(lines, error);
}

gboolean sl_prv_labels_read_row(SlPrvLabels *labels, const char *path, SlImport *import, GError **error) {
  g_autoptr(SlLines) lines = sl_lines_open(path, import, error);
  GPtrArray *level = NULL;
  for (SlTextLine line; lines && sl_lines_next(lines, &line);) {
    g_autofree char *text = g_strstrip(g_strndup(line.text, line.length));
    if (g_str_has_prefix(text, "LEVEL NODE "))
      level = labels->nodes;
    else if (g_str_has_prefix(text, "LEVEL "))
      level = g_str_has_prefix(text, "LEVEL THREAD ") ? labels->threads : NULL;
    else if (level && *text)
      g_ptr_array_add(level, g_steal_pointer(&text));
  }
  return lines && sl_lines_finish(lines, error);
}

const char *sl_prv_state_label(const SlPrvLabels *labels, guint32 state) {
  return g_hash_table_lookup(labels->states, GUINT_TO_POINTER(state));
}

const char *sl_prv_type_label(const SlPrvLabels *labels, guint32 type) {
  return g_hash_table_lookup(labels->types, GUINT_TO_POINTER(type));
}

const char *sl_prv_value_label(const SlPrvLabels *labels, guint32 type, guint64 value) {
  GHashTable *values = g_hash_table_lookup(labels->values, GUINT_TO_POINTER(type));
  return values ? g_hash_table_lookup(values, GSIZE_TO_POINTER(value)) : NULL;
}

gboolean sl_prv_has_value_labels(const SlPrvLabels *labels, guint32 type) {
  GHashTable *values = g_hash_table_lookup(labels->values, GUINT_TO_POINTER(type));
  return values && g_hash_table_size(values) > (guint)g_hash_table_contains(values, NULL);
}

const char *sl_prv_node_label(const SlPrvLabels *labels, guint index) {
  return index < labels->nodes->len ? g_ptr_array_index(labels->nodes, index) : NULL;
}

const char *sl_prv_thread_label(const SlPrvLabels *labels, guint index) {
  return index < labels->threads->len ? g_ptr_array_index(labels->threads, index) : NULL;
}

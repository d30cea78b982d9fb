#include "views/timeline/row-set.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "core/order.h"
#include "store/trace/names.h"

struct SlRowSet {
  const SlTrace *trace;
  guint8 *processes, *threads; /* A process is a member when all its threads are. */
  GPtrArray *unknown;          /* The items that name nothing. */
};

void sl_row_set_free(SlRowSet *set) {
  g_free(set->processes);
  g_free(set->threads);
  g_ptr_array_unref(set->unknown);
  g_free(set);
}

gboolean sl_row_set_has(const SlRowSet *set, const SlProcess *process, const SlThread *thread) {
  return thread ? set->threads[thread->index] : set->processes[process->index];
}

void sl_row_set_put(SlRowSet *set, const SlProcess *process, const SlThread *thread, gboolean is_member) {
  gboolean has_all = is_member != FALSE;
  for (const SlThread *other = process->threads; other < process->threads + process->n_threads; other++) {
    if (!thread || other == thread)
      set->threads[other->index] = is_member != FALSE;
    has_all &= set->threads[other->index];
  }
  set->processes[process->index] = (guint8)has_all;
}

void sl_row_set_put_threads(SlRowSet *set, const GArray *threads, gboolean is_member) {
  const SlTrace *trace = set->trace;
  for (guint i = 0; i < threads->len; i++)
    set->threads[g_array_index(threads, guint32, i)] = is_member != FALSE;
  for (const SlProcess *process = trace->processes; process < trace->processes + trace->n_processes;
       process++)
    if (process->n_threads > 0)
      set->processes[process->index] =
          !memchr(set->threads + process->threads->index, FALSE, process->n_threads);
}

static gboolean add_numbers(SlRowSet *set, const char *text) {
  g_autofree char *item = g_strdup(text);
  const SlTrace *trace = set->trace;
  char *dot = strchr(item, '.');
  guint64 thread = 0;
  if (dot)
    *dot = '\0';
  g_autoptr(GArray) ranges = sl_number_ranges_parse(item, NULL);
  if (!ranges || ranges->len != 1 ||
      (dot && !g_ascii_string_to_unsigned(dot + 1, 10, 0, G_MAXUINT32, &thread, NULL)))
    return FALSE;
  SlNumberRange range = g_array_index(ranges, SlNumberRange, 0);
  guint32 first = SL_FIRST_WHERE(i, 0, trace->n_processes, trace->processes[i].number >= range.first);
  for (const SlProcess *process = trace->processes + first;
       process < trace->processes + trace->n_processes && process->number <= range.last; process++)
    if (!dot || thread < process->n_threads)
      sl_row_set_put(set, process, dot ? &process->threads[thread] : NULL, TRUE);
  return TRUE;
}

/* `wanted` is case-folded. */
static gboolean matches(const char *name, const char *wanted, gboolean is_whole) {
  g_autofree char *folded = name ? g_utf8_casefold(name, -1) : NULL;
  return folded && (is_whole ? g_str_equal(folded, wanted) : strstr(folded, wanted) != NULL);
}

static gboolean add_named_in(SlRowSet *set, const SlProcess *process, const char *wanted, gboolean is_whole) {
  g_autofree char *label = sl_process_label(process);
  if (matches(label, wanted, is_whole) ||
      matches(sl_trace_node_name(set->trace, process->node), wanted, is_whole)) {
    sl_row_set_put(set, process, NULL, TRUE);
    return TRUE;
  }
  gboolean has_some = FALSE, has_all = process->n_threads > 0;
  for (const SlThread *thread = process->threads; thread < process->threads + process->n_threads; thread++) {
    g_autofree char *full = strchr(wanted, ',') ? g_strjoin(", ", label, thread->name, NULL) : NULL;
    if (matches(thread->name, wanted, is_whole) || matches(full, wanted, is_whole))
      has_some = set->threads[thread->index] = TRUE;
    has_all &= set->threads[thread->index];
  }
  set->processes[process->index] |= has_all;
  return has_some;
}

/* "Rank 7" means that one where it is a whole name, and not also "Rank 70". */
static gboolean add_named(SlRowSet *set, const char *text) {
  g_autofree char *wanted = g_utf8_casefold(text, -1);
  gboolean has_some = FALSE;
  for (int is_whole = TRUE; is_whole >= FALSE && !has_some; is_whole--)
    for (guint32 i = 0; i < set->trace->n_processes; i++)
      has_some |= add_named_in(set, &set->trace->processes[i], wanted, is_whole);
  return has_some;
}

static void add_line(SlRowSet *set, const char *line) {
  /* A name may hold a comma: "GPU 0, stream 7". */
  if (strchr(line, ',') && line[strspn(line, "0123456789-., ")] && add_named(set, line))
    return;
  g_auto(GStrv) items = g_strsplit(line, ",", -1);
  for (GStrv item = items; *item; item++)
    if (*g_strstrip(*item) && !add_numbers(set, *item) && (sl_is_row_word(*item) || !add_named(set, *item)))
      g_ptr_array_add(set->unknown, g_strdup(*item));
}

SlRowSet *sl_row_set_parse(const SlTrace *trace, const char *text) {
  SlRowSet *set = g_new(SlRowSet, 1);
  *set = (SlRowSet){trace, g_new0(guint8, trace->n_processes), g_new0(guint8, trace->n_threads),
                    g_ptr_array_new_with_free_func(g_free)};
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
  for (GStrv line = lines; *line; line++)
    add_line(set, g_strstrip(*line));
  return set;
}

GStrv sl_row_set_take_words(SlRowSet *set) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  for (guint i = set->unknown->len; i-- > 0;)
    if (sl_is_row_word(set->unknown->pdata[i])) {
      g_strv_builder_add(words, set->unknown->pdata[i]);
      g_ptr_array_remove_index(set->unknown, i);
    }
  return g_strv_builder_end(words);
}

gboolean sl_row_set_check(const SlRowSet *set, GError **error) {
  return set->unknown->len == 0 || sl_fail(error, SL_ERROR_USAGE,
                                           _("“%s” does not name rows. Write processes and threads as in "
                                             "0-3,8.1, a node, or a part of a name."),
                                           (const char *)set->unknown->pdata[0]);
}

gboolean sl_row_set_is_empty(const SlRowSet *set) {
  const SlTrace *trace = set->trace;
  return !(trace->n_processes && memchr(set->processes, TRUE, trace->n_processes)) &&
         !(trace->n_threads && memchr(set->threads, TRUE, trace->n_threads));
}

char *sl_row_set_format(const SlRowSet *set) {
  const SlTrace *trace = set->trace;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint32 i = 0; i < trace->n_processes; i++) {
    const SlProcess *process = &trace->processes[i];
    for (guint32 thread = 0; !set->processes[i] && thread < process->n_threads; thread++)
      if (set->threads[process->threads[thread].index])
        g_string_append_printf(text, ",%u.%u", process->number, thread);
    if (!set->processes[i])
      continue;
    g_string_append_printf(text, ",%u", process->number);
    while (i + 1 < trace->n_processes && set->processes[i + 1] &&
           trace->processes[i + 1].number == trace->processes[i].number + 1)
      i++;
    if (i > process->index)
      g_string_append_printf(text, "-%u", trace->processes[i].number);
  }
  for (guint i = 0; i < set->unknown->len; i++)
    g_string_append_printf(text, ",%s", (const char *)set->unknown->pdata[i]);
  return text->len ? g_strdup(text->str + 1) : NULL;
}

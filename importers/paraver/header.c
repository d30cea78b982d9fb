/* The first line: "#Paraver (date):duration:nodes(CPUs):applications:tasks(threads:node,...)...". */
#include "importers/paraver/prv.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/numbers.h"

static gboolean take_number(const char **text, guint64 *number) {
  if (!g_ascii_isdigit(**text))
    return FALSE;
  *number = g_ascii_strtoull(*text, (char **)text, 10);
  return TRUE;
}

static gboolean take(const char **text, char expected) {
  if (**text != expected)
    return FALSE;
  ++*text;
  return TRUE;
}

static gboolean read_duration(SlPrv *prv, const char **text) {
  guint64 duration;
  if (!take_number(text, &duration))
    return FALSE;
  g_autofree char *unit = take(text, '_') ? g_strndup(*text, strcspn(*text, ":")) : g_strdup("us");
  *text += strcspn(*text, ":");
  prv->tick = sl_time_unit(unit);
  if (!prv->tick || duration > (guint64)(SL_LATEST_NANOSECOND / prv->tick))
    return FALSE;
  prv->duration = (SlTicks)duration * prv->tick;
  return take(text, ':');
}

static void add_task(SlPrv *prv, guint n_threads, guint64 node, gboolean names_application) {
  guint32 application = prv->first_processes->len - 1, number = prv->first_threads->len;
  SlDraft *process = sl_unordered_rank(prv->run, number);
  if (names_application) {
    guint32 task = number - g_array_index(prv->first_processes, guint32, application);
    g_autofree char *name = g_strdup_printf("Application %u, task %u", application + 1, task + 1);
    sl_draft_set_name(process, name);
  }
  if (node > 0) {
    const char *label = sl_prv_node_label(prv->labels, (guint)node - 1);
    g_autofree char *name = label ? g_strdup(label) : g_strdup_printf("Node %u", (guint)node);
    sl_draft_set_node(process, name);
  }
  g_array_append_val(prv->first_threads, prv->threads->len);
  for (guint i = 0; i < n_threads; i++) {
    g_autofree char *id = g_strdup_printf("%u", i);
    SlPrvThread thread = {sl_draft_thread(process, id),
                          number,
                          i,
                          application,
                          g_array_new(FALSE, FALSE, sizeof(SlPrvState)),
                          g_array_new(FALSE, FALSE, sizeof(SlPrvEvent)),
                          g_array_new(FALSE, FALSE, sizeof(SlPrvCall))};
    const char *label = sl_prv_thread_label(prv->labels, prv->threads->len);
    if (label && !g_str_has_prefix(label, "THREAD "))
      sl_location_set_name(thread.location, label);
    g_array_append_val(prv->threads, thread);
  }
}

/* Adds the threads of one application to `n_all`. `prv` is NULL to only check them. */
static gboolean read_application(SlPrv *prv, SlLines *lines, const char **text, guint64 *n_all,
                                 gboolean is_one_of_several) {
  *text += strcspn(*text, "(");
  if (prv)
    g_array_append_val(prv->first_processes, prv->first_threads->len);
  for (char before = '('; take(text, before); before = ',') {
    guint64 n_threads, node;
    if (!take_number(text, &n_threads) || !take(text, ':') || !take_number(text, &node) || n_threads == 0)
      return FALSE;
    if (n_threads > SL_MOST_LOCATIONS - *n_all) {
      sl_lines_fail(lines, SL_ERROR_UNREADABLE, _("it has more than the limit of %d threads."),
                    SL_MOST_LOCATIONS);
      return FALSE;
    }
    *n_all += n_threads;
    if (prv)
      add_task(prv, (guint)n_threads, node, is_one_of_several);
  }
  return take(text, ')');
}

static gboolean read_applications(SlPrv *prv, SlLines *lines, const char *text, guint64 count) {
  guint64 n_threads = 0;
  for (guint64 i = 0; i < count; i++)
    if (!read_application(prv, lines, &text, &n_threads, count > 1))
      return FALSE;
  return TRUE;
}

static gboolean parse(SlPrv *prv, SlLines *lines, const char *text) {
  text += strcspn(text, ")");
  if (!take(&text, ')') || !take(&text, ':') || !read_duration(prv, &text))
    return FALSE;
  text += strcspn(text, ":");
  guint64 n_applications;
  if (!take(&text, ':') || !take_number(&text, &n_applications) || n_applications == 0)
    return FALSE;
  /* A few bytes can declare a million threads, so none is made until the whole line is known to be good. */
  if (!read_applications(NULL, lines, text, n_applications) ||
      !read_applications(prv, lines, text, n_applications))
    return FALSE;
  g_array_append_val(prv->first_processes, prv->first_threads->len);
  g_array_append_val(prv->first_threads, prv->threads->len);
  return TRUE;
}

gboolean sl_prv_read_header(SlPrv *prv, SlLines *lines, GError **error) {
  SlTextLine line;
  g_autofree char *text = sl_lines_next(lines, &line) ? g_strndup(line.text, line.length) : g_strdup("");
  if (!parse(prv, lines, text))
    sl_lines_fail(lines, SL_ERROR_UNREADABLE,
                  _("the Paraver header does not list a duration and its tasks."));
  return sl_lines_finish(lines, error);
}

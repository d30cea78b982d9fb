#include "views/timeline/message-filter.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"
#include "views/timeline/row-set.h"

#include <math.h>

struct SlMessageFilter {
  const SlTrace *trace;
  double least_bytes, most_bytes;
  /* Each is NULL where all pass. */
  GArray *tags;
  guint8 *communicators;
  guint8 *partners; /* By process index. */
};

gboolean sl_options_filter_messages(const SlOptions *options) {
  g_auto(GStrv) names = g_strsplit(SL_MESSAGE_FILTER_OPTIONS, ",", -1);
  for (GStrv name = names; *name; name++)
    if (sl_options_get(options, *name))
      return TRUE;
  return FALSE;
}

/* "512", "1.5K", "64 KiB", "2MB". Units are powers of 1,024, as sizes are shown. Keeps `bytes` for "". */
static gboolean parse_size(char *text, double *bytes) {
  static const char prefixes[] = "kmgt";
  char *unit = g_strstrip(text);
  if (!g_ascii_isdigit(*text))
    return *text == '\0';
  *bytes = g_ascii_strtod(text, &unit);
  const char *prefix = *g_strchug(unit) ? strchr(prefixes, g_ascii_tolower(*unit)) : NULL;
  if (prefix) {
    *bytes *= pow(1024, (double)(prefix - prefixes + 1));
    unit += g_ascii_tolower(unit[1]) == 'i' ? 2 : 1;
  }
  return *unit == '\0' || g_ascii_strcasecmp(unit, "b") == 0;
}

static gboolean read_sizes(SlMessageFilter *filter, const char *text, GError **error) {
  g_auto(GStrv) ends = g_strsplit(text, "-", 2);
  if (!*ends || (parse_size(ends[0], &filter->least_bytes) &&
                 parse_size(ends[1] ? ends[1] : ends[0], &filter->most_bytes) &&
                 filter->least_bytes <= filter->most_bytes))
    return TRUE;
  return sl_fail(error, SL_ERROR_USAGE, _("“%s” is no range of sizes. Write 512, 4K-1M, 64K- or -100."),
                 text);
}

char *sl_communicator_key(const SlTrace *trace, guint32 communicator) {
  const char *name = g_array_index(trace->definitions->communicators, SlCommunicator, communicator).name;
  return name && *name ? g_strdup(name) : g_strdup_printf("%u", communicator);
}

static gboolean read_communicators(SlMessageFilter *filter, const SlOptions *options, GError **error) {
  guint count = filter->trace->definitions->communicators->len;
  g_auto(GStrv) names = sl_options_get_list(options, "message-communicator");
  filter->communicators = *names ? g_new0(guint8, count + 1) : NULL;
  for (GStrv name = names; *name; name++) {
    gboolean is_known = FALSE;
    for (guint32 i = 0; i < count; i++) {
      g_autofree char *key = sl_communicator_key(filter->trace, i);
      if (g_str_equal(key, *name))
        is_known = filter->communicators[i] = TRUE;
    }
    if (!is_known)
      return sl_fail(error, SL_ERROR_USAGE, _("The trace has no communicator named “%s”."), *name);
  }
  return TRUE;
}

static gboolean read_partners(SlMessageFilter *filter, const char *text, GError **error) {
  const SlTrace *trace = filter->trace;
  g_autoptr(SlRowSet) set = sl_row_set_parse(trace, text);
  filter->partners = g_new0(guint8, trace->n_processes + 1);
  for (const SlThread *thread = trace->threads; thread < trace->threads + trace->n_threads; thread++)
    filter->partners[thread->process->index] |= sl_row_set_has(set, thread->process, thread);
  return sl_row_set_check(set, error);
}

SlMessageFilter *sl_message_filter_new(const SlTrace *trace, const SlOptions *options, GError **error) {
  const char *sizes = sl_options_get(options, "message-size");
  const char *tags = sl_options_get(options, "message-tags");
  const char *partners = sl_options_get(options, "message-partner");
  g_autoptr(SlMessageFilter) filter = g_new(SlMessageFilter, 1);
  *filter = (SlMessageFilter){trace, 0, INFINITY};
  if ((sizes && !read_sizes(filter, sizes, error)) ||
      (tags && !(filter->tags = sl_number_ranges_parse(tags, error))) ||
      (partners && !read_partners(filter, partners, error)) || !read_communicators(filter, options, error))
    return NULL;
  return g_steal_pointer(&filter);
}

void sl_message_filter_free(SlMessageFilter *filter) {
  g_clear_pointer(&filter->tags, g_array_unref);
  g_free(filter->communicators);
  g_free(filter->partners);
  g_free(filter);
}

gboolean sl_message_filter_has_send(const SlMessageFilter *filter, const SlProcess *process,
                                    const SlSend *send) {
  if (!filter)
    return TRUE;
  if ((double)send->bytes < filter->least_bytes || (double)send->bytes > filter->most_bytes ||
      !sl_number_ranges_contain(filter->tags, send->tag))
    return FALSE;
  if (filter->communicators && (send->communicator >= filter->trace->definitions->communicators->len ||
                                !filter->communicators[send->communicator]))
    return FALSE;
  if (!filter->partners || filter->partners[process->index])
    return TRUE;
  const SlProcess *peer = sl_trace_find_process(filter->trace, send->peer);
  return peer && filter->partners[peer->index];
}

gboolean sl_message_filter_has_receive(const SlMessageFilter *filter, const SlProcess *process,
                                       const SlReceive *receive) {
  SlSend mirrored = {.bytes = receive->bytes,
                     .peer = receive->peer,
                     .communicator = receive->communicator,
                     .tag = receive->tag};
  return sl_message_filter_has_send(filter, process, &mirrored);
}

char *sl_message_key(const SlMessage *message) {
  const SlProcess *process = message->sender->process;
  return g_strdup_printf("%u:%u", process->number,
                         (guint)(message->send - sl_process_records(process)->sends) + 1);
}

gboolean sl_message_of_key(const SlTrace *trace, const SlMatching *matching, const char *key,
                           SlMessage *message, GError **error) {
  g_auto(GStrv) parts = g_strsplit(key, ":", 2);
  guint64 number = 0, nth = 0;
  if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[0], 10, 0, G_MAXUINT32, &number, NULL) ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT32, &nth, NULL))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("“%s” names no message. Write 3:12 for the 12th send of process 3."), key);
  const SlProcess *process = sl_trace_find_process(trace, (guint32)number);
  return (process && nth <= process->counts.sends &&
          sl_message_of_send(trace, matching, process, (guint32)nth - 1, message)) ||
         sl_fail(error, SL_ERROR_USAGE, _("The trace has no message %s with both its ends."), key);
}

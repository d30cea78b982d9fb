#include "views/communication/communication.h"

#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

gboolean sl_links_measure(SlLinks *links, const SlRequest *request, SlTrafficKey key, GError **error) {
  *links = (SlLinks){request->trace, key,
                     sl_traffic_links(request->trace, request->filter, key, request->job, error)};
  if (!links->links ||
      !(links->transfers = sl_transfers_new(request->trace, request->filter, request->job, error)))
    return FALSE;
  links->speeds = sl_link_speeds(request->trace, links->transfers, links->links, key);
  return TRUE;
}

void sl_links_clear(SlLinks *links) {
  g_clear_pointer(&links->links, g_array_unref);
  g_clear_pointer(&links->transfers, sl_transfers_free);
  g_free(links->speeds);
}

double sl_link_value(const SlTrace *trace, const SlLink *link, const SlLinkSpeed *speed,
                     SlLinkMetric metric) {
  const double values[] = {
      [SL_LINK_BYTES] = (double)link->bytes,
      [SL_LINK_MESSAGES] = (double)link->messages,
      [SL_LINK_WAITING] = link->has_match ? sl_trace_seconds(trace, link->waiting) : NAN,
      [SL_LINK_BANDWIDTH] = speed->bandwidth,
      [SL_LINK_LATENCY] = speed->latency,
      [SL_LINK_TRANSFER] = speed->seconds,
      [SL_LINK_SLOWDOWN] = speed->slowdown,
  };
  return values[metric];
}

char *sl_links_describe_timing(const SlLinks *links) {
  const SlMatching *matching = sl_matching_peek(links->trace);
  if (matching->n_messages == 0)
    return g_strdup(
        _("No send is matched with a receive, so waiting and transfer times cannot be measured."));
  if (links->trace->definitions->ticks_per_second == 0)
    return g_strdup(_("The time stamps of this trace have no unit, so transfer times cannot be measured."));
  guint64 n_sent = 0;
  for (guint i = 0; i < links->links->len; i++)
    n_sent += g_array_index(links->links, SlLink, i).messages;
  g_autofree char *timed = sl_format_count((gint64)links->transfers->n_timed),
                  *sent = sl_format_count((gint64)n_sent),
                  *skew = sl_format_seconds(sl_trace_seconds(links->trace, matching->skew));
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("%s of %s messages are timed: those that their receiver was already waiting for."),
                  timed, sent);
  if (matching->skew > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("The clocks disagree by %s or more, and so may the times."), skew);
  }
  return g_string_free(text, FALSE);
}

static void put_end(SlTable *table, SlTrafficKey key, guint32 end) {
  if (end == SL_NONE)
    sl_table_put_empty(table);
  else if (key == SL_TRAFFIC_BY_NODE)
    sl_table_put_text(table, sl_trace_node_name(sl_table_trace(table), end));
  else
    sl_table_put_integer(table, end);
}

static void add_row(SlTable *table, const SlLinks *links, guint index, gboolean leads_to_transfer) {
  const SlLink *link = &g_array_index(links->links, SlLink, index);
  const SlLinkSpeed *speed = &links->speeds[index];
  SlPlace place = leads_to_transfer && speed->sum.count > 0 ? sl_transfer_sum_place(links->trace, &speed->sum)
                                                            : link->place;
  sl_table_add_row(table, &place);
  put_end(table, links->key, link->sender);
  put_end(table, links->key, link->receiver);
  sl_table_put_integer(table, (gint64)link->bytes);
  sl_table_put_integer(table, (gint64)link->messages);
  sl_table_put_real(table, sl_link_value(links->trace, link, speed, SL_LINK_WAITING));
  if (isnan(speed->bandwidth))
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table, llround(fmin(speed->bandwidth, 0x1p62)));
  for (SlLinkMetric metric = SL_LINK_LATENCY; metric < SL_N_LINK_METRICS; metric++)
    sl_table_put_real(table, sl_link_value(links->trace, link, speed, metric));
  sl_table_put_integer(table, (gint64)speed->sum.count);
}

SlTable *sl_links_table(const SlLinks *links, SlLinkMetric metric) {
  enum { FIRST_METRIC = 2 };
  SlColumnKind end_kind = links->key == SL_TRAFFIC_BY_NODE ? SL_COLUMN_TEXT : SL_COLUMN_ID;
  const SlColumn columns[] = {
      {"sender", N_("Sender"), end_kind},
      {"receiver", N_("Receiver"), end_kind},
      [FIRST_METRIC + SL_LINK_BYTES] = {"bytes", N_("Bytes"), SL_COLUMN_BYTES},
      [FIRST_METRIC + SL_LINK_MESSAGES] = {"messages", N_("Messages"), SL_COLUMN_COUNT},
      [FIRST_METRIC + SL_LINK_WAITING] = {"waiting_s", N_("Waiting"), SL_COLUMN_SECONDS},
      [FIRST_METRIC + SL_LINK_BANDWIDTH] = {"bytes_per_s", N_("Bytes/s"), SL_COLUMN_BYTES},
      [FIRST_METRIC + SL_LINK_LATENCY] = {"latency_s", N_("Latency"), SL_COLUMN_SECONDS},
      [FIRST_METRIC + SL_LINK_TRANSFER] = {"transfer_s", N_("Mean transfer"), SL_COLUMN_SECONDS},
      [FIRST_METRIC + SL_LINK_SLOWDOWN] = {"slowdown", N_("Slowdown"), SL_COLUMN_REAL},
      {"timed", N_("Timed"), SL_COLUMN_COUNT},
  };
  SlTable *table = sl_table_new(links->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < links->links->len; i++)
    add_row(table, links, i, metric >= SL_LINK_BANDWIDTH);
  g_autofree char *timing = sl_links_describe_timing(links);
  sl_table_add_note(table, "%s", timing);
  if (links->trace->lacks_processes)
    sl_table_add_note(
        table,
        _("Only some processes are loaded. What the others send, and the waiting with them, is unknown."));
  sl_table_sort(table, columns[FIRST_METRIC + metric].name, metric != SL_LINK_BANDWIDTH);
  return table;
}

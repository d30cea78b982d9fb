#include "views/communication/communication.h"

#include "analysis/matching/matching.h"
#include "core/i18n.h"

static void put_end(SlTable *table, SlTrafficKey key, guint32 end) {
  if (end == SL_NONE)
    sl_table_put_empty(table);
  else if (key == SL_TRAFFIC_BY_NODE)
    sl_table_put_text(table, sl_trace_node_name(sl_table_trace(table), end));
  else
    sl_table_put_integer(table, end);
}

SlTable *sl_links_table(const SlRequest *request, SlTrafficKey key, SlLinkMetric metric, GError **error) {
  g_autoptr(GArray) links = sl_traffic_links(request->trace, request->filter, key, request->job, error);
  if (!links)
    return NULL;
  enum { FIRST_METRIC = 2 };
  SlColumnKind end_kind = key == SL_TRAFFIC_BY_NODE ? SL_COLUMN_TEXT : SL_COLUMN_ID;
  const SlColumn columns[] = {
      {"sender", N_("Sender"), end_kind},
      {"receiver", N_("Receiver"), end_kind},
      [FIRST_METRIC + SL_LINK_BYTES] = {"bytes", N_("Bytes"), SL_COLUMN_BYTES},
      [FIRST_METRIC + SL_LINK_MESSAGES] = {"messages", N_("Messages"), SL_COLUMN_COUNT},
      [FIRST_METRIC + SL_LINK_WAITING] = {"waiting_s", N_("Waiting"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  gboolean is_matched = sl_matching_peek(request->trace)->n_messages > 0;
  for (guint i = 0; i < links->len; i++) {
    const SlLink *link = &g_array_index(links, SlLink, i);
    sl_table_add_row(table, &link->place);
    put_end(table, key, link->sender);
    put_end(table, key, link->receiver);
    sl_table_put_integer(table, (gint64)link->bytes);
    sl_table_put_integer(table, (gint64)link->messages);
    if (link->has_match)
      sl_table_put_ticks(table, link->waiting);
  }
  if (!is_matched)
    sl_table_add_note(table, _("No send is matched with a receive, so waiting cannot be measured."));
  else if (request->trace->lacks_processes)
    sl_table_add_note(
        table,
        _("Only some processes are loaded. What the others send, and the waiting with them, is unknown."));
  sl_table_sort(table, columns[FIRST_METRIC + metric].name, TRUE);
  return table;
}

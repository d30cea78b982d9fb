#include "views/communication/communication.h"

#include "core/i18n.h"

#include <math.h>

static void add_row(SlTable *table, const SlLinks *links, SlLocality locality, guint size_bin) {
  const SlTransferSpread *spread = links->transfers->spreads[locality][size_bin];
  SlPlace place = sl_transfer_sum_place(links->trace, &spread->sum);
  double median = sl_transfer_spread_quantile(spread, 0.5) * sl_trace_seconds(links->trace, 1);
  sl_table_add_row(table, &place);
  sl_table_put_text(table, sl_locality_name(locality));
  sl_table_put_integer(table, (gint64)spread->least_bytes);
  sl_table_put_integer(table, (gint64)spread->most_bytes);
  sl_table_put_integer(table, (gint64)spread->sum.count);
  sl_table_put_ticks(table, spread->sum.shortest);
  sl_table_put_real(table, median);
  sl_table_put_ticks(table, sl_range_length(spread->sum.longest));
  sl_table_put_integer(table,
                       llround(fmin((double)spread->sum.bytes / (double)spread->sum.count / median, 0x1p62)));
  sl_table_put_text(table, sl_transfers_jump_at(links->transfers, locality, size_bin) ? "jump" : NULL);
}

SlTable *sl_transfers_table(const SlLinks *links) {
  static const SlColumn columns[] = {
      {"locality", N_("Locality"), SL_COLUMN_TEXT, TRUE}, {"min_bytes", N_("From"), SL_COLUMN_BYTES},
      {"max_bytes", N_("To"), SL_COLUMN_BYTES},           {"timed", N_("Timed"), SL_COLUMN_COUNT},
      {"min_s", N_("Shortest"), SL_COLUMN_SECONDS},       {"median_s", N_("Median"), SL_COLUMN_SECONDS},
      {"max_s", N_("Longest"), SL_COLUMN_SECONDS},        {"bytes_per_s", N_("Bytes/s"), SL_COLUMN_BYTES},
      {"remark", N_("Remark"), SL_COLUMN_TEXT, TRUE},
  };
  SlTable *table = sl_table_new(links->trace, columns, G_N_ELEMENTS(columns));
  for (SlLocality locality = 0; locality < SL_N_LOCALITIES; locality++)
    for (guint bin = 0; bin < SL_N_SIZE_BINS; bin++)
      if (links->transfers->spreads[locality][bin])
        add_row(table, links, locality, bin);
  g_autofree char *timing = sl_links_describe_timing(links);
  sl_table_add_note(table, "%s", timing);
  return table;
}

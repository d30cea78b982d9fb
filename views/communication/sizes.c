/* Messages by size, in classes of powers of two. */
#include "views/communication/communication.h"

#include "core/i18n.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"

static guint64 largest_size_of(guint size_class) {
  return size_class == 0 ? 0 : 2 * sl_size_class_start(size_class) - 1;
}

SlTable *sl_sizes_table(const SlRequest *request, GError **error) {
  static const SlColumn columns[] = {
      {"min_bytes", N_("From"), SL_COLUMN_BYTES},
      {"max_bytes", N_("To"), SL_COLUMN_BYTES},
      {"messages", N_("Messages"), SL_COLUMN_COUNT},
      {"bytes", N_("Bytes"), SL_COLUMN_BYTES},
  };
  SlSizeClass classes[SL_N_SIZE_CLASSES] = {0};
  if (!sl_traffic_sizes(request->trace, request->filter, classes, request->job, error))
    return NULL;
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < SL_N_SIZE_CLASSES; i++) {
    if (classes[i].messages == 0)
      continue;
    sl_table_add_row(table, &classes[i].place);
    sl_table_put_integer(table, (gint64)sl_size_class_start(i));
    sl_table_put_integer(table, (gint64)largest_size_of(i));
    sl_table_put_integer(table, (gint64)classes[i].messages);
    sl_table_put_integer(table, (gint64)classes[i].bytes);
  }
  return table;
}

static void add_bar(SlBars *bars, guint index, const SlSizeClass *size_class, SlColour colour) {
  g_autofree char *from = sl_format_bytes((double)sl_size_class_start(index));
  g_autofree char *below = sl_format_bytes((double)largest_size_of(index) + 1);
  g_autofree char *label = index <= 1 ? g_strdup(from) : g_strdup_printf(_("%s to < %s"), from, below);
  g_autofree char *count = sl_format_count((gint64)size_class->messages);
  g_autofree char *bytes = sl_format_bytes((double)size_class->bytes);
  g_autofree char *caption = g_strdup_printf(_("%s, with %s in all"), count, bytes);
  sl_bars_add_row(bars, label, &size_class->place, NULL);
  sl_bars_add_part(bars, _("Messages"), (double)size_class->messages, colour, FALSE);
  sl_bars_set_caption(bars, caption);
}

gboolean sl_sizes_figure(const SlRequest *request, SlScene *scene, GError **error) {
  SlSizeClass classes[SL_N_SIZE_CLASSES] = {0};
  if (!sl_traffic_sizes(request->trace, request->filter, classes, request->job, error))
    return FALSE;
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Message sizes"), caption, NULL);
  g_autoptr(SlBars) bars = sl_bars_new(_("Messages"), SL_UNIT_COUNT);
  gboolean has_messages = FALSE;
  for (guint i = 0; i < SL_N_SIZE_CLASSES; i++)
    if (classes[i].messages > 0) {
      add_bar(bars, i, &classes[i], sl_palette_activity(scene, SL_ACTIVITY_MPI));
      has_messages = TRUE;
    }
  if (has_messages)
    sl_bars_draw(bars, scene, area);
  else
    sl_frame_add_message(scene, area, _("No message is sent here."));
  return TRUE;
}

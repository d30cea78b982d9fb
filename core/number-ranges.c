#include "core/number-ranges.h"

#include "core/error.h"
#include "core/i18n.h"

static gboolean parse_range(const char *text, SlNumberRange *range) {
  g_auto(GStrv) ends = g_strsplit(text, "-", 2);
  guint64 first, last;
  if (!ends[0] || !g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, G_MAXUINT32, &first, NULL) ||
      !g_ascii_string_to_unsigned(ends[1] ? g_strstrip(ends[1]) : ends[0], 10, first, G_MAXUINT32, &last,
                                  NULL))
    return FALSE;
  *range = (SlNumberRange){(guint32)first, (guint32)last};
  return TRUE;
}

GArray *sl_number_ranges_parse(const char *text, GError **error) {
  g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(SlNumberRange));
  g_auto(GStrv) items = g_strsplit(text, ",", -1);
  SlNumberRange range;
  for (char **item = items; *item && parse_range(*item, &range); item++)
    g_array_append_val(ranges, range);
  if (ranges->len == 0 || ranges->len != g_strv_length(items)) {
    sl_fail(error, SL_ERROR_USAGE, _("“%s” is not a list of numbers such as 0-3,8."), text);
    return NULL;
  }
  return g_steal_pointer(&ranges);
}

gboolean sl_number_ranges_contain(const GArray *ranges, guint32 number) {
  if (!ranges)
    return TRUE;
  for (guint i = 0; i < ranges->len; i++) {
    const SlNumberRange *range = &g_array_index(ranges, SlNumberRange, i);
    if (range->first <= number && number <= range->last)
      return TRUE;
  }
  return FALSE;
}

char *sl_number_ranges_format(const guint32 *numbers, guint count) {
  GString *text = g_string_new(NULL);
  for (guint first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && numbers[last + 1] == numbers[last] + 1)
      last++;
    g_string_append_printf(text, "%s%u", first ? "," : "", numbers[first]);
    if (last > first)
      g_string_append_printf(text, "-%u", numbers[last]);
  }
  return g_string_free(text, FALSE);
}

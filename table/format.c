#include "table/format.h"

#include "core/error.h"
#include "core/i18n.h"

#include <math.h>

enum { MOST_DECIMALS = 12, CONTROL_PICTURES = 0x2400, REPLACEMENT = 0xfffd };

/* From here on, a number is too long to write out. */
static const double HUGE_NUMBER = 1e15;

static char *group_thousands(const char *number, const char *unit) {
  GString *text = g_string_new(number);
  gssize first_digit = number[0] == '-';
  for (gssize at = (gssize)strcspn(number, ".e") - 3; at > first_digit; at -= 3)
    g_string_insert(text, at, C_("between thousands", ","));
  if (unit)
    g_string_append_printf(text, " %s", unit);
  return g_string_free(text, FALSE);
}

static char *format_fixed(double value, int decimals, const char *unit) {
  if (isnan(value))
    return g_strdup(SL_NO_VALUE);
  char format[16], number[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%df", decimals);
  g_ascii_formatd(number, sizeof number, fabs(value) < HUGE_NUMBER ? format : "%.3g", value);
  return group_thousands(number, unit);
}

static char *format_three_digits(double value, const char *unit) {
  double size = fabs(value);
  if (size > 0 && size < 1e-3) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    return group_thousands(g_ascii_formatd(number, sizeof number, "%.3g", value), unit);
  }
  int decimals = 0;
  /* The limit is what would round up to three whole digits. */
  while (size > 0 && size * pow(10, decimals) < 99.95)
    decimals++;
  return format_fixed(value, decimals, unit);
}

char *sl_format_seconds(double seconds) {
  static const char *const units[] = {"s", "ms", "µs", "ns"};
  guint unit = 0;
  for (; seconds != 0 && fabs(seconds) < 0.9995 && unit + 1 < G_N_ELEMENTS(units); unit++)
    seconds *= 1000;
  return format_three_digits(seconds, units[unit]);
}

char *sl_format_moment(double seconds, double resolution) {
  double decimals = resolution > 0 ? ceil(-log10(resolution) - 1e-9) : 9;
  return format_fixed(seconds, (int)CLAMP(decimals, 0, MOST_DECIMALS), "s");
}

char *sl_format_bytes(double bytes) {
  static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  guint unit = 0;
  for (; fabs(bytes) >= 1023.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
    bytes /= 1024;
  return unit == 0 ? format_fixed(bytes, 0, units[0]) : format_three_digits(bytes, units[unit]);
}

char *sl_format_count(gint64 count) {
  char number[24];
  g_snprintf(number, sizeof number, "%" G_GINT64_FORMAT, count);
  return group_thousands(number, NULL);
}

char *sl_format_percent(double fraction) {
  if (fraction > 0 && fraction < 0.0005)
    return g_strdup("< 0.1 %");
  return format_fixed(100 * fraction, 1, "%");
}

char *sl_format_real(double value) {
  return value == floor(value) ? format_fixed(value, 0, NULL) : format_three_digits(value, NULL);
}

char *sl_format_name(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *shown = g_string_sized_new(strlen(valid));
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character < ' ')
      character += CONTROL_PICTURES;
    else if (character >= 0x7f && g_unichar_iscntrl(character))
      character = REPLACEMENT;
    g_string_append_unichar(shown, character);
  }
  return g_string_free(shown, FALSE);
}

static gboolean is_noncharacter(gunichar character) {
  return (character >= 0xfdd0 && character <= 0xfdef) || (character & 0xfffe) == 0xfffe;
}

char *sl_format_for_document(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *shown = g_string_sized_new(strlen(valid));
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iscntrl(character) && character != '\n')
      character = ' ';
    g_string_append_unichar(shown, is_noncharacter(character) ? REPLACEMENT : character);
  }
  return g_string_free(shown, FALSE);
}

gboolean sl_parse_seconds(const char *text, double *seconds, GError **error) {
  /* Dividing keeps "200ms" equal to "0.2s", which multiplying by 0.001 would not. */
  static const struct {
    const char *name;
    double times, over;
  } units[] = {{"s", 1, 1},    {"ms", 1, 1e3}, {"us", 1, 1e6}, {"µs", 1, 1e6},
               {"ns", 1, 1e9}, {"min", 60, 1}, {"h", 3600, 1}};
  char *unit = NULL;
  double value = g_ascii_strtod(text, &unit);
  gboolean is_time = unit != text && value >= 0;
  unit += strspn(unit, " ");
  for (guint i = 0; is_time && i < G_N_ELEMENTS(units); i++) {
    *seconds = value * units[i].times / units[i].over;
    /* Zero is the same in every unit. */
    if (isfinite(*seconds) && (g_str_equal(unit, units[i].name) || (value == 0 && !*unit)))
      return TRUE;
  }
  return sl_fail(
      error, SL_ERROR_USAGE,
      _("“%s” is not a time. Give a number from 0 and a unit (ns, us, ms, s, min or h), as in 1.5s."), text);
}

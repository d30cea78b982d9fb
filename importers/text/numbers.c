#include "importers/text/numbers.h"

#include <math.h>

/* 25 digits times the nanoseconds of an hour fit 128 bits. */
enum { MOST_DIGITS = 25, MOST_EXPONENT = 9999, SAFE_DIGITS = 19, GROUP = 3 };

typedef unsigned __int128 Wide;

typedef struct {
  Wide digits;
  int exponent;
  gboolean is_negative;
} Decimal;

/* What the separators in a number's digits say. */
typedef struct {
  const char *end;
  const char *point; /* NULL where there is none. */
  char grouping;     /* The first byte of what groups the digits, or 0. */
  gboolean is_ambiguous;
} Layout;

static gsize separator_length(const char *text) {
  if (*text == '.' || *text == ',' || *text == ' ' || *text == '\'')
    return 1;
  if (g_str_has_prefix(text, "\u00a0"))
    return strlen("\u00a0");
  return g_str_has_prefix(text, "\u202f") ? strlen("\u202f") : 0;
}

static gsize count_digits(const char *text) {
  gsize count = 0;
  while (g_ascii_isdigit(text[count]))
    count++;
  return count;
}

static Layout lay_out(const char *text) {
  gsize lead = count_digits(text);
  Layout layout = {.end = text + lead};
  guint n_groups = 0;
  if (lead >= 1 && lead <= GROUP && *text != '0') {
    for (gsize length;
         (length = separator_length(layout.end)) && count_digits(layout.end + length) == GROUP &&
         (n_groups == 0 || *layout.end == layout.grouping);
         n_groups++) {
      layout.grouping = *layout.end;
      layout.end += length + GROUP;
    }
  }
  if ((*layout.end == '.' || *layout.end == ',') && *layout.end != layout.grouping) {
    layout.point = layout.end;
    layout.end += 1 + count_digits(layout.end + 1);
  } else if (n_groups == 1 && (layout.grouping == '.' || layout.grouping == ',')) {
    layout.point = text + lead;
    layout.is_ambiguous = *layout.end == '\0';
  }
  return layout;
}

static const char *skip_sign(const char *text) {
  return text + (*text == '-' || *text == '+');
}

static gboolean read_exponent(const char *text, int *exponent) {
  gint64 value = 0;
  if (*text && (g_ascii_tolower(*text) != 'e' ||
                !g_ascii_string_to_signed(text + 1, 10, -MOST_EXPONENT, MOST_EXPONENT, &value, NULL)))
    return FALSE;
  *exponent = (int)value;
  return TRUE;
}

static SlNumberStatus parse_decimal(const char *text, char mark, Decimal *number) {
  /* This turns full-width digits into plain ones. */
  g_autofree char *plain = (guchar)*text > G_MAXINT8 && g_utf8_validate(text, -1, NULL)
                               ? g_utf8_normalize(text, -1, G_NORMALIZE_NFKC)
                               : NULL;
  text = plain ? plain : text;
  *number = (Decimal){.is_negative = *text == '-'};
  text = skip_sign(text);
  Layout layout = lay_out(text);
  if (layout.end - text <= (layout.point != NULL) || !read_exponent(layout.end, &number->exponent))
    return SL_NUMBER_INVALID;
  if (layout.is_ambiguous && !mark)
    return SL_NUMBER_AMBIGUOUS;
  if (layout.is_ambiguous && mark != layout.grouping)
    layout.point = NULL;
  guint n_digits = 0;
  for (const char *at = text; at < layout.end; at++) {
    if (!g_ascii_isdigit(*at))
      continue;
    if (n_digits < MOST_DIGITS) {
      number->digits = number->digits * 10 + (guint)(*at - '0');
      n_digits += number->digits > 0;
    } else {
      number->exponent++;
    }
    number->exponent -= layout.point && at > layout.point;
  }
  return SL_NUMBER_EXACT;
}

static SlNumberStatus scale(const Decimal *number, gint64 factor, gint64 *value) {
  Wide product = number->digits * (guint64)factor, divisor = 1;
  int exponent = number->exponent;
  for (; exponent > 0 && product > 0 && product <= SL_LATEST_NANOSECOND; exponent--)
    product *= 10;
  for (; exponent < 0 && divisor <= product; exponent++)
    divisor *= 10;
  Wide rounded = exponent < 0 ? 0 : (product + divisor / 2) / divisor;
  if (rounded > SL_LATEST_NANOSECOND)
    return SL_NUMBER_INVALID;
  *value = number->is_negative ? -(gint64)rounded : (gint64)rounded;
  return rounded * divisor == product ? SL_NUMBER_EXACT : SL_NUMBER_ROUNDED;
}

/* Nearly every number in a large file is digits with at most a point, and is exact in 64 bits. */
static gboolean scale_plain(const char *text, char mark, gint64 factor, gint64 *value) {
  guint64 digits = 0, divisor = 1;
  const char *at = text;
  for (; *at >= '0' && *at <= '9'; at++)
    digits = digits * 10 + (guint)(*at - '0');
  gboolean has_point = at > text && *at == '.' && mark == '.';
  for (at += has_point; has_point && *at >= '0' && *at <= '9'; at++, divisor *= 10)
    digits = digits * 10 + (guint)(*at - '0');
  if (*at || at == text || at - text - has_point > SAFE_DIGITS ||
      (has_point && (guint64)factor % divisor != 0))
    return FALSE;
  return !__builtin_mul_overflow(digits, has_point ? (guint64)factor / divisor : (guint64)factor, value) &&
         *value <= SL_LATEST_NANOSECOND;
}

SlNumberStatus sl_parse_scaled(const char *text, char mark, gint64 factor, gint64 *value) {
  if (scale_plain(text, mark, factor, value))
    return SL_NUMBER_EXACT;
  Decimal number;
  SlNumberStatus status = parse_decimal(text, mark, &number);
  return status == SL_NUMBER_EXACT ? scale(&number, factor, value) : status;
}

SlNumberStatus sl_parse_real(const char *text, char mark, double *value) {
  Decimal number;
  SlNumberStatus status = parse_decimal(text, mark, &number);
  if (status != SL_NUMBER_EXACT)
    return status;
  long double power = powl(10, abs(number.exponent)), digits = (long double)number.digits;
  *value = (double)(number.exponent < 0 ? digits / power : digits * power) * (number.is_negative ? -1 : 1);
  return isfinite(*value) ? SL_NUMBER_EXACT : SL_NUMBER_INVALID;
}

char sl_decimal_mark_of(const char *text) {
  Decimal number;
  if (parse_decimal(text, 0, &number) != SL_NUMBER_EXACT)
    return 0;
  Layout layout = lay_out(skip_sign(text));
  if (layout.point)
    return *layout.point;
  if (layout.grouping == '.')
    return ',';
  return layout.grouping == ',' ? '.' : '\0';
}

gint64 sl_time_unit(const char *name) {
  static const struct {
    gint64 nanoseconds;
    const char *names[10];
  } units[] = {
      {1, {"ns", "nsec", "nsecs", "nanos", "nanosecond", "nanoseconds"}},
      {1000, {"us", "\u00b5s", "\u03bcs", "usec", "usecs", "micros", "microsecond", "microseconds"}},
      {1000000, {"ms", "msec", "msecs", "millis", "millisecond", "milliseconds"}},
      {SL_SECOND, {"s", "sec", "secs", "second", "seconds"}},
      {60 * SL_SECOND, {"min", "minute", "minutes"}},
      {3600 * SL_SECOND, {"h", "hour", "hours"}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(units); i++)
    for (const char *const *known = units[i].names; *known; known++)
      if (g_ascii_strcasecmp(name, *known) == 0)
        return units[i].nanoseconds;
  return 0;
}

gint64 sl_size_unit(const char *unit, gboolean is_binary) {
  static const char prefixes[] = "KMGT";
  const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
  gint64 bytes = 1;
  for (const char *at = prefixes; prefix && at <= prefix; at++)
    bytes *= is_binary || unit[1] == 'i' ? 1024 : 1000;
  return bytes;
}

static gboolean parse_clock(const char *text, gint64 *seconds) {
  g_auto(GStrv) parts = g_strsplit(text, ":", 4);
  guint64 hour, minute, second;
  if (g_strv_length(parts) != 3 || !g_ascii_string_to_unsigned(parts[0], 10, 0, G_MAXUINT16, &hour, NULL) ||
      !g_ascii_string_to_unsigned(parts[1], 10, 0, 59, &minute, NULL) ||
      !g_ascii_string_to_unsigned(parts[2], 10, 0, 60, &second, NULL))
    return FALSE;
  *seconds = (gint64)((hour * 60 + minute) * 60 + second);
  return TRUE;
}

static gboolean parse_whole_seconds(const char *text, gint64 *seconds) {
  g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
  g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(text, utc);
  if (!moment)
    return parse_clock(text, seconds);
  *seconds = g_date_time_to_unix(moment);
  return ABS(*seconds) < SL_LATEST_NANOSECOND / SL_SECOND;
}

/* GDateTime keeps only microseconds, so the fraction is read apart. */
SlNumberStatus sl_parse_date_time(const char *text, gint64 *nanoseconds) {
  gsize point = strcspn(text, ".,"), length = text[point] ? 1 + count_digits(text + point + 1) : 0;
  const char *zone = text + point + length;
  g_autofree char *whole = g_strdup_printf("%.*s%s", (int)point, text, zone + (*zone == ' '));
  g_autofree char *fraction = g_strdup_printf("0%.*s", (int)length, text + point);
  if (g_str_has_suffix(whole, "UTC"))
    whole[strlen(whole) - strlen("UTC")] = '\0';
  gint64 seconds;
  if (!parse_whole_seconds(g_strchomp(whole), &seconds))
    return SL_NUMBER_INVALID;
  SlNumberStatus status = sl_parse_scaled(fraction, 0, SL_SECOND, nanoseconds);
  *nanoseconds += seconds * SL_SECOND;
  return status;
}

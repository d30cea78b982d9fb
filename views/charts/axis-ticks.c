#include "views/charts/axis.h"

#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

/* Labels have at most this many digits; beyond it, ticks count from a base. */
static const double most_steps_from_zero = 1e5;

typedef struct {
  double size;
  const char *symbol;
} Multiple;

char *sl_unit_format(SlUnit unit, double value) {
  if (!isfinite(value))
    return g_strdup(SL_NO_VALUE);
  switch (unit) {
  case SL_UNIT_INDEX:
    return g_strdup_printf("%.0f", value);
  case SL_UNIT_COUNT:
    return value == rint(value) && fabs(value) < 1e18 ? sl_format_count((gint64)value)
                                                      : sl_format_real(value);
  case SL_UNIT_SECONDS:
    return sl_format_seconds(value);
  case SL_UNIT_BYTES:
    return sl_format_bytes(value);
  case SL_UNIT_FRACTION:
    return sl_format_percent(value);
  default:
    return sl_format_real(value);
  }
}

/* The largest multiple of the unit that `magnitude` reaches. */
static Multiple multiple_for(SlUnit unit, double magnitude) {
  static const Multiple seconds[] = {{1e-9, "ns"}, {1e-6, "µs"}, {1e-3, "ms"}, {1, "s"}, {0}};
  static const Multiple bytes[] = {
      {1, "B"}, {0x1p10, "KiB"}, {0x1p20, "MiB"}, {0x1p30, "GiB"}, {0x1p40, "TiB"}, {0x1p50, "PiB"}, {0}};
  static const Multiple amounts[] = {{1, ""},         {1e6, "×10⁶"},   {1e9, "×10⁹"},
                                     {1e12, "×10¹²"}, {1e15, "×10¹⁵"}, {0}};
  if (unit == SL_UNIT_INDEX)
    return amounts[0];
  if (unit == SL_UNIT_FRACTION)
    return (Multiple){0.01, "%"};
  const Multiple *multiple = unit == SL_UNIT_SECONDS ? seconds : unit == SL_UNIT_BYTES ? bytes : amounts;
  while (multiple[1].size > 0 && multiple[1].size <= magnitude)
    multiple++;
  return *multiple;
}

static double round_step(SlUnit unit, double least, Multiple multiple) {
  double scaled = least / multiple.size;
  double power = pow(10, floor(log10(scaled)));
  double digit = scaled / power;
  double step = (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10) * power * multiple.size;
  gboolean is_whole = unit == SL_UNIT_INDEX || unit == SL_UNIT_COUNT || unit == SL_UNIT_BYTES;
  return is_whole ? MAX(step, 1) : step;
}

static double magnitude_of(const SlAxis *axis) {
  return MAX(fabs(axis->minimum), fabs(axis->maximum));
}

SlAxis sl_axis_rounded(SlAxis axis) {
  if (axis.is_logarithmic) {
    double base = axis.unit == SL_UNIT_BYTES ? 2 : 10;
    axis.minimum = pow(base, floor(log(axis.minimum) / log(base) + 1e-9));
    axis.maximum = MAX(pow(base, ceil(log(axis.maximum) / log(base) - 1e-9)), axis.minimum * base);
    return axis;
  }
  if (!(axis.maximum > axis.minimum))
    axis.maximum = axis.minimum + (axis.minimum != 0 ? fabs(axis.minimum) : 1);
  double step =
      round_step(axis.unit, (axis.maximum - axis.minimum) / 10, multiple_for(axis.unit, magnitude_of(&axis)));
  axis.minimum = floor(axis.minimum / step + 1e-9) * step;
  axis.maximum = ceil(axis.maximum / step - 1e-9) * step;
  return axis;
}

double sl_axis_fraction(const SlAxis *axis, double value) {
  double fraction = 0.5;
  if (axis->maximum > axis->minimum)
    fraction = axis->is_logarithmic
                   ? log(MAX(value, G_MINDOUBLE) / axis->minimum) / log(axis->maximum / axis->minimum)
                   : (value - axis->minimum) / (axis->maximum - axis->minimum);
  return axis->is_reversed ? 1 - fraction : fraction;
}

double sl_axis_value(const SlAxis *axis, double fraction) {
  if (axis->is_reversed)
    fraction = 1 - fraction;
  return axis->is_logarithmic ? axis->minimum * pow(axis->maximum / axis->minimum, fraction)
                              : axis->minimum + fraction * (axis->maximum - axis->minimum);
}

static char *add_tick(SlAxisTicks *ticks, double value) {
  ticks->values[ticks->count] = value;
  return ticks->labels[ticks->count++];
}

static void set_title(SlAxisTicks *ticks, const char *title, const char *unit) {
  g_autofree char *name =
      g_utf8_substring(title ? title : "", 0, title ? MIN(g_utf8_strlen(title, -1), 60) : 0);
  /* A title may name a unit of its own, as a counter's does, which a power of ten then joins. */
  const char *own = g_str_has_prefix(unit, "×") && g_str_has_suffix(name, ")") ? g_strrstr(name, " (") : NULL;
  g_autofree char *whole = own ? g_strdup_printf("%.*s (%s %s", (int)(own - name), name, unit, own + 2)
                           : *name && *unit ? g_strdup_printf("%s (%s)", name, unit)
                                            : g_strconcat(name, unit, NULL);
  g_strlcpy(ticks->title, whole, sizeof ticks->title);
  const char *valid_end = NULL;
  g_utf8_validate(ticks->title, -1, &valid_end);
  ticks->title[valid_end - ticks->title] = '\0';
}

/* Each label carries its own unit. */
static void add_logarithmic_tick(SlAxisTicks *ticks, const SlAxis *axis, double value) {
  if (value < axis->minimum * (1 - 1e-8) || value > axis->maximum * (1 + 1e-8) ||
      ticks->count == SL_AXIS_MOST_TICKS)
    return;
  Multiple multiple = multiple_for(axis->unit, value * (1 + 1e-9));
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(number, sizeof number, "%g", value / multiple.size);
  g_snprintf(add_tick(ticks, value), sizeof ticks->labels[0], "%s%s%s", number, *multiple.symbol ? " " : "",
             multiple.symbol);
}

static void add_logarithmic_ticks(SlAxisTicks *ticks, const SlAxis *axis, double wanted) {
  gboolean is_short = axis->maximum / axis->minimum < 100 && axis->unit != SL_UNIT_SECONDS;
  double base = axis->unit == SL_UNIT_BYTES || (is_short && axis->minimum >= 1) ? 2 : 10;
  int first = (int)ceil(log(axis->minimum) / log(base) - 1e-9);
  int last = (int)floor(log(axis->maximum) / log(base) + 1e-9);
  int stride = (int)MAX(1, ceil((last - first) / wanted));
  /* Where there is room, each power of ten is followed by twice and five times itself. */
  static const double digits[] = {1, 2, 5};
  guint n_digits = base == 10 && 3 * log10(axis->maximum / axis->minimum) <= wanted ? 3 : 1;
  for (int power = n_digits > 1 ? first - 1 : first; power <= last; power += stride)
    for (guint i = 0; i < n_digits; i++)
      add_logarithmic_tick(ticks, axis, digits[i] * pow(base, power));
  set_title(ticks, axis->title, "");
}

static char *describe_base(const SlAxis *axis, double base, double base_step, Multiple multiple) {
  g_autofree char *text = axis->unit == SL_UNIT_SECONDS             ? sl_format_moment(base, base_step)
                          : fabs(base) < 1e18 && base == rint(base) ? sl_format_count((gint64)base)
                                                                    : NULL;
  char exact[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(exact, sizeof exact, "%.15g", base);
  /* Translators: a unit and the value that ticks count from, as in "ms after 12.5 s". */
  return g_strchug(g_strdup_printf(_("%s after %s"), multiple.symbol, text ? text : exact));
}

static void add_linear_ticks(SlAxisTicks *ticks, const SlAxis *axis, double wanted) {
  double span = axis->maximum - axis->minimum;
  gboolean has_base =
      axis->unit != SL_UNIT_INDEX && magnitude_of(axis) / span * wanted > most_steps_from_zero;
  double base_step = pow(10, ceil(log10(span)));
  double base = has_base ? floor(axis->minimum / base_step + 1e-6) * base_step : 0;
  Multiple multiple = multiple_for(axis->unit, has_base ? axis->maximum - base : magnitude_of(axis));
  double step = round_step(axis->unit, span / wanted, multiple);
  int decimals = (int)MAX(0, -floor(log10(step / multiple.size) + 1e-9));
  char format[16];
  g_snprintf(format, sizeof format, "%%.%d%c", decimals > 6 ? 6 : decimals, decimals > 6 ? 'g' : 'f');
  double first = ceil((axis->minimum - base) / step - 1e-6);
  for (int i = 0; i < SL_AXIS_MOST_TICKS && (first + i - 1e-6) * step <= axis->maximum - base; i++)
    g_ascii_formatd(add_tick(ticks, base + (first + i) * step), sizeof ticks->labels[0], format,
                    (first + i) * step / multiple.size + 0.0);
  g_autofree char *unit =
      has_base ? describe_base(axis, base, base_step, multiple) : g_strdup(multiple.symbol);
  set_title(ticks, axis->title, unit);
}

SlAxisTicks sl_axis_ticks(const SlAxis *axis, double wanted) {
  SlAxisTicks ticks = {0};
  wanted = CLAMP(wanted, 2.5, SL_AXIS_MOST_TICKS - 2);
  if (!(axis->maximum > axis->minimum) || !isfinite(axis->maximum - axis->minimum)) {
    g_autofree char *label = sl_unit_format(axis->unit, axis->minimum);
    g_strlcpy(add_tick(&ticks, axis->minimum), label, sizeof ticks.labels[0]);
    set_title(&ticks, axis->title, "");
  } else if (axis->is_logarithmic && axis->minimum > 0) {
    add_logarithmic_ticks(&ticks, axis, wanted);
  } else {
    add_linear_ticks(&ticks, axis, wanted);
  }
  return ticks;
}

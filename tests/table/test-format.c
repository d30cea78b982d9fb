#include "core/error.h"
#include "table/format.h"

#include <math.h>

#define assert_gives(call, expected)        \
  G_STMT_START {                            \
    g_autofree char *text_ = (call);        \
    g_assert_cmpstr(text_, ==, (expected)); \
  }                                         \
  G_STMT_END

static void test_seconds(void) {
  assert_gives(sl_format_seconds(0), "0 s");
  assert_gives(sl_format_seconds(0.00125), "1.25 ms");
  assert_gives(sl_format_seconds(-0.5), "-500 ms");
  assert_gives(sl_format_seconds(0.99999), "1.00 s");
  assert_gives(sl_format_seconds(9.9999e-6), "10.0 µs");
  assert_gives(sl_format_seconds(4.8e-10), "0.480 ns");
  assert_gives(sl_format_seconds(3600), "3,600 s");
  assert_gives(sl_format_seconds(NAN), SL_NO_VALUE);
  assert_gives(sl_format_moment(1.000251, 1e-5), "1.00025 s");
}

static void test_amounts(void) {
  assert_gives(sl_format_bytes(1023), "1,023 B");
  assert_gives(sl_format_bytes(1.5 * 1024 * 1024), "1.50 MiB");
  assert_gives(sl_format_count(-123456), "-123,456");
  assert_gives(sl_format_count(G_MAXINT64), "9,223,372,036,854,775,807");
  assert_gives(sl_format_percent(0.4421), "44.2 %");
  assert_gives(sl_format_percent(1e-6), "< 0.1 %");
  assert_gives(sl_format_real(0.125), "0.125");
  assert_gives(sl_format_real(1.5e300), "1.5e+300");
  assert_gives(sl_format_real(-INFINITY), "-inf");
}

static void test_names_cannot_steer_a_terminal(void) {
  assert_gives(sl_format_name("a\033[2J\nb\xc2\x9b\xff é"), "a␛[2J␊b�� é");
}

static void test_times_are_read_with_their_unit(void) {
  const struct {
    const char *text;
    double seconds;
  } times[] = {{"1.5s", 1.5}, {"200ms", 0.2}, {"3 us", 3e-6}, {"1e3ns", 1e-6}, {"2min", 120}, {"0", 0}};
  for (guint i = 0; i < G_N_ELEMENTS(times); i++) {
    double seconds = NAN;
    g_assert_true(sl_parse_seconds(times[i].text, &seconds, NULL));
    g_assert_cmpfloat(seconds, ==, times[i].seconds);
  }
  const char *const wrong[] = {"", "5", "s", "-1s", "1,5s", "nans", "infs", "1e308h", "1sec"};
  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(sl_parse_seconds(wrong[i], &(double){0}, &error));
    g_assert_error(error, SL_ERROR, SL_ERROR_USAGE);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/format/seconds", test_seconds);
  g_test_add_func("/format/amounts", test_amounts);
  g_test_add_func("/format/names-cannot-steer-a-terminal", test_names_cannot_steer_a_terminal);
  g_test_add_func("/format/times-are-read-with-their-unit", test_times_are_read_with_their_unit);
  return g_test_run();
}

/* Numbers and names for people. The same in every locale, since figures carry them too.
 * Each function returns a new string; NaN, a value that cannot be measured, gives a dash. */
#pragma once

#include <glib.h>

#define SL_NO_VALUE "–"

/* Three digits and a unit: "1.25 ms", "3,600 s". */
char *sl_format_seconds(double seconds);
/* A point in time, in seconds, with the decimals that tell it from one `resolution` away: "1.00025 s". */
char *sl_format_moment(double seconds, double resolution);
/* "512 B", "1.50 MiB". */
char *sl_format_bytes(double bytes);
/* "1,234,567". */
char *sl_format_count(gint64 count);
/* 0.442 gives "44.2 %". What is not 0 never reads as 0. */
char *sl_format_percent(double fraction);
/* At least three digits: "0.125", "12,300", "1.5e+15". */
char *sl_format_real(double value);

/* `text` on one line, with a visible stand-in for each character that would steer a terminal. */
char *sl_format_name(const char *text);
/* What SVG, PDF and HTML can all hold: control characters but the line feed become blanks, and noncharacters
 * such as U+FFFF become U+FFFD. */
char *sl_format_for_document(const char *text);

/* Reads a time with its unit: "1.5s", "200ms", "3 us", "10ns", "2min", "1h". Fails with SL_ERROR_USAGE. */
gboolean sl_parse_seconds(const char *text, double *seconds, GError **error);

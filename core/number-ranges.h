/* Sets of numbers as users write them: "0-3,8". */
#pragma once

#include <glib.h>

typedef struct {
  guint32 first, last;
} SlNumberRange;

/* An array of SlNumberRange, or NULL with SL_ERROR_USAGE. */
GArray *sl_number_ranges_parse(const char *text, GError **error);
/* NULL stands for all numbers. */
gboolean sl_number_ranges_contain(const GArray *ranges, guint32 number);
/* `numbers` rise. */
char *sl_number_ranges_format(const guint32 *numbers, guint count);

/* Sentences as Pango markup, for the PDF and the Summary page. */
#pragma once

#include <glib.h>

/* Finds a number's last digit and its unit, as the groups 1 and 2. */
#define SL_QUANTITY_PATTERN "([0-9]) (%|[mµn]?s\\b|(?:[KMGT]i)?B\\b)"

/* `lead`, which may be NULL, is in bold. No line breaks between a number and its unit. */
char *sl_prose_markup(const char *lead, const char *text);

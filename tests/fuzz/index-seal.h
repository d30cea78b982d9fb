/* Makes the hashes of a changed index file right again, so that its reader gets as far as the checks. */
#pragma once

#include <glib.h>

/* `bytes` may be anything. */
void fuzz_seal_index(guint8 *bytes, gsize size);

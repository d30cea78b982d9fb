/* What a folder holds. */
#pragma once

#include <glib.h>

/* The paths of its entries whose names end in `suffix`, sorted. Empty where there is no such folder. */
GPtrArray *sl_files_ending_in(const char *folder, const char *suffix);

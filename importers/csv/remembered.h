/* The mappings that the user chose for tables, kept by header in their configuration folder. These block. */
#pragma once

#include "core/options.h"

/* Those of sl_mapping_options for the table with these NULL-terminated titles. NULL where there are none. */
SlOptions *sl_mapping_recall(const char *const *titles);
/* Options without any of a mapping forget it. A file that cannot be understood is left as it is. */
gboolean sl_mapping_remember(const char *const *titles, const SlOptions *options, GError **error);

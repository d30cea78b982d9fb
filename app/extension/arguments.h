/* The arguments of an SQL function or of a virtual table, each one word of a command line. */
#pragma once

#include "core/options.h"

/* Sets `options` from the words "--name=value" and "--flag", and returns the others. `specs` holds lists of
 * SlOptionSpec, which may be NULL. Fails with SL_ERROR_USAGE. */
GStrv sl_read_arguments(const char *const *words, const GPtrArray *specs, SlOptions *options, GError **error);

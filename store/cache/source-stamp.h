/* Tells whether the files of a trace have changed, without reading them. */
#pragma once

#include <glib.h>

/* Differs once a file among or below `sources` is changed, added or removed. NULL if one is a pipe or a
 * device, which cannot be read twice. */
char *sl_source_stamp(const GPtrArray *sources);

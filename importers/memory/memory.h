/* Files about a program's data: access samples, objects, symbols, partitioned accesses, DHAT profiles and
 * blame tables. docs/variable-inputs.md gives their layouts. They open alone, or attach to another trace. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_memory_importer;

gboolean sl_is_blame_table(const char *path);

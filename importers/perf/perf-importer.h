/* Linux perf: the text of `perf script`, and perf.data through the user's perf. See docs/samples.md. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_perf_importer;

/* The JSON that rocprofv3 writes with --output-format json: one file for each process. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_rocprofv3_importer;

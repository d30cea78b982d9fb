/* The rocpd database of rocprofv3. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_rocpd_importer;

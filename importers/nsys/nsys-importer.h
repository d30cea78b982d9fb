/* The SQLite export of Nsight Systems. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_nsys_importer;

/* The trace lines of an HPCToolkit database of format 4. */
#pragma once

#include "importers/importer.h"

extern const SlImporter sl_hpctoolkit_importer;

/* The regions in an index file's directory. There may be millions, so they lie in columns. */
#pragma once

#include "store/trace/definitions.h"

/* The numbers of each region, and then the name and the file of each, ended by zeros. */
#define SL_REGIONS_TYPE "(a(uuuu)ay)"
#define SL_VERSION_1_REGIONS_TYPE "a(smsuuuu)"

GVariant *sl_regions_pack(const SlDefinitions *definitions);
/* Reads either type. FALSE if a region is invalid or comes twice, which would shift the ids. */
gboolean sl_regions_unpack(SlDefinitions *definitions, GVariant *packed);

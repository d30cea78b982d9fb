/* Writes a small archive into the scratch folder, at one tick a second. */
#pragma once

#include "tests/support/scratch.h"
#include "tests/support/tables.h"
#include "tests/support/traces.h"

#include <otf2/otf2.h>

typedef struct {
  OTF2_Archive *archive;
  OTF2_GlobalDefWriter *definitions;
  guint32 n_strings, n_regions, n_attributes;
} TestArchive;

TestArchive test_archive_begin(void);
/* Closes it, and reads it. */
SlTrace *test_archive_open(TestArchive *archive);

/* Each of these defines one, and returns its id. */
OTF2_StringRef test_string(TestArchive *archive, const char *text);
OTF2_RegionRef test_region(TestArchive *archive, const char *name, OTF2_RegionRole role,
                           OTF2_Paradigm paradigm);
OTF2_AttributeRef test_attribute(TestArchive *archive, const char *name, OTF2_Type type);

/* A location group on system node 0. */
void test_group(TestArchive *archive, OTF2_LocationGroupRef id, OTF2_LocationGroupType type);
OTF2_EvtWriter *test_location(TestArchive *archive, OTF2_LocationRef id, const char *name,
                              OTF2_LocationType type, OTF2_LocationGroupRef group);
OTF2_EvtWriter *test_thread(TestArchive *archive, OTF2_LocationRef id, OTF2_LocationGroupRef group);
void test_call(OTF2_EvtWriter *out, OTF2_TimeStamp enter, OTF2_TimeStamp leave, OTF2_RegionRef region);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OTF2_AttributeList, OTF2_AttributeList_Delete)

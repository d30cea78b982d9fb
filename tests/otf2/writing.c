#include "tests/otf2/writing.h"

static OTF2_FlushType flush(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller,
                            bool last) {
  return OTF2_FLUSH;
}

TestArchive test_archive_begin(void) {
  static const OTF2_FlushCallbacks flushing = {flush, NULL};
  OTF2_Archive *archive = OTF2_Archive_Open(test_scratch(), "run", OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN,
                                            OTF2_CHUNK_SIZE_MIN, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_Archive_SetFlushCallbacks(archive, &flushing, NULL);
  OTF2_Archive_SetSerialCollectiveCallbacks(archive);
  OTF2_Archive_OpenEvtFiles(archive);
  return (TestArchive){archive, OTF2_Archive_GetGlobalDefWriter(archive)};
}

SlTrace *test_archive_open(TestArchive *archive) {
  OTF2_GlobalDefWriter_WriteClockProperties(archive->definitions, 1, 0, 5, OTF2_UNDEFINED_TIMESTAMP);
  g_assert_cmpint(OTF2_Archive_Close(archive->archive), ==, OTF2_SUCCESS);
  return test_open_trace(test_scratch());
}

OTF2_StringRef test_string(TestArchive *archive, const char *text) {
  OTF2_GlobalDefWriter_WriteString(archive->definitions, archive->n_strings, text);
  return archive->n_strings++;
}

OTF2_RegionRef test_region(TestArchive *archive, const char *name, OTF2_RegionRole role,
                           OTF2_Paradigm paradigm) {
  OTF2_StringRef text = test_string(archive, name);
  OTF2_GlobalDefWriter_WriteRegion(archive->definitions, archive->n_regions, text, text, text, role, paradigm,
                                   0, OTF2_UNDEFINED_STRING, 0, 0);
  return archive->n_regions++;
}

OTF2_AttributeRef test_attribute(TestArchive *archive, const char *name, OTF2_Type type) {
  OTF2_StringRef text = test_string(archive, name);
  OTF2_GlobalDefWriter_WriteAttribute(archive->definitions, archive->n_attributes, text, text, type);
  return archive->n_attributes++;
}

void test_group(TestArchive *archive, OTF2_LocationGroupRef id, OTF2_LocationGroupType type) {
  OTF2_GlobalDefWriter_WriteLocationGroup(archive->definitions, id, test_string(archive, "group"), type, 0,
                                          OTF2_UNDEFINED_LOCATION_GROUP);
}

OTF2_EvtWriter *test_location(TestArchive *archive, OTF2_LocationRef id, const char *name,
                              OTF2_LocationType type, OTF2_LocationGroupRef group) {
  OTF2_GlobalDefWriter_WriteLocation(archive->definitions, id, test_string(archive, name), type, 0, group);
  return OTF2_Archive_GetEvtWriter(archive->archive, id);
}

OTF2_EvtWriter *test_thread(TestArchive *archive, OTF2_LocationRef id, OTF2_LocationGroupRef group) {
  return test_location(archive, id, "thread", OTF2_LOCATION_TYPE_CPU_THREAD, group);
}

void test_call(OTF2_EvtWriter *out, OTF2_TimeStamp enter, OTF2_TimeStamp leave, OTF2_RegionRef region) {
  OTF2_EvtWriter_Enter(out, NULL, enter, region);
  OTF2_EvtWriter_Leave(out, NULL, leave, region);
}

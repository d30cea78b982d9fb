#include "tests/otf2/every-record.h"

#include "importers/otf2/records.h"

/* There are more ids than kinds of map, so that no two maps agree. */
enum { N_IDS = OTF2_MAPPING_MAX + 2, N_LOCATIONS = 4, MANY = 100, MOST_FIELDS = 6 };
#define START G_GUINT64_CONSTANT(7000000000000000)

typedef struct {
  GRand *random;
  OTF2_EvtWriter *out;
  OTF2_AttributeList *attributes;
  OTF2_TimeStamp time;
  gboolean joins_no_team;
  guint64 fields[MOST_FIELDS];
} Pen;

static void define_things(TestArchive *archive, guint32 id) {
  OTF2_GlobalDefWriter *out = archive->definitions;
  g_autofree char *text = g_strdup_printf("thing %u", id);
  OTF2_StringRef name = test_string(archive, text);
  OTF2_MetricMemberRef members[MANY];
  for (guint i = 0; i < MANY; i++)
    members[i] = (id + i) % N_IDS;
  OTF2_GlobalDefWriter_WriteRegion(out, id, name, name, name, OTF2_REGION_ROLE_FUNCTION,
                                   OTF2_PARADIGM_COMPILER, 0, name, 0, 0);
  OTF2_GlobalDefWriter_WriteGroup(out, id, name, OTF2_GROUP_TYPE_COMM_GROUP, OTF2_PARADIGM_MPI, 0, 2,
                                  (uint64_t[]){id % 3, (id + 1) % 3});
  OTF2_GlobalDefWriter_WriteComm(out, id, name, id, OTF2_UNDEFINED_COMM, 0);
  OTF2_GlobalDefWriter_WriteRmaWin(out, id, name, id, 0);
  OTF2_GlobalDefWriter_WriteParameter(out, id, name, id % 3);
  OTF2_GlobalDefWriter_WriteMetricMember(out, id, name, name, OTF2_METRIC_TYPE_OTHER,
                                         OTF2_METRIC_ABSOLUTE_POINT, OTF2_TYPE_INT64, OTF2_BASE_DECIMAL, 0,
                                         name);
  OTF2_GlobalDefWriter_WriteMetricClass(out, id, MANY, members, OTF2_METRIC_ASYNCHRONOUS,
                                        OTF2_RECORDER_KIND_ABSTRACT);
  OTF2_GlobalDefWriter_WriteSourceCodeLocation(out, id, name, id);
  OTF2_GlobalDefWriter_WriteCallingContext(out, id, id, id, id ? id / 2 : OTF2_UNDEFINED_CALLING_CONTEXT);
  OTF2_GlobalDefWriter_WriteInterruptGenerator(out, id, name, OTF2_INTERRUPT_GENERATOR_MODE_TIME,
                                               OTF2_BASE_DECIMAL, 0, 1 + id);
  OTF2_GlobalDefWriter_WriteIoRegularFile(out, id, name, 0);
  OTF2_GlobalDefWriter_WriteIoHandle(out, id, name, id, 0, 0, OTF2_UNDEFINED_COMM, OTF2_UNDEFINED_IO_HANDLE);
}

/* Most are small, so that they name something; the others have any width, or are "undefined". */
static guint64 pick_number(Pen *pen) {
  guint64 bits = (guint64)g_rand_int(pen->random) << 32;
  bits |= g_rand_int(pen->random);
  gint32 choice = g_rand_int_range(pen->random, 0, 16);
  if (choice < 3)
    return choice == 0 ? G_MAXUINT64 : bits >> g_rand_int_range(pen->random, 0, 64);
  return bits % (choice < 12 ? 2 : N_IDS);
}

static void prepare(Pen *pen) {
  pen->time += (gint64)g_rand_int_range(pen->random, 0, 4) * g_rand_int_range(pen->random, 1, 500);
  for (guint i = 0; i < MOST_FIELDS; i++)
    pen->fields[i] = pick_number(pen);
  gint32 choice = g_rand_int_range(pen->random, 0, 16);
  /* A long list has a length of eight bytes. */
  for (guint32 id = 0; choice < 2 && id < (choice ? 2 : N_IDS + 3); id++)
    OTF2_AttributeList_AddAttribute(pen->attributes, id,
                                    g_rand_int_range(pen->random, 1, OTF2_TYPE_LOCATION_GROUP + 1),
                                    (OTF2_AttributeValue){.uint64 = pick_number(pen)});
}

static void write_special_records(Pen *pen) {
  static const OTF2_Type metric_types[] = {OTF2_TYPE_UINT64, OTF2_TYPE_INT64, OTF2_TYPE_DOUBLE};
  OTF2_Type types[MANY];
  OTF2_MetricValue values[MANY];
  OTF2_StringRef words[MANY];
  for (guint i = 0; i < MANY; i++) {
    types[i] = metric_types[i % G_N_ELEMENTS(metric_types)];
    words[i] = values[i].unsigned_int = pick_number(pen);
  }
  prepare(pen);
  OTF2_EvtWriter_Metric(pen->out, pen->attributes, pen->time, pen->fields[0], pen->fields[1] % MANY, types,
                        values);
  prepare(pen);
  OTF2_EvtWriter_ProgramBegin(pen->out, pen->attributes, pen->time, pen->fields[0], pen->fields[1] % MANY,
                              words);
  prepare(pen);
  OTF2_EvtWriter_BufferFlush(pen->out, pen->attributes, pen->time, pen->time + 5000);
}

static gboolean is_written(const Pen *pen, const char *kind) {
  return !pen->joins_no_team || !g_str_equal(kind, "ThreadTeamBegin");
}

static void write_round(Pen *pen) {
  OTF2_RegionRef region = g_rand_int_range(pen->random, 0, N_IDS);
  OTF2_EvtWriter_Enter(pen->out, NULL, pen->time, region);
#define WRITE(code, Kind, n_fields, ...)                      \
  prepare(pen),                                               \
      (void)(is_written(pen, #Kind) &&                        \
             OTF2_EvtWriter_##Kind(pen->out, pen->attributes, \
                                   pen->time SL_OTF2_FIELDS_##n_fields(pen->fields))),
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  SL_OTF2_PLAIN_RECORDS(WRITE) write_special_records(pen);
  G_GNUC_END_IGNORE_DEPRECATIONS
  OTF2_EvtWriter_Leave(pen->out, NULL, pen->time, region);
}

static void write_corrections(OTF2_DefWriter *out, guint location, const Pen *pen) {
  static const guint n_offsets[N_LOCATIONS] = {5, 2, 1, 0};
  for (guint type = 0; location < 2 && type < OTF2_MAPPING_MAX; type++) {
    OTF2_IdMap *map = OTF2_IdMap_Create(location ? OTF2_ID_MAP_SPARSE : OTF2_ID_MAP_DENSE, N_IDS);
    for (guint id = 0; id < N_IDS; id++)
      OTF2_IdMap_AddIdPair(map, id, (id + type + 1) % N_IDS);
    if (location)
      OTF2_IdMap_AddIdPair(map, G_MAXUINT32, type);
    OTF2_DefWriter_WriteMappingTable(out, type, map);
    OTF2_IdMap_Free(map);
  }
  /* Events lie before the first and after the last. */
  guint64 step = (pen->time - START) / (n_offsets[location] + 1);
  for (guint i = 1; i <= n_offsets[location]; i++)
    OTF2_DefWriter_WriteClockOffset(out, START + i * step, g_rand_int_range(pen->random, -999, 999), 0);
}

SlTrace *test_every_record(guint32 seed, guint n_rounds, guint n_more_threads) {
  TestArchive archive = test_archive_begin();
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(OTF2_AttributeList) attributes = OTF2_AttributeList_New();
  for (guint32 id = 0; id < N_IDS; id++)
    define_things(&archive, id);
  for (guint32 id = 0; id < N_IDS; id++)
    OTF2_GlobalDefWriter_WriteAttribute(archive.definitions, id, id, id, OTF2_TYPE_STRING + id);
  OTF2_GlobalDefWriter_WriteGroup(archive.definitions, N_IDS, 0, OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                  OTF2_PARADIGM_MPI, 0, 3, (uint64_t[]){0, 1, 2});
  OTF2_Archive_OpenDefFiles(archive.archive);
  for (guint id = 0; id < N_LOCATIONS; id++) {
    if (id < 3)
      test_group(&archive, id, OTF2_LOCATION_GROUP_TYPE_PROCESS);
    OTF2_LocationType type = id < 3 ? OTF2_LOCATION_TYPE_CPU_THREAD : OTF2_LOCATION_TYPE_ACCELERATOR_STREAM;
    Pen pen = {random, test_location(&archive, id, "location", type, id % 3), attributes, START};
    for (guint round = 0; round < n_rounds; round++)
      write_round(&pen);
    write_corrections(OTF2_Archive_GetDefWriter(archive.archive, id), id, &pen);
  }
  for (guint i = 0; i < n_more_threads; i++) {
    Pen pen = {random, test_location(&archive, N_LOCATIONS + i, "more", OTF2_LOCATION_TYPE_CPU_THREAD, 1),
               attributes, START, i + 2 < n_more_threads};
    for (guint round = 0; round < n_rounds; round++)
      write_round(&pen);
  }
  return test_archive_open(&archive);
}

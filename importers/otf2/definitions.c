/* Reads the global definitions. They may come in any order, so they are read in passes, each of which needs
 * only what the passes before it have read. */
#include "core/error.h"
#include "core/i18n.h"
#include "importers/otf2/chunk-reader.h"
#include "importers/otf2/file-survey.h"
#include "importers/otf2/reading.h"

#define AT(member) G_STRUCT_OFFSET(SlOtf2Archive, member)
static const glong id_maps[] = {
    AT(string_ids),     AT(node_ids),        AT(location_ids),   AT(location_group_ids),
    AT(region_ids),     AT(group_ids),       AT(location_lists), AT(communicator_ids),
    AT(window_ids),     AT(counter_ids),     AT(metric_ids),     AT(context_ids),
    AT(period_ids),     AT(source_line_ids), AT(file_ids),       AT(handle_ids),
    AT(attribute_ids),  AT(parameter_ids),   AT(texts),          AT(scopes_by_name),
    AT(stream_regions),
};

#define ARRAYS(X)                                          \
  X(SlOtf2Location, locations, clear_location)             \
  X(SlOtf2LocationGroup, location_groups, NULL)            \
  X(SlOtf2Process, processes, clear_process)               \
  X(SlOtf2Group, groups, clear_group)                      \
  X(SlOtf2Communicator, communicators, clear_communicator) \
  X(SlOtf2Context, contexts, NULL)                         \
  X(SlOtf2Handle, handles, NULL)                           \
  X(SlOtf2Bridge, bridges, NULL)                           \
  X(SlOtf2Metric, metrics, NULL)                           \
  X(SlOtf2Attribute, attributes, NULL)                     \
  X(guint32, dense_regions, NULL)                          \
  X(double, counter_scales, NULL)                          \
  X(guint32, metric_members, NULL)                         \
  X(SlTicks, periods, NULL)                                \
  X(SlOtf2Context, source_lines, NULL)

static void clear_location(gpointer location) {
  g_slist_free(((SlOtf2Location *)location)->masters);
}

static void clear_process(gpointer process) {
  g_array_unref(((SlOtf2Process *)process)->locations);
}

static void clear_group(gpointer group) {
  g_free(((SlOtf2Group *)group)->members);
}

static void clear_communicator(gpointer data) {
  SlOtf2Communicator *communicator = data;
  g_array_unref(communicator->ranks);
  g_clear_pointer(&communicator->other_ranks, g_array_unref);
  g_clear_pointer(&communicator->is_in_first_group, g_hash_table_unref);
}

static SlOtf2Archive *new_archive(const char *stem, SlImport *import) {
  SlOtf2Archive *archive = g_new0(SlOtf2Archive, 1);
  archive->import = import;
  archive->definitions = sl_import_definitions(import);
  archive->stem = g_strdup(stem);
  archive->text = g_string_chunk_new(4096);
  archive->strings = g_ptr_array_new();
  archive->stamps_per_tick = 1;
#define MAKE_ARRAY(Type, name, clear)                      \
  archive->name = g_array_new(FALSE, FALSE, sizeof(Type)); \
  g_array_set_clear_func(archive->name, clear);
  ARRAYS(MAKE_ARRAY)
  for (gsize i = 0; i < G_N_ELEMENTS(id_maps); i++)
    G_STRUCT_MEMBER(GHashTable *, archive, id_maps[i]) = sl_id_map_new();
  return archive;
}

void sl_otf2_archive_free(SlOtf2Archive *archive) {
#define FREE_ARRAY(Type, name, clear) g_array_unref(archive->name);
  ARRAYS(FREE_ARRAY)
  for (gsize i = 0; i < G_N_ELEMENTS(id_maps); i++)
    g_hash_table_unref(G_STRUCT_MEMBER(GHashTable *, archive, id_maps[i]));
  g_ptr_array_unref(archive->strings);
  g_string_chunk_free(archive->text);
  g_free(archive->stem);
  g_free(archive);
}

const char *sl_otf2_string(const SlOtf2Archive *archive, OTF2_StringRef id) {
  guint32 index = sl_id_map_get(archive->string_ids, id);
  return index == SL_NONE ? "" : g_ptr_array_index(archive->strings, index);
}

gpointer sl_otf2_find(GHashTable *ids, GArray *items, guint64 id) {
  guint32 index = sl_id_map_get(ids, id);
  return index == SL_NONE ? NULL : items->data + (gsize)index * g_array_get_element_size(items);
}

void sl_otf2_define(GHashTable *ids, GArray *items, guint64 id, gconstpointer item) {
  sl_id_map_set(ids, id, items->len);
  g_array_append_vals(items, item, 1);
}

static OTF2_CallbackCode on_string(void *data, OTF2_StringRef self, const char *text) {
  SlOtf2Archive *archive = data;
  sl_id_map_set(archive->string_ids, self, archive->strings->len);
  g_ptr_array_add(archive->strings, g_string_chunk_insert(archive->text, text));
  return OTF2_CALLBACK_SUCCESS;
}

/* The declared offset and length are often wrong, so the events alone tell the span. */
static OTF2_CallbackCode on_clock(void *data, uint64_t resolution, uint64_t offset, uint64_t length,
                                  uint64_t date) {
  sl_definitions_set_clock(((SlOtf2Archive *)data)->definitions, "otf2", resolution);
  return OTF2_CALLBACK_SUCCESS;
}

static void listen_for_basics(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetStringCallback(callbacks, on_string);
  OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback(callbacks, on_clock);
  sl_otf2_listen_for_paradigms(callbacks);
}

static void listen_for_named_things(OTF2_GlobalDefReaderCallbacks *callbacks) {
  sl_otf2_listen_for_locations(callbacks);
  sl_otf2_listen_for_groups(callbacks);
  sl_otf2_listen_for_inter_communicators(callbacks);
  sl_otf2_listen_for_metric_members(callbacks);
  sl_otf2_listen_for_attributes(callbacks);
}

static void listen_for_composites(OTF2_GlobalDefReaderCallbacks *callbacks) {
  sl_otf2_listen_for_regions(callbacks);
  sl_otf2_listen_for_communicators(callbacks);
  sl_otf2_listen_for_measures(callbacks);
  sl_otf2_listen_for_metric_classes(callbacks);
  sl_otf2_listen_for_texts(callbacks);
}

static void listen_for_instances(OTF2_GlobalDefReaderCallbacks *callbacks) {
  sl_otf2_listen_for_contexts(callbacks);
  sl_otf2_listen_for_windows(callbacks);
  sl_otf2_listen_for_handles(callbacks);
  sl_otf2_listen_for_metric_instances(callbacks);
}

static gboolean read_pass(SlOtf2Archive *archive, OTF2_Reader *reader,
                          void (*listen)(OTF2_GlobalDefReaderCallbacks *)) {
  OTF2_GlobalDefReader *definitions = OTF2_Reader_GetGlobalDefReader(reader);
  if (!definitions)
    return FALSE;
  OTF2_GlobalDefReaderCallbacks *callbacks = OTF2_GlobalDefReaderCallbacks_New();
  listen(callbacks);
  OTF2_Reader_RegisterGlobalDefCallbacks(reader, definitions, callbacks, archive);
  OTF2_GlobalDefReaderCallbacks_Delete(callbacks);
  uint64_t count;
  OTF2_ErrorCode outcome = OTF2_Reader_ReadAllGlobalDefinitions(reader, definitions, &count);
  OTF2_Reader_CloseGlobalDefReader(reader, definitions);
  return outcome == OTF2_SUCCESS;
}

static gboolean fail_as_damaged(const char *name, GError **error) {
  return sl_fail(error, SL_ERROR_UNREADABLE,
                 _("The archive's definitions, %s.def, are cut short or damaged."), name);
}

static gboolean read_passes(SlOtf2Archive *archive, OTF2_Reader *reader, const char *name, GError **error) {
  if (!read_pass(archive, reader, listen_for_basics) || !read_pass(archive, reader, listen_for_named_things))
    return fail_as_damaged(name, error);
  if (!archive->definitions->ticks_per_second)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("The archive's definitions, %s.def, give no clock rate."),
                   name);
  if (!g_file_test(archive->stem, G_FILE_TEST_IS_DIR))
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("The archive's folder of events, %s, is missing. Copy it along with the .otf2 and .def files."),
        name);
  sl_otf2_form_processes(archive);
  sl_otf2_find_local_definitions(archive);
  if (!sl_otf2_fit_clock(archive, error))
    return FALSE;
  sl_otf2_find_stream_regions(archive);
  if (!read_pass(archive, reader, listen_for_composites))
    return fail_as_damaged(name, error);
  sl_otf2_add_inter_communicators(archive);
  return read_pass(archive, reader, listen_for_instances) || fail_as_damaged(name, error);
}

static gboolean read_anchor(SlOtf2Archive *archive, OTF2_Reader *reader, const char *name, GError **error) {
  OTF2_FileSubstrate substrate = OTF2_SUBSTRATE_UNDEFINED;
  if (!reader ||
      OTF2_Reader_GetChunkSize(reader, &archive->event_chunk_size, &archive->definition_chunk_size) ||
      OTF2_Reader_GetFileSubstrate(reader, &substrate) || substrate != OTF2_SUBSTRATE_POSIX ||
      MIN(archive->event_chunk_size, archive->definition_chunk_size) < OTF2_CHUNK_SIZE_MIN ||
      MAX(archive->event_chunk_size, archive->definition_chunk_size) > OTF2_CHUNK_SIZE_MAX)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s.otf2 is damaged, or the anchor of an archive in SION containers, which libotf2 "
                     "cannot read here."),
                   name);
  archive->is_decodable = sl_otf2_can_decode(reader);
  return TRUE;
}

static gboolean read_definitions(SlOtf2Archive *archive, GError **error) {
  g_autofree char *name = g_filename_display_name(archive->stem),
                  *path = g_strconcat(archive->stem, ".def", NULL);
  g_autoptr(OTF2_Reader) reader =
      sl_otf2_anchor_is_plausible(archive->stem) ? sl_otf2_open_reader(archive->stem) : NULL;
  if (!read_anchor(archive, reader, name, error))
    return FALSE;
  SlOtf2Survey survey = sl_otf2_survey_file(path, archive->definition_chunk_size, FALSE);
  if (survey.failure)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("The archive's definitions, %s.def, cannot be read: %s."),
                   name, g_strerror(survey.failure));
  g_autofree char *creator = NULL;
  archive->is_from_scorep =
      OTF2_Reader_GetCreator(reader, &creator) == OTF2_SUCCESS && g_str_has_prefix(creator, "Score-P");
  return survey.is_whole ? read_passes(archive, reader, name, error) : fail_as_damaged(name, error);
}

SlOtf2Archive *sl_otf2_archive_read(const char *stem, SlImport *import, GError **error) {
  g_autoptr(SlOtf2Archive) archive = new_archive(stem, import);
  if (!read_definitions(archive, error))
    return NULL;
  sl_otf2_declare_processes(archive);
  return g_steal_pointer(&archive);
}

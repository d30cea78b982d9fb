/* The definitions of attributes and parameters, and the texts that their values may refer to. Processes are
 * read in parallel and cannot add strings, so all that a declared type can refer to are added here. */
#include "importers/otf2/archive.h"

static const struct {
  const char *name;
  SlOtf2Meaning meaning;
} scorep_names[] = {
    {"ALLOCATION_SIZE", SL_OTF2_ALLOCATION_SIZE}, {"ARGUMENT_ADDRESS", SL_OTF2_ARGUMENT_ADDRESS},
    {"RESULT_ADDRESS", SL_OTF2_RESULT_ADDRESS},   {"CUDA_STREAM_REF", SL_OTF2_STREAM},
    {"HIP_STREAM_REF", SL_OTF2_STREAM},           {"OPENCL_QUEUE_REF", SL_OTF2_STREAM},
    {"CUDA_EVENT_REF", SL_OTF2_DEVICE_EVENT},     {"HIP_EVENT_REF", SL_OTF2_DEVICE_EVENT},
    {"callsite id", SL_OTF2_CALL_SITE},
};

static void define(SlOtf2Archive *archive, GHashTable *ids, guint32 self, OTF2_StringRef name,
                   OTF2_Type type) {
  const char *text = sl_otf2_string(archive, name);
  SlOtf2Attribute attribute = {sl_definitions_add_string(archive->definitions, text), SL_OTF2_PLAIN};
  for (gsize i = 0; i < G_N_ELEMENTS(scorep_names); i++)
    if (g_str_equal(text, scorep_names[i].name))
      attribute.meaning = scorep_names[i].meaning;
  archive->has_launches |= attribute.meaning == SL_OTF2_STREAM || attribute.meaning == SL_OTF2_CALL_SITE;
  archive->is_type_used[type] = TRUE;
  sl_otf2_define(ids, archive->attributes, self, &attribute);
}

static OTF2_CallbackCode on_attribute(void *data, OTF2_AttributeRef self, OTF2_StringRef name,
                                      OTF2_StringRef description, OTF2_Type type) {
  SlOtf2Archive *archive = data;
  archive->has_attributes = TRUE;
  define(archive, archive->attribute_ids, self, name, type);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_parameter(void *data, OTF2_ParameterRef self, OTF2_StringRef name,
                                      OTF2_ParameterType type) {
  SlOtf2Archive *archive = data;
  define(archive, archive->parameter_ids, self, name,
         type == OTF2_PARAMETER_TYPE_STRING ? OTF2_TYPE_STRING : OTF2_TYPE_NONE);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_attributes(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetAttributeCallback(callbacks, on_attribute);
  OTF2_GlobalDefReaderCallbacks_SetParameterCallback(callbacks, on_parameter);
}

static guint64 text_key(OTF2_Type type, guint64 id) {
  return (guint64)type << 56 ^ id;
}

void sl_otf2_name_reference(SlOtf2Archive *archive, OTF2_Type type, guint64 id, const char *text) {
  if (archive->is_type_used[type])
    sl_id_map_set(archive->texts, text_key(type, id), sl_definitions_add_string(archive->definitions, text));
}

guint32 sl_otf2_reference_name(const SlOtf2Archive *archive, OTF2_Type type, guint64 id) {
  return sl_id_map_get(archive->texts, text_key(type, id));
}

static OTF2_CallbackCode on_string(void *data, OTF2_StringRef self, const char *text) {
  sl_otf2_name_reference(data, OTF2_TYPE_STRING, self, text);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_location(void *data, OTF2_LocationRef self, OTF2_StringRef name,
                                     OTF2_LocationType type, uint64_t n_events, OTF2_LocationGroupRef group) {
  sl_otf2_name_reference(data, OTF2_TYPE_LOCATION, self, sl_otf2_string(data, name));
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_texts(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetStringCallback(callbacks, on_string);
  OTF2_GlobalDefReaderCallbacks_SetLocationCallback(callbacks, on_location);
}

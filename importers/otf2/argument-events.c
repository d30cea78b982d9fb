/* Attributes and parameters. All are kept as arguments of the open call, and Score-P's tell more. */
#include "importers/otf2/events.h"

static SlArgument number_of(OTF2_Type type, OTF2_AttributeValue value) {
  switch (type) {
  case OTF2_TYPE_UINT8:
    return (SlArgument){{.unsigned_integer = value.uint8}, .type = SL_ARGUMENT_UNSIGNED};
  case OTF2_TYPE_UINT16:
    return (SlArgument){{.unsigned_integer = value.uint16}, .type = SL_ARGUMENT_UNSIGNED};
  case OTF2_TYPE_UINT64:
  case OTF2_TYPE_LOCATION:
    return (SlArgument){{.unsigned_integer = value.uint64}, .type = SL_ARGUMENT_UNSIGNED};
  case OTF2_TYPE_INT8:
    return (SlArgument){{.integer = (gint64)value.int8}, .type = SL_ARGUMENT_INTEGER};
  case OTF2_TYPE_INT16:
    return (SlArgument){{.integer = value.int16}, .type = SL_ARGUMENT_INTEGER};
  case OTF2_TYPE_INT32:
    return (SlArgument){{.integer = value.int32}, .type = SL_ARGUMENT_INTEGER};
  case OTF2_TYPE_INT64:
    return (SlArgument){{.integer = value.int64}, .type = SL_ARGUMENT_INTEGER};
  case OTF2_TYPE_FLOAT:
    return (SlArgument){{.real = value.float32}, .type = SL_ARGUMENT_REAL};
  case OTF2_TYPE_DOUBLE:
    return (SlArgument){{.real = value.float64}, .type = SL_ARGUMENT_REAL};
  default: /* All other references have 32 bits. */
    return (SlArgument){{.unsigned_integer = value.uint32}, .type = SL_ARGUMENT_UNSIGNED};
  }
}

/* A reference becomes the name of what it refers to, where that has one. */
static SlArgument argument_of(const SlOtf2Archive *archive, const SlOtf2Attribute *attribute, OTF2_Type type,
                              SlArgument number) {
  guint32 text = type >= OTF2_TYPE_STRING
                     ? sl_otf2_reference_name(archive, type, number.value.unsigned_integer)
                     : SL_NONE;
  if (text != SL_NONE) {
    number = (SlArgument){.type = SL_ARGUMENT_TEXT};
    number.value.text = text;
  }
  number.name = attribute->name;
  return number;
}

static void keep(SlOtf2Stream *stream, const SlArgument *arguments, guint count) {
  SlCallKey call = {.thread = stream->location->thread};
  call.region = sl_builder_open_call(stream->builder, &call.enter);
  if (call.region != SL_NONE)
    sl_argument_log_add(stream->arguments, call, arguments, count);
}

SlOtf2Hints sl_otf2_read_attributes(SlOtf2Stream *stream, OTF2_TimeStamp time,
                                    const OTF2_AttributeList *attributes) {
  const SlOtf2Archive *archive = stream->archive;
  SlOtf2Hints hints = {0};
  g_array_set_size(stream->scratch_arguments, 0);
  guint32 count = attributes ? OTF2_AttributeList_GetNumberOfElements(attributes) : 0;
  for (guint32 i = 0; i < count; i++) {
    OTF2_AttributeRef id;
    OTF2_Type type;
    OTF2_AttributeValue value;
    OTF2_AttributeList_GetAttributeByIndex(attributes, i, &id, &type, &value);
    const SlOtf2Attribute *attribute = sl_otf2_find(archive->attribute_ids, archive->attributes, id);
    if (!attribute) {
      sl_otf2_skip_undefined(stream, time);
      continue;
    }
    SlArgument number = number_of(type, value), argument = argument_of(archive, attribute, type, number);
    hints.has[attribute->meaning] = TRUE;
    hints.values[attribute->meaning] = number.value.unsigned_integer;
    g_array_append_val(stream->scratch_arguments, argument);
  }
  keep(stream, (const SlArgument *)stream->scratch_arguments->data, stream->scratch_arguments->len);
  return hints;
}

static OTF2_CallbackCode read_parameter(SlOtf2Stream *stream, OTF2_TimeStamp time, OTF2_ParameterRef id,
                                        OTF2_Type type, OTF2_AttributeValue value) {
  const SlOtf2Archive *archive = stream->archive;
  const SlOtf2Attribute *parameter = sl_otf2_find(archive->parameter_ids, archive->attributes, id);
  if (!parameter)
    return sl_otf2_skip_undefined(stream, time);
  SlArgument number = number_of(type, value), argument = argument_of(archive, parameter, type, number);
  sl_builder_note(stream->builder, sl_otf2_ticks(stream, time));
  keep(stream, &argument, 1);
  if (parameter->meaning == SL_OTF2_CALL_SITE)
    sl_otf2_read_call_site(stream, sl_otf2_ticks(stream, time), number.value.unsigned_integer);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_string(SL_OTF2_EVENT, OTF2_ParameterRef id, OTF2_StringRef value) {
  return read_parameter(data, time, id, OTF2_TYPE_STRING, (OTF2_AttributeValue){.stringRef = value});
}

static OTF2_CallbackCode on_integer(SL_OTF2_EVENT, OTF2_ParameterRef id, int64_t value) {
  return read_parameter(data, time, id, OTF2_TYPE_INT64, (OTF2_AttributeValue){.int64 = value});
}

static OTF2_CallbackCode on_unsigned(SL_OTF2_EVENT, OTF2_ParameterRef id, uint64_t value) {
  return read_parameter(data, time, id, OTF2_TYPE_UINT64, (OTF2_AttributeValue){.uint64 = value});
}

void sl_otf2_listen_for_parameters(SlOtf2Handlers *handlers) {
  handlers->ParameterString = on_string;
  handlers->ParameterInt = on_integer;
  handlers->ParameterUnsignedInt = on_unsigned;
}

/* The definitions of timers, files and I/O handles. */
#include "importers/otf2/archive.h"

#include <math.h>

double sl_otf2_power(OTF2_Base base, gint64 exponent) {
  return pow(base == OTF2_BASE_BINARY ? 2 : 10, (double)exponent);
}

static OTF2_CallbackCode on_interrupt_generator(void *data, OTF2_InterruptGeneratorRef self,
                                                OTF2_StringRef name, OTF2_InterruptGeneratorMode mode,
                                                OTF2_Base base, int64_t exponent, uint64_t period) {
  SlOtf2Archive *archive = data;
  double ticks =
      (double)period * sl_otf2_power(base, exponent) * (double)archive->definitions->ticks_per_second;
  SlTicks limit = mode == OTF2_INTERRUPT_GENERATOR_MODE_TIME && ticks < 0x1p62 ? llround(ticks) : 0;
  sl_otf2_define(archive->period_ids, archive->periods, self, &limit);
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_file(void *data, OTF2_IoFileRef self, OTF2_StringRef name,
                                 OTF2_SystemTreeNodeRef scope) {
  SlOtf2Archive *archive = data;
  sl_otf2_name_reference(archive, OTF2_TYPE_IO_FILE, self, sl_otf2_string(archive, name));
  sl_id_map_set(archive->file_ids, self,
                sl_definitions_add_string(archive->definitions, sl_otf2_string(archive, name)));
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_measures(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetInterruptGeneratorCallback(callbacks, on_interrupt_generator);
  OTF2_GlobalDefReaderCallbacks_SetIoRegularFileCallback(callbacks, on_file);
  OTF2_GlobalDefReaderCallbacks_SetIoDirectoryCallback(callbacks, on_file);
}

static OTF2_CallbackCode on_handle(void *data, OTF2_IoHandleRef self, OTF2_StringRef name,
                                   OTF2_IoFileRef file, OTF2_IoParadigmRef paradigm, OTF2_IoHandleFlag flags,
                                   OTF2_CommRef communicator, OTF2_IoHandleRef parent) {
  SlOtf2Archive *archive = data;
  SlOtf2Handle handle = {sl_id_map_get(archive->file_ids, file), parent != OTF2_UNDEFINED_IO_HANDLE};
  if (handle.file == SL_NONE && *sl_otf2_string(archive, name))
    handle.file = sl_definitions_add_string(archive->definitions, sl_otf2_string(archive, name));
  sl_otf2_define(archive->handle_ids, archive->handles, self, &handle);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_handles(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetIoHandleCallback(callbacks, on_handle);
}

/* The definitions of code: regions, source lines and calling contexts. */
#include "importers/otf2/archive.h"

enum { MOST_DENSE_REGIONS = 1 << 22 };
/* New in OTF2 3.1, so libotf2 3.0 has no name for it. */
enum { ROLE_KERNEL = 40 };

static void classify_openmp(SlRegion *region, OTF2_RegionRole role) {
  switch (role) {
  case OTF2_REGION_ROLE_BARRIER:
  case OTF2_REGION_ROLE_IMPLICIT_BARRIER:
    region->role = SL_ROLE_TEAM_BARRIER;
    G_GNUC_FALLTHROUGH;
  case OTF2_REGION_ROLE_CRITICAL:
  case OTF2_REGION_ROLE_ATOMIC:
  case OTF2_REGION_ROLE_FLUSH:
  case OTF2_REGION_ROLE_ORDERED:
  case OTF2_REGION_ROLE_TASK_CREATE:
  case OTF2_REGION_ROLE_TASK_WAIT:
  case OTF2_REGION_ROLE_WRAPPER:
    region->activity = SL_ACTIVITY_OPENMP;
    break;
  case OTF2_REGION_ROLE_PARALLEL:
    region->role = SL_ROLE_PARALLEL;
    break;
  case OTF2_REGION_ROLE_TASK:
  case OTF2_REGION_ROLE_TASK_UNTIED:
    region->role = SL_ROLE_TASK;
    break;
  default:
    break;
  }
}

static SlActivity named_activity(const char *name) {
  SlRegion region = {name};
  sl_region_classify(&region);
  return region.activity;
}

static SlActivity device_activity(const SlOtf2Archive *archive, OTF2_RegionRef id, const char *name,
                                  OTF2_RegionRole role) {
  if (role == OTF2_REGION_ROLE_ARTIFICIAL && !strstr(name, "WAIT FOR"))
    return strstr(name, "IDLE") ? SL_ACTIVITY_IDLE : SL_ACTIVITY_MEASUREMENT;
  gboolean is_on_stream = sl_id_map_get(archive->stream_regions, id) != SL_NONE;
  if (role == OTF2_REGION_ROLE_DATA_TRANSFER && (is_on_stream || named_activity(name) != SL_ACTIVITY_GPU_API))
    return SL_ACTIVITY_GPU_COPY;
  if (role != OTF2_REGION_ROLE_FUNCTION)
    return SL_ACTIVITY_GPU_API;
  /* To rocprofv3, kernels, the runtime's calls and the user's ranges are all functions of HIP. */
  if (archive->has_agents)
    return is_on_stream ? SL_ACTIVITY_GPU_KERNEL : SL_ACTIVITY_USER;
  /* Old writers call the runtime's functions plain functions, as they do kernels. */
  return named_activity(name) == SL_ACTIVITY_GPU_API ? SL_ACTIVITY_GPU_API : SL_ACTIVITY_GPU_KERNEL;
}

static SlActivity activity_of(OTF2_Paradigm paradigm) {
  switch (paradigm) {
  case OTF2_PARADIGM_MPI:
    return SL_ACTIVITY_MPI;
  case OTF2_PARADIGM_OPENMP:
    return SL_ACTIVITY_OPENMP;
  case OTF2_PARADIGM_PTHREAD:
    return SL_ACTIVITY_THREADS;
  case OTF2_PARADIGM_CUDA:
  case OTF2_PARADIGM_HIP:
  case OTF2_PARADIGM_OPENCL:
    return SL_ACTIVITY_GPU_API;
  default:
    return SL_ACTIVITY_USER;
  }
}

/* What a compiler instruments is the program's own. Some writers call everything a user's region, MPI
 * included, so that is believed only of a writer that would have said otherwise. */
static gboolean is_own_code(const SlOtf2Archive *archive, const SlRegion *region, OTF2_Paradigm paradigm,
                            OTF2_RegionRole role) {
  if (region->activity != SL_ACTIVITY_USER || region->role != SL_ROLE_PLAIN ||
      role == OTF2_REGION_ROLE_ARTIFICIAL ||
      (paradigm != OTF2_PARADIGM_COMPILER && paradigm != OTF2_PARADIGM_USER))
    return FALSE;
  SlActivity suggested = named_activity(region->name);
  return suggested != SL_ACTIVITY_USER && (paradigm == OTF2_PARADIGM_COMPILER || archive->is_from_scorep ||
                                           archive->declared_activities >> suggested & 1);
}

static void classify_by_paradigm(SlRegion *region, OTF2_Paradigm paradigm, OTF2_RegionRole role) {
  switch (paradigm) {
  case OTF2_PARADIGM_MPI:
  case OTF2_PARADIGM_SHMEM:
    /* Score-P wraps a run that has no instrumented main in an artificial MPI region. */
    if (role != OTF2_REGION_ROLE_ARTIFICIAL)
      region->activity = SL_ACTIVITY_MPI;
    break;
  case OTF2_PARADIGM_OPENMP:
    classify_openmp(region, role);
    break;
  case OTF2_PARADIGM_PTHREAD:
    if (role != OTF2_REGION_ROLE_FUNCTION && role != OTF2_REGION_ROLE_ARTIFICIAL)
      region->activity = SL_ACTIVITY_THREADS;
    break;
  case OTF2_PARADIGM_OPENACC:
    region->activity = SL_ACTIVITY_GPU_API;
    break;
  default:
    if (g_str_has_prefix(region->name, "!$omp"))
      classify_openmp(region, role);
  }
}

static OTF2_CallbackCode on_paradigm(void *data, OTF2_RegionRef self, OTF2_StringRef name,
                                     OTF2_StringRef canonical_name, OTF2_StringRef description,
                                     OTF2_RegionRole role, OTF2_Paradigm paradigm, OTF2_RegionFlag flags,
                                     OTF2_StringRef file, uint32_t first_line, uint32_t last_line) {
  SlOtf2Archive *archive = data;
  archive->declared_activities |= 1U << activity_of(paradigm);
  archive->has_untied_tasks |= role == OTF2_REGION_ROLE_TASK_UNTIED;
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_paradigms(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback(callbacks, on_paradigm);
}

static OTF2_CallbackCode on_region(void *data, OTF2_RegionRef self, OTF2_StringRef name,
                                   OTF2_StringRef canonical_name, OTF2_StringRef description,
                                   OTF2_RegionRole role, OTF2_Paradigm paradigm, OTF2_RegionFlag flags,
                                   OTF2_StringRef file, uint32_t first_line, uint32_t last_line) {
  SlOtf2Archive *archive = data;
  SlRegion region = {sl_otf2_string(archive, name), sl_otf2_string(archive, file), first_line, last_line,
                     SL_ACTIVITY_USER};
  if (role == OTF2_REGION_ROLE_FILE_IO || role == OTF2_REGION_ROLE_FILE_IO_METADATA) {
    region.activity = SL_ACTIVITY_IO;
  } else if (role == OTF2_REGION_ROLE_ALLOCATE || role == OTF2_REGION_ROLE_DEALLOCATE ||
             role == OTF2_REGION_ROLE_REALLOCATE) {
    region.activity = SL_ACTIVITY_MEMORY;
    region.role = SL_ROLE_ALLOCATOR;
  }
  if (role == ROLE_KERNEL)
    region.activity = SL_ACTIVITY_GPU_KERNEL;
  else if (activity_of(paradigm) == SL_ACTIVITY_GPU_API)
    region.activity = device_activity(archive, self, region.name, role);
  else
    classify_by_paradigm(&region, paradigm, role);
  if (is_own_code(archive, &region, paradigm, role))
    region.role = SL_ROLE_USER_CODE;
  sl_otf2_name_reference(archive, OTF2_TYPE_REGION, self, region.name);

  guint32 id = sl_definitions_add_region(archive->definitions, &region), undefined = SL_NONE;
  if (self < MOST_DENSE_REGIONS) {
    while (archive->dense_regions->len <= self)
      g_array_append_val(archive->dense_regions, undefined);
    g_array_index(archive->dense_regions, guint32, self) = id;
  } else {
    sl_id_map_set(archive->region_ids, self, id);
  }
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_source_line(void *data, OTF2_SourceCodeLocationRef self, OTF2_StringRef file,
                                        uint32_t line) {
  SlOtf2Archive *archive = data;
  SlOtf2Context place = {
      .file = sl_definitions_add_string(archive->definitions, sl_otf2_string(archive, file)), .line = line};
  g_autofree char *text = g_strdup_printf("%s:%u", sl_otf2_string(archive, file), line);
  sl_otf2_name_reference(archive, OTF2_TYPE_SOURCE_CODE_LOCATION, self, text);
  sl_otf2_define(archive->source_line_ids, archive->source_lines, self, &place);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_regions(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetRegionCallback(callbacks, on_region);
  OTF2_GlobalDefReaderCallbacks_SetSourceCodeLocationCallback(callbacks, on_source_line);
}

static OTF2_CallbackCode on_context(void *data, OTF2_CallingContextRef self, OTF2_RegionRef region,
                                    OTF2_SourceCodeLocationRef source_line, OTF2_CallingContextRef parent) {
  SlOtf2Archive *archive = data;
  const SlOtf2Context *place = sl_otf2_find(archive->source_line_ids, archive->source_lines, source_line);
  SlOtf2Context context = {sl_otf2_region(archive, region), place ? place->file : SL_NONE,
                           place ? place->line : 0, parent};
  if (context.region != SL_NONE)
    sl_otf2_define(archive->context_ids, archive->contexts, self, &context);
  return OTF2_CALLBACK_SUCCESS;
}

void sl_otf2_listen_for_contexts(OTF2_GlobalDefReaderCallbacks *callbacks) {
  OTF2_GlobalDefReaderCallbacks_SetCallingContextCallback(callbacks, on_context);
}

#include "importers/hpctoolkit/file.h"

#include "core/error.h"
#include "core/i18n.h"

enum { MAJOR_VERSION_FIELD = 0x0e, HEADER_SIZE = 0x10, KNOWN_VERSION = 4, LONGEST_STRING = 1 << 20 };

gboolean sl_hpc_open(SlHpcFile *file, const char *folder, const char *name, const char *format,
                     GError **error) {
  g_autofree char *path = g_build_filename(folder, name, NULL),
                  *start = g_strconcat(SL_HPC_MAGIC, format, NULL);
  *file = (SlHpcFile){.name = g_filename_display_name(path)};
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is missing. Copy the whole folder that hpcprof wrote."),
                   file->name);
  g_autoptr(GError) failure = NULL;
  file->mapping = g_mapped_file_new(path, FALSE, &failure);
  if (!file->mapping)
    return sl_fail(error, SL_ERROR_UNREADABLE, "%s", failure->message);
  file->bytes = (const guint8 *)g_mapped_file_get_contents(file->mapping);
  file->size = g_mapped_file_get_length(file->mapping);
  if (file->size < HEADER_SIZE || memcmp(file->bytes, start, strlen(start)) != 0)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s does not begin like the %s of an HPCToolkit database."),
                   file->name, name);
  return file->bytes[MAJOR_VERSION_FIELD] == KNOWN_VERSION ||
         sl_fail(error, SL_ERROR_UNREADABLE,
                 _("%s is in HPCToolkit's format %u, and Slackline reads format %u."), file->name,
                 file->bytes[MAJOR_VERSION_FIELD], KNOWN_VERSION);
}

void sl_hpc_close(SlHpcFile *file) {
  g_clear_pointer(&file->mapping, g_mapped_file_unref);
  g_free(file->name);
}

gboolean sl_hpc_holds(SlHpcFile *file, guint64 offset, guint64 size) {
  gboolean holds = offset <= file->size && size <= file->size - offset;
  file->is_damaged |= !holds;
  return holds;
}

guint64 sl_hpc_number(SlHpcFile *file, guint64 base, guint field, guint width) {
  guint64 value = 0;
  if (sl_hpc_holds(file, base, (guint64)field + width))
    memcpy(&value, file->bytes + base + field, width);
  return GUINT64_FROM_LE(value);
}

const char *sl_hpc_string(SlHpcFile *file, guint64 base, guint field) {
  guint64 at = sl_hpc_pointer(file, base, field);
  if (at == 0 || !sl_hpc_holds(file, at, 1))
    return NULL;
  gboolean ends = memchr(file->bytes + at, '\0', MIN(file->size - at, LONGEST_STRING)) != NULL;
  file->is_damaged |= !ends;
  return ends ? (const char *)file->bytes + at : NULL;
}

gboolean sl_hpc_check(const SlHpcFile *file, GError **error) {
  return !file->is_damaged ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("%s is damaged or cut short. Run hpcprof again."), file->name);
}

#include "importers/registry.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/chrome/chrome-importer.h"
#include "importers/csv/csv-importer.h"
#include "importers/foreign.h"
#include "importers/hpctoolkit/hpctoolkit-importer.h"
#include "importers/memory/memory.h"
#include "importers/nsys/nsys-importer.h"
#include "importers/otf2/otf2-importer.h"
#include "importers/paraver/paraver-importer.h"
#include "importers/perf/perf-importer.h"
#include "importers/remora/remora-importer.h"
#include "importers/rocpd/rocpd-importer.h"
#include "importers/rocprofv3/rocprofv3-importer.h"
#include "importers/text/input.h"

enum { HEAD_SIZE = 64 << 10 };

const SlImporter *const *sl_importers(void) {
  static const SlImporter *const importers[] = {
      &sl_otf2_importer,      &sl_hpctoolkit_importer, &sl_nsys_importer,   &sl_rocpd_importer,
      &sl_paraver_importer,   &sl_perf_importer,       &sl_remora_importer, &sl_memory_importer,
      &sl_rocprofv3_importer, &sl_chrome_importer,     &sl_csv_importer,    NULL,
  };
  return importers;
}

static gboolean refuse(const SlProbe *probe, GError **error) {
  g_autofree char *name = g_filename_display_name(probe->path);
  if (!sl_check_not_foreign(probe, error))
    return FALSE;
  if (probe->is_folder)
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("The folder %s holds no OTF2 archive, Paraver trace, Chrome JSON, Nsight, rocpd or HPCToolkit "
          "database, tables, perf or memory samples or Remora output."),
        name);
  if (strspn(probe->head, " \t\r\n") == probe->head_length)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is empty."), name);
  return sl_fail(error, SL_ERROR_UNREADABLE,
                 _("%s is in none of the formats that Slackline reads: OTF2, Paraver, Chrome JSON, Nsight’s "
                   "SQLite export, rocpd, Linux perf, HPCToolkit, DHAT, or a "
                   "table saved as CSV in UTF-8."),
                 name);
}

static const SlImporter *recognise(const char *path, GError **error) {
  g_autofree char *head = g_malloc0(HEAD_SIZE + 1);
  SlProbe probe = {path, g_file_test(path, G_FILE_TEST_IS_DIR), head};
  if (!probe.is_folder) {
    g_autoptr(SlInput) input = sl_input_open(path, NULL, error);
    gssize length = input ? sl_input_read(input, head, HEAD_SIZE, error) : -1;
    if (length < 0)
      return NULL;
    probe.head_length = (gsize)length;
    head[length] = '\0';
  }
  for (const SlImporter *const *importer = sl_importers(); *importer; importer++)
    if ((*importer)->recognises(&probe))
      return *importer;
  refuse(&probe, error);
  return NULL;
}

const SlImporter *sl_importer_for(const char *const *paths, GError **error) {
  const SlImporter *first = recognise(paths[0], error);
  for (const char *const *path = paths + 1; first && *path; path++) {
    const SlImporter *other = recognise(*path, error);
    if (other && other != first) {
      g_autofree char *one = g_filename_display_name(paths[0]), *another = g_filename_display_name(*path);
      sl_fail(error, SL_ERROR_UNREADABLE, _("%s and %s are in different formats, so they cannot be one run."),
              one, another);
    }
    if (other != first)
      return NULL;
  }
  return first;
}

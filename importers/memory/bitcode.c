#include "importers/memory/bitcode.h"

#include "core/error.h"
#include "core/i18n.h"

#include <glib/gstdio.h>

#define PROGRAM "slackline-blame"

/* The one that was built or installed with this code comes first, so that two versions do not mix. */
static char *find_program(void) {
  static const char *const places[] = {".", "../blame"};
  g_autofree char *file = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = file ? g_path_get_dirname(file) : NULL;
  for (guint i = 0; folder && i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(folder, places[i], PROGRAM, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
      return g_steal_pointer(&path);
  }
  return g_find_program_in_path(PROGRAM);
}

/* Takes `output`. */
static gboolean run(const char *program, const GPtrArray *paths, int output, SlJob *job, GError **error) {
  g_autoptr(GPtrArray) arguments = g_ptr_array_new_null_terminated(paths->len + 2, NULL, TRUE);
  g_ptr_array_add(arguments, (gpointer)program);
  g_ptr_array_add(arguments, "--");
  g_ptr_array_extend(arguments, (GPtrArray *)paths, NULL, NULL);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_subprocess_launcher_take_stdout_fd(launcher, output);
  g_autoptr(GSubprocess) process =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments->pdata, error);
  g_autofree char *complaint = NULL;
  if (!process)
    return FALSE;
  if (!g_subprocess_communicate_utf8(process, NULL, sl_job_cancellable(job), NULL, &complaint, error)) {
    g_subprocess_force_exit(process);
    return FALSE;
  }
  return g_subprocess_get_successful(process) ||
         sl_fail(error, SL_ERROR_UNREADABLE, "%s",
                 *complaint ? g_strchomp(complaint) : _("slackline-blame ended without a result."));
}

char *sl_derive_blame_table(const GPtrArray *paths, SlJob *job, GError **error) {
  g_autofree char *program = find_program(), *name = g_filename_display_name(paths->pdata[0]), *table = NULL;
  if (!program) {
    sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s is LLVM bitcode, and reading it takes the program slackline-blame, which is built with "
          "Slackline where LLVM's development files are installed. Or run it elsewhere, and open its table."),
        name);
    return NULL;
  }
  int output = g_file_open_tmp("slackline-blame-XXXXXX.csv", &table, error);
  if (output < 0)
    return NULL;
  if (run(program, paths, output, job, error))
    return g_steal_pointer(&table);
  g_unlink(table);
  return NULL;
}

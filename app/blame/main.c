/* slackline-blame: from a program's LLVM bitcode to the table of what feeds each of its variables. */
#include "app/blame/blame-table.h"
#include "app/blame/summary.h"
#include "app/own-files/process.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"

#include <llvm/Config/llvm-config.h>

enum { EXIT_UNREADABLE = 1, EXIT_USAGE = 2 };

static gboolean write_table(const char *const *paths, const char *output, GError **error) {
  /* “-o *.bc” is a slip that would cost the first of them. */
  if (output && g_str_has_suffix(output, ".bc"))
    return sl_fail(error, SL_ERROR_USAGE, _("%s is bitcode by its name. Choose another for the table."),
                   output);
  g_autoptr(SlProgram) program = sl_program_read(paths, error);
  if (!program)
    return FALSE;
  sl_program_analyse(program);
  g_autoptr(GString) table = sl_blame_table(program);
  return sl_save_file(output ? output : "/dev/stdout", table->str, table->len, error);
}

int main(int argc, char **argv) {
  sl_set_up_process();
  g_autofree char *output = NULL;
  g_auto(GStrv) paths = NULL;
  gboolean shows_version = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the table to this file"), N_("FILE")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &shows_version, N_("Print the version")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_("BITCODE…")},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_summary(
      context, _("Lists the lines that feed each variable of a program, from the bitcode that\n“clang -g "
                 "-save-temps” keeps. Open the table in Slackline together with time samples."));
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  g_autoptr(GError) error = NULL;
  gboolean is_understood =
      g_option_context_parse(context, &argc, &argv, &error) &&
      (paths || shows_version || sl_fail(&error, SL_ERROR_USAGE, _("Give the bitcode files of a program.")));
  if (is_understood && shows_version)
    g_print("slackline-blame %s (LLVM %s)\n", SL_VERSION, LLVM_VERSION_STRING);
  else if (!is_understood || !write_table((const char *const *)paths, output, &error))
    g_printerr("slackline-blame: %s\n", error->message);
  return !error ? EXIT_SUCCESS : is_understood ? EXIT_UNREADABLE : EXIT_USAGE;
}

/* slackline-cli: finds the command, runs it as a job, and turns its error into an exit status. */
#include "app/cli/arguments.h"
#include "app/cli/gate.h"
#include "app/cli/help.h"
#include "app/cli/output.h"
#include "app/cli/progress.h"
#include "app/cli/view-commands.h"
#include "app/memory-limit/out-of-memory.h"
#include "app/own-files/process.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/catalog.h"

#include <locale.h>
#include <signal.h>

enum { EXIT_UNREADABLE = 1, EXIT_USAGE = 2, EXIT_THRESHOLD = 3 };

static gboolean run_command(const SlCommand *command, const SlView *view, char **words, GError **error) {
  g_autoptr(SlOptions) options = sl_options_new();
  g_auto(GStrv) operands = sl_parse_arguments(command, view, words, options, error);
  if (!operands)
    return FALSE;
  /* What scripts read and compare is not translated. */
  if (command->takes & SL_TAKES_FIGURE || sl_cli_format(options) != SL_FORMAT_TABLE)
    setlocale(LC_MESSAGES, "C");
  g_autoptr(SlJob) job = sl_job_new(command->name);
  sl_progress_start(job);
  gboolean has_result =
      command->run(&(SlInvocation){(const char *const *)operands, options, view, job}, error);
  /* Dying of the signal, not just failing, is what stops a calling shell's loop. */
  int interruption = sl_progress_stop();
  if (interruption)
    raise(interruption);
  return has_result;
}

static gboolean is_call_for_help(const char *word) {
  return g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, word);
}

static gboolean print_help(char *help, GError **error) {
  g_autofree char *text = help;
  return sl_cli_print(text, error);
}

/* `words` start with the view's name. */
static gboolean dispatch_export(char **words, GError **error) {
  if (words[0] && is_call_for_help(words[0]))
    return print_help(sl_list_figures(), error);
  if (!words[0])
    return sl_fail(error, SL_ERROR_USAGE, _("“export” needs the name of a view."));
  const SlView *view = sl_view_find(words[0]);
  if (!view || !view->draw)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no figure “%s”."), words[0]);
  SlCommand command = sl_export_command(view);
  return run_command(&command, view, words, error);
}

static gboolean dispatch(char **words, GError **error) {
  const char *name = words[0];
  if (!name)
    return sl_fail(error, SL_ERROR_USAGE, _("A command is needed."));
  if (is_call_for_help(name))
    return print_help(sl_list_commands(), error);
  if (g_str_equal(name, "--version"))
    return sl_cli_print("slackline-cli " SL_VERSION "\n", error);
  if (g_str_equal(name, "export"))
    return dispatch_export(words + 1, error);

  const SlCommand *listed = sl_command_find(name);
  if (listed)
    return run_command(listed, listed->view, words, error);
  const SlView *view = sl_view_find(name);
  if (view && !view->tabulate)
    return sl_fail(error, SL_ERROR_USAGE, _("“%s” is a figure: write it with “export %s”."), name, name);
  if (!view)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no command “%s”."), name);
  SlCommand command = sl_table_command(view);
  return run_command(&command, view, words, error);
}

int main(int argc, char **argv) {
  sl_set_up_process();
  sl_exit_when_out_of_memory(_("slackline-cli: There is not enough memory. Raise the limit (ulimit -v, "
                               "ulimit -d), or load fewer processes with --load-processes."));

  g_autoptr(GError) error = NULL;
  if (dispatch(argv + 1, &error))
    return EXIT_SUCCESS;
  sl_cli_tell(NULL, error->message);
  if (error->domain == SL_GATE_ERROR)
    return EXIT_THRESHOLD;
  if (!g_error_matches(error, SL_ERROR, SL_ERROR_USAGE))
    return EXIT_UNREADABLE;
  sl_cli_tell(NULL, _("--help lists the commands; after a command, it lists that command's options."));
  return EXIT_USAGE;
}

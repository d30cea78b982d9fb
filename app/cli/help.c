#include "app/cli/help.h"

#include "app/cli/command.h"
#include "core/i18n.h"
#include "views/catalog.h"

static void append_entry(GString *help, const char *name, const char *summary) {
  g_string_append_printf(help, "  %-16s %s\n", name, _(summary));
}

char *sl_list_commands(void) {
  GString *help =
      g_string_new(_("Usage:\n  slackline-cli COMMAND TRACE… [OPTION…]\n\n"
                     "Finds out from its trace why a parallel program is slow.\n"
                     "TRACE is a file or the folder of an archive; several are the files of one run.\n"));
  g_string_append_printf(help, "\n%s\n", _("Analyses:"));
  for (const SlView *const *view = sl_views(); *view; view++) {
    const SlCommand *listed = sl_command_find((*view)->name);
    if ((*view)->tabulate && (!listed || listed->view))
      append_entry(help, (*view)->name, (*view)->summary);
  }
  g_string_append_printf(help, "\n%s\n", _("Other commands:"));
  append_entry(help, "export", N_("Write a view's figure as SVG, PDF or PNG"));
  for (const SlCommand *const *command = sl_commands; *command; command++)
    if (!(*command)->view)
      append_entry(help, (*command)->name, (*command)->summary);
  g_string_append_printf(help, "\n%s\n", _("“slackline-cli COMMAND --help” lists a command's options."));
  return g_string_free(help, FALSE);
}

char *sl_list_figures(void) {
  GString *help =
      g_string_new(_("Usage:\n  slackline-cli export VIEW TRACE… -o FILE.svg|pdf|png [OPTION…]\n"));
  g_string_append_printf(help, "\n%s\n", _("Views:"));
  for (const SlView *const *view = sl_views(); *view; view++)
    if ((*view)->draw)
      append_entry(help, (*view)->name, (*view)->summary);
  g_string_append_printf(help, "\n%s\n", _("“slackline-cli export VIEW --help” lists a view's options."));
  return g_string_free(help, FALSE);
}

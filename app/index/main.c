/* slackline-index: indexes an OTF2 archive with all the ranks that it is started with. */
#include "analysis/info/problems.h"
#include "app/index/crew.h"
#include "app/index/indexing.h"
#include "app/memory-limit/out-of-memory.h"
#include "app/own-files/process.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <gio/gio.h>

enum { EXIT_UNREADABLE = 1, EXIT_USAGE = 2 };

static void report(const SlTrace *trace, const char *output, guint n_shards) {
  g_autoptr(SlProblems) problems = sl_problems_known(trace);
  for (guint i = 0; i < sl_problems_length(problems); i++) {
    const SlProblem *problem = sl_problems_at(problems, i);
    g_printerr("slackline-index: %s: %s (%" G_GUINT64_FORMAT "): %s\n", _("warning"), problem->kind.name,
               problem->count, _(problem->kind.description));
  }
  g_autofree char *name = sl_format_name(trace->name), *where = g_filename_display_name(output);
  g_print(ngettext("The index of %s is in %s, as %u shard.\n", "The index of %s is in %s, as %u shards.\n",
                   n_shards),
          name, where, n_shards);
}

static gboolean run(const SlMpiWorld *world, char ***words, GError **error) {
  g_autofree char *output = NULL;
  g_auto(GStrv) archives = NULL;
  gboolean wants_help = FALSE, wants_version = FALSE, speaks = world->crew.rank == 0;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, _("The folder to write"), _("FOLDER")},
      {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, _("Show the version")},
      {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, _("Show this help")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &archives},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new(_("ARCHIVE -o FOLDER"));
  g_option_context_set_summary(
      context,
      _("Indexes an OTF2 archive on a cluster. Start it with mpirun or srun, on any number of ranks."));
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse_strv(context, words, error))
    return FALSE;
  if (wants_help || wants_version) {
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    g_print("%s", !speaks ? "" : wants_help ? help : "slackline-index " SL_VERSION "\n");
    return TRUE;
  }
  if (!output || !*output || !archives || archives[1])
    return sl_fail(error, SL_ERROR_USAGE, _("Name one OTF2 archive, and with -o the folder to write."));
  g_autoptr(SlTrace) trace = sl_index_in_crew(archives[0], output, &world->crew, world->n_ranks, error);
  if (trace && speaks)
    report(trace, output, world->n_ranks);
  return trace != NULL;
}

int main(int argc, char **argv) {
  sl_set_up_process();
  sl_exit_when_out_of_memory(
      _("slackline-index: There is not enough memory. Use more ranks, or more nodes."));
  SlMpiWorld world = sl_mpi_begin(&argc, &argv);
  g_auto(GStrv) words = g_strdupv(argv);
  g_autoptr(GError) error = NULL;
  gboolean is_done = run(&world, &words, &error);
  gboolean has_cause = !is_done && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  if (sl_mpi_is_first_with(has_cause)) {
    g_autofree char *shown = sl_format_name(error->message);
    g_printerr("slackline-index: %s\n", shown);
  }
  gboolean is_misused = !world.crew.agree(
      is_done || !(error->domain == G_OPTION_ERROR || g_error_matches(error, SL_ERROR, SL_ERROR_USAGE)));
  sl_mpi_end();
  return is_done ? EXIT_SUCCESS : is_misused ? EXIT_USAGE : EXIT_UNREADABLE;
}

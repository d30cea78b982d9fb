#include "tests/support/cli.h"
#include "tests/support/scratch.h"

static void test_help(void) {
  g_autofree char *commands = test_cli_output("--help");
  test_assert_contains(commands, "\n  profile ");
  test_assert_contains(commands, "\n  info ");
  g_autofree char *options = test_cli_output("export profile --help");
  test_assert_contains(options, "slackline-cli export profile");
  test_assert_contains(options, "callpath (default), caller, region, location");
  test_assert_contains(options, "--font-size");
}

static void test_failures(void) {
  const struct {
    const char *words;
    int status;
    const char *message;
  } calls[] = {
      {"", 2, "A command is needed"},
      {"nonsense hybrid", 2, "no command “nonsense”"},
      {"profile", 2, "needs TRACE"},
      {"profile hybrid --nonsense", 2, "--nonsense"},
      {"profile hybrid --by nonsense", 2, "one of callpath"},
      {"profile hybrid --top -1", 2, "whole number"},
      {"profile absent --from 1", 2, "not a time"},
      {"profile hybrid --from 2s --to 1s", 2, "later than --from"},
      {"profile hybrid --load-from 2s --load-to 1s", 2, "later than --load-from"},
      {"profile hybrid --from 1h", 2, "beyond the trace"},
      {"profile hybrid --processes 9", 2, "no process"},
      {"export nonsense hybrid", 2, "no figure"},
      {"export profile hybrid", 2, "-o"},
      {"export profile hybrid -o a.gif", 2, ".svg"},
      {"export profile hybrid -o a.png --size 9x9", 2, "at least"},
      {"export profile hybrid -o a.png --size wide", 2, "not a size"},
      {"export profile hybrid -o a.png --font-size 0", 2, "font size"},
      {"export profile hybrid -o a.png --font Nonesuch", 2, "“Nonesuch” is not installed"},
      {"report hybrid -o a.pdf --font Nonesuch", 2, "“Nonesuch” is not installed"},
      {"export profile hybrid -o absent/a.png", 1, "absent/a.png"},
      {"profile absent", 1, "absent"},
      {"profile 'a\033[2J'", 1, "a␛[2J"},
      {"io hybrid", 1, "no file operations"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
    g_autoptr(TestRun) run = test_run_cli("%s", calls[i].words);
    test_assert_contains(run->err, calls[i].message);
    g_assert_cmpint(run->status, ==, calls[i].status);
    g_assert_cmpstr(run->out, ==, "");
  }
}

static void test_info(void) {
  g_autoptr(TestRun) healthy = test_run_cli("info hybrid --format json");
  test_assert_contains(healthy->out,
                       "\"processes\": 4, \"threads\": 12, \"locations\": 12, \"events\": 43422,");
  test_assert_contains(healthy->out, "\"problems\": []}");
  g_assert_cmpstr(healthy->err, ==, "");

  g_autoptr(TestRun) damaged = test_run_cli("info lammps-eztrace --format json");
  test_assert_contains(damaged->out, "{\"name\": \"unmatched_send\", \"count\": 8136,");
  test_assert_contains(damaged->err, "warning: lammps-eztrace: 8,136 × unmatched_send");
  g_assert_cmpint(damaged->status, ==, 0);
}

static void test_only_people_get_a_cut_table(void) {
  g_autofree char *table = test_cli_output("durations hybrid --top 3");
  test_assert_contains(table, "… and 97 more rows\n\n1,800 calls of relax_rows");
  g_autoptr(TestRun) csv = test_run_cli("durations hybrid --top 3 --format csv");
  g_auto(GStrv) lines = g_strsplit(csv->out, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 102);
  test_assert_contains(csv->err, "note: 1,800 calls of relax_rows");
}

static void test_hiding(void) {
  g_autoptr(TestRun) run =
      test_run_cli("profile hybrid --format csv --hide '!$omp*' --hide timestep --hide absent");
  test_assert_contains(run->out, "\nmain;relax;relax_rows,");
  test_assert_contains(run->err, "“absent” matches no region");
}

static void test_loading_a_part(void) {
  g_autofree char *part = test_cli_output("profile pipeline --format csv --load-processes 2,5 --no-cache");
  g_autofree char *filtered = test_cli_output("profile pipeline --format csv --processes 2,5");
  g_assert_cmpstr(part, ==, filtered);
  /* Each of 150 steps sends 2 KiB to a neighbour that is not loaded. */
  g_autofree char *links = test_cli_output("communication hybrid --format csv --load-processes 2,3");
  test_assert_contains(links, "\n2,1,307200,150,,,,,,0\n");
}

static void test_loading_a_range(void) {
  static const char *const sources[] = {"--no-cache", ""};
  g_free(test_cli_output("index heap"));
  g_free(test_cli_output("index hybrid"));
  g_free(test_cli_output("index threads"));
  g_autofree char *filtered = test_cli_output("variables heap --format csv --from 0.2s --to 0.3s");
  for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
    g_autofree char *variables =
        test_cli_output("variables heap --format csv --load-from 0.2s --load-to 0.3s %s", sources[i]);
    g_assert_cmpstr(variables, ==, filtered);
    g_autofree char *part =
        g_strdup_printf("hybrid --format csv --load-from 0.94s --load-to 1.25s %s", sources[i]);
    g_autofree char *bursts = test_cli_output("bursts %s", part);
    test_assert_contains(bursts, "ipc\n0,relax_rows before ");
    g_free(test_cli_output("bursts threads --load-from 0.35s %s", sources[i]));
    g_autofree char *loops = test_cli_output("loops %s", part);
    test_assert_contains(loops, ",timestep,region,150,0.9");
    g_autofree char *phases = test_cli_output("loops %s --by phase", part);
    test_assert_contains(phases, "\nloop,0.94,1.25,0.31,1\n");
    g_autofree char *clusters = test_cli_output("iterations %s", part);
    g_assert_null(strstr(clusters, "−"));
  }
}

static void test_export(void) {
  g_autofree char *path = g_build_filename(test_scratch(), "profile.svg", NULL);
  g_free(test_cli_output("export profile hybrid --size 100x50mm --title 'Ünï & co' -o '%s'", path));
  g_autofree char *svg = NULL;
  g_assert_true(g_file_get_contents(path, &svg, NULL, NULL));
  test_assert_contains(svg, ">Ünï &amp; co<");
  test_assert_contains(svg, ">relax_rows");
}

int main(int argc, char **argv) {
  test_init_with_scratch(&argc, &argv);
  g_test_add_func("/cli/help", test_help);
  g_test_add_func("/cli/failures", test_failures);
  g_test_add_func("/cli/info", test_info);
  g_test_add_func("/cli/only-people-get-a-cut-table", test_only_people_get_a_cut_table);
  g_test_add_func("/cli/hiding", test_hiding);
  g_test_add_func("/cli/loading-a-part", test_loading_a_part);
  g_test_add_func("/cli/loading-a-range", test_loading_a_range);
  g_test_add_func("/cli/export", test_export);
  return g_test_run();
}

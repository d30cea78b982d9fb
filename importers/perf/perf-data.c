/* perf.data refers to the binaries that were sampled, and only perf knows how to find and unwind them. */
#include "importers/perf/recording.h"

#include "core/error.h"
#include "core/i18n.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { LONGEST_COMPLAINT = 600 };

static const SlProblemKind perf_complained = {
    "perf_failed_late", N_("perf script failed after it had printed some samples. Those were read.")};

typedef struct {
  GSubprocess *process;
  int complaints; /* A file rather than a pipe, which perf could fill while we wait for its output. */
} Perf;

static void clear_perf(Perf *perf) {
  if (perf->process) {
    g_subprocess_force_exit(perf->process);
    g_object_unref(perf->process);
  }
  if (perf->complaints >= 0)
    close(perf->complaints);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Perf, clear_perf)

static gboolean start_perf(Perf *perf, const char *const *arguments, GError **error) {
  g_autofree char *path = NULL;
  perf->complaints = g_file_open_tmp("slackline-perf-XXXXXX", &path, error);
  if (perf->complaints < 0)
    return FALSE;
  g_unlink(path);
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_subprocess_launcher_take_stderr_fd(launcher, dup(perf->complaints));
  perf->process = g_subprocess_launcher_spawnv(launcher, arguments, error);
  return perf->process != NULL;
}

/* NULL if perf ended well. */
static char *wait_for_complaint(const Perf *perf, SlJob *job) {
  if (g_subprocess_wait_check(perf->process, sl_job_cancellable(job), NULL))
    return NULL;
  char text[LONGEST_COMPLAINT + 1] = "";
  off_t size = lseek(perf->complaints, 0, SEEK_END);
  if (pread(perf->complaints, text, LONGEST_COMPLAINT, MAX(0, size - LONGEST_COMPLAINT)) <= 0)
    return g_strdup(_("It gave no reason."));
  return g_utf8_make_valid(g_strdelimit(g_strstrip(text), "\n", ' '), -1);
}

/* perf script refuses a field that an event lacks. Its own bookkeeping event prints nothing. */
static gboolean all_events_have(const char *events, const char *field) {
  g_autofree char *pattern = g_strdup_printf("^(?!dummy).*sample_type: (?![A-Z_|]*\\b%s)", field);
  return strstr(events, "sample_type: ") &&
         !g_regex_match_simple(pattern, events, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static char *choose_fields(const char *program, const char *input, gboolean with_lines, SlJob *job) {
  GString *fields = g_string_new(with_lines ? "+pid,+srcline" : "+pid");
  g_auto(Perf) perf = {NULL, -1};
  g_autoptr(GBytes) output = NULL;
  if (start_perf(&perf, (const char *[]){program, "evlist", "--verbose", input, NULL}, NULL) &&
      g_subprocess_communicate(perf.process, NULL, sl_job_cancellable(job), &output, NULL, NULL) &&
      g_bytes_get_size(output) > 0) {
    g_autofree char *events = g_strndup(g_bytes_get_data(output, NULL), g_bytes_get_size(output));
    if (all_events_have(events, "ADDR"))
      g_string_append_printf(fields, ",+addr%s%s", all_events_have(events, "DATA_SRC") ? ",+data_src" : "",
                             all_events_have(events, "WEIGHT") ? ",+weight" : "");
  }
  return g_string_free(fields, FALSE);
}

gboolean sl_perf_read_data(SlPerfRecording *recording, const char *path, gboolean with_lines,
                           GError **error) {
  SlJob *job = sl_import_job(recording->import);
  g_autofree char *name = g_filename_display_name(path), *quoted = g_shell_quote(name);
  g_autofree char *program = g_find_program_in_path("perf");
  if (!program)
    return sl_fail(
        error, SL_ERROR_UNREADABLE,
        _("%s is a recording of Linux perf, and reading it takes the program perf, which is not in "
          "your PATH. Install it, or open the text that this prints where it was recorded: "
          "perf script -i %s --header -F +pid,+srcline"),
        name, quoted);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autofree char *input = g_strconcat("--input=", absolute, NULL);
  g_autofree char *fields = choose_fields(program, input, with_lines, job);
  const char *arguments[] = {
      program,    "script", input, "--header", "--ns", "--show-lost-events", "--full-source-path",
      "--fields", fields,   NULL};
  g_auto(Perf) perf = {NULL, -1};
  if (!start_perf(&perf, arguments, error))
    return FALSE;
  SlInput *output = sl_input_new(g_subprocess_get_stdout_pipe(perf.process), name, recording->import, error);
  g_autoptr(SlLines) lines = output ? sl_lines_new(output, recording->import, error) : NULL;
  guint64 n_before = recording->n_samples;
  if (!lines || !sl_perf_read_script(recording, lines, error))
    return FALSE;
  g_autofree char *complaint = wait_for_complaint(&perf, job);
  if (!sl_job_continue(job, error))
    return FALSE;
  if (complaint && recording->n_samples == n_before)
    return sl_fail(error, SL_ERROR_UNREADABLE, _("perf script could not read %s: %s"), name, complaint);
  if (complaint)
    sl_problems_add_detailed(sl_import_problems(recording->import), &perf_complained, 1, "%s: %s", name,
                             complaint);
  return TRUE;
}

#include "app/opening/opening.h"

#include "analysis/formulas/deriving.h"
#include "analysis/profile/hiding.h"
#include "analysis/replay/clock-repair.h"
#include "analysis/replay/host-clocks.h"
#include "analysis/replay/rank-clocks.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "importers/attaching.h"
#include "importers/registry.h"
#include "store/cache/home.h"
#include "views/filter-options.h"

#include <sys/stat.h>

const SlOptionSpec sl_import_options[] = {
    {"no-cache", N_("No cache"), N_("Neither read nor write the cache"), SL_OPTION_FLAG},
    {"load-from", N_("Time"), N_("Cut the trace to what comes from this time on"), SL_OPTION_TEXT},
    {"load-to", N_("Time"), N_("Cut the trace to what comes before this time"), SL_OPTION_TEXT},
    {"load-processes", N_("List"), N_("Load only these processes, such as 0-3,8"), SL_OPTION_TEXT},
    {NULL},
};

const SlOptionSpec sl_derive_options[] = {
    {"hide", N_("Pattern"),
     N_("Give the time of matching regions, such as 'std::*', to their callers; repeatable"), SL_OPTION_TEXT},
    {"attach", N_("Attach"),
     N_("Add samples of perf or of memory, objects, a program's symbols or bitcode, a blame table or "
        "Remora's output; "
        "repeatable"),
     SL_OPTION_FILE},
    {"attach-origin", N_("Their times count from"), N_("What the times in attached files count from"),
     SL_OPTION_CHOICE, sl_attach_origins},
    {"attach-offset", N_("Their time offset"), N_("Time to add to attached files, such as 2ms or -1.5s"),
     SL_OPTION_TEXT},
    {"formula", N_("Formula"), N_("Add a derived counter, as in 'CPI = cycles / instructions'; repeatable"),
     SL_OPTION_TEXT},
    {"repair-clocks", N_("Repair clocks"),
     N_("Shift events forward until nothing is received before it is sent"), SL_OPTION_FLAG},
    {NULL},
};

gboolean sl_opening_read(SlOpening *opening, const SlOptions *options, GError **error) {
  /* The cache is keyed by these, so the options of views must stay out. */
  opening->importer_options = sl_options_new();
  for (const SlImporter *const *importer = sl_importers(); *importer; importer++)
    for (const SlOptionSpec *spec = (*importer)->options; spec && spec->name; spec++)
      sl_options_set(opening->importer_options, spec->name, sl_options_get(options, spec->name));
  opening->open = (SlOpenSettings){
      .options = opening->importer_options,
      .skips_cache = sl_options_get(options, "no-cache") != NULL,
  };
  return sl_part_from_options(&opening->open.part, options, "load-", error);
}

void sl_opening_clear(SlOpening *opening) {
  g_clear_pointer(&opening->importer_options, sl_options_free);
  g_clear_pointer(&opening->open.part.processes, g_array_unref);
}

static SlTrace *attach_files(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error) {
  g_auto(GStrv) paths = sl_options_get_list(options, "attach");
  return sl_attach_files(trace, (const char *const *)paths, options, job, error);
}

/* Lets `derived`, which may be NULL, keep its results. Returns it. */
static SlTrace *settle(SlTrace *derived, const SlTrace *base, const char *derivation) {
  if (derived)
    sl_trace_inherit_home(derived, base, derivation);
  return derived;
}

static SlTrace *align_clocks(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error) {
  g_autoptr(SlTrace) by_host = settle(sl_align_hosts(trace, job, error), trace, "hosts aligned");
  g_autoptr(SlTrace) aligned =
      by_host ? settle(sl_align_ranks(by_host, job, error), by_host, "ranks aligned") : NULL;
  return aligned && sl_options_get(options, "repair-clocks")
             ? settle(sl_repair_clocks(aligned, job, error), aligned, "clocks repaired")
             : g_steal_pointer(&aligned);
}

SlTrace *sl_derive_trace(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error) {
  g_auto(GStrv) patterns = sl_options_get_list(options, "hide");
  g_autofree char *list = g_strjoinv("\n", patterns), *hiding = g_strconcat("hiding ", list, NULL);
  g_autoptr(SlTrace) joined = attach_files(trace, options, job, error);
  g_autoptr(SlTrace) counted =
      joined ? sl_trace_derive_counters(joined, sl_options_get(options, "formula"), error) : NULL;
  if (!counted)
    return NULL;
  sl_trace_share_home(counted, joined);
  g_autoptr(SlTrace) timed = align_clocks(counted, options, job, error);
  return timed ? settle(sl_trace_hide_matching(timed, (const char *const *)patterns), timed, hiding) : NULL;
}

/* Goes by identity, not by name, so that links do not mislead it. */
static gboolean lies_within(const char *path, const char *outer) {
  struct stat wanted, found;
  if (stat(outer, &wanted) != 0)
    return FALSE;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *real = realpath(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, NULL);
  for (char *end = real ? strchr(real, '\0') : NULL; end; end = strrchr(real, '/')) {
    *end = '\0';
    if (stat(real, &found) == 0 && found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino)
      return TRUE;
  }
  return FALSE;
}

gboolean sl_check_output(const char *output, const char *const *paths, GError **error) {
  g_autoptr(GPtrArray) sources = sl_trace_sources(paths);
  g_autofree char *name = g_filename_display_name(output), *target = sl_output_target(output);
  for (guint i = 0; i < sources->len; i++)
    if (lies_within(target ? target : output, g_ptr_array_index(sources, i)))
      return sl_fail(error, SL_ERROR_USAGE, _("“%s” belongs to the trace, which is never written to."), name);
  return TRUE;
}

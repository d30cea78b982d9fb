#include "views/bursts/folding-view.h"

#include "analysis/bursts/bursts.h"
#include "analysis/counters/steps.h"
#include "analysis/iterations/iterations.h"
#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"
#include "views/waits/wording.h"

#include <math.h>

enum { BY_CODE, BY_COUNTER };

static const SlChoice by_choices[] = {
    [BY_CODE] = {"code", N_("Code")}, [BY_COUNTER] = {"counter", N_("Counter")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("By"), N_("What the rows of a step stand for"), SL_OPTION_CHOICE, by_choices},
    {"region", N_("Region"), N_("Fold the calls of this region, and not the iterations of a cluster"),
     SL_OPTION_REGION},
    {"burst", N_("Burst cluster"), N_("Fold the bursts of this cluster"), SL_OPTION_INTEGER, NULL, 0,
     G_MAXINT32},
    {"counter", N_("Counter"), N_("Show only the counter of this name"), SL_OPTION_TEXT},
    {"steps", N_("Steps"),
     N_("Into how many parts the instance is cut; by default as many as the samples allow"),
     SL_OPTION_INTEGER, NULL, 1, 1000},
    SL_RADIUS_OPTION,
    SL_LOOP_OPTION,
    SL_CLUSTERS_OPTION,
    {NULL},
};

SlFolding *sl_request_folding(const SlRequest *request, GError **error) {
  if (!sl_require_timed_calls(request->trace, error))
    return NULL;
  g_autoptr(SlFolding) folding =
      sl_folding_new(request->trace, request->filter, request->options, request->job, error);
  const char *name = sl_options_get(request->options, "counter");
  if (!folding || !name)
    return g_steal_pointer(&folding);
  for (guint i = folding->counters->len; i-- > 0;)
    if (!g_str_equal(
            sl_trace_counter(request->trace, g_array_index(folding->counters, SlFoldedCounter, i).counter)
                ->name,
            name))
      g_array_remove_index(folding->counters, i);
  if (folding->counters->len == 0) {
    sl_fail(error, SL_ERROR_USAGE, _("The folded threads have no counter named “%s”."), name);
    return NULL;
  }
  return g_steal_pointer(&folding);
}

static void take_note(GStrvBuilder *notes, char *note) {
  g_strv_builder_add(notes, note);
  g_free(note);
}

GStrv sl_folding_notes(const SlTrace *trace, const SlFolding *folding) {
  const SlInstances *instances = folding->instances;
  g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
  g_autofree char *count = sl_format_count(instances->instances->len),
                  *mean = sl_ticks_label(trace, instances->mean_ticks);
  g_autofree char *samples = sl_format_count((gint64)folding->n_samples);
  take_note(
      notes,
      g_strdup_printf(
          _("Instances: %s, of %s on average. Left out as unusually long or short: %u. Stack samples: %s."),
          count, mean, instances->n_outliers, samples));
  guint most_skipped = 0;
  guint64 most_readings = 0;
  for (guint i = 0; i < folding->counters->len; i++) {
    most_skipped = MAX(most_skipped, g_array_index(folding->counters, SlFoldedCounter, i).n_skipped);
    most_readings = MAX(most_readings, g_array_index(folding->counters, SlFoldedCounter, i).n_readings);
  }
  if (most_skipped > 0)
    take_note(notes,
              g_strdup_printf(
                  _("Instances left out of a rate for want of a reading at their start and end: up to %u."),
                  most_skipped));
  if (folding->counters->len > 0 && most_readings == 0)
    g_strv_builder_add(notes, _("No counter was read within an instance, so only mean rates are known. "
                                "Record with sampling to see more."));
  return g_strv_builder_end(notes);
}

const char *sl_folded_region_name(const SlTrace *trace, guint32 region) {
  return region == SL_NONE ? _("computation") : sl_definitions_region(trace->definitions, region)->name;
}

static SlTable *new_table(const SlTrace *trace, const SlColumn *more, guint n_more) {
  static const SlColumn columns[] = {{"step", N_("Step"), SL_COLUMN_ID},
                                     {"from_s", N_("From"), SL_COLUMN_SECONDS},
                                     {"to_s", N_("To"), SL_COLUMN_SECONDS}};
  SlTable *table = sl_table_new(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < n_more; i++)
    sl_table_add_column(table, &more[i]);
  return table;
}

static void add_step_row(SlTable *table, const SlTrace *trace, const SlFolding *folding, guint step,
                         guint32 region) {
  double length = folding->instances->mean_ticks * sl_trace_seconds(trace, 1) / folding->n_steps;
  SlPlace place = sl_place_of_region(region);
  sl_table_add_row(table, &place);
  sl_table_put_integer(table, step);
  sl_table_put_real(table, step * length);
  sl_table_put_real(table, (step + 1) * length);
}

static SlTable *tabulate_code(const SlTrace *trace, const SlFolding *folding) {
  static const SlColumn columns[] = {{"region", N_("Region"), SL_COLUMN_TEXT},
                                     {"share", N_("Share"), SL_COLUMN_FRACTION},
                                     {"samples", N_("Samples"), SL_COLUMN_COUNT},
                                     {"line", N_("Busiest line"), SL_COLUMN_TEXT}};
  SlTable *table = new_table(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < folding->code->len; i++) {
    const SlFoldedCode *code = &g_array_index(folding->code, SlFoldedCode, i);
    g_autofree char *line =
        code->file != SL_NONE && code->line > 0
            ? g_strdup_printf("%s:%u", sl_definitions_string(trace->definitions, code->file), code->line)
            : NULL;
    add_step_row(table, trace, folding, code->step, code->region);
    sl_table_put_text(table, sl_folded_region_name(trace, code->region));
    sl_table_put_real(table, code->share);
    if (folding->n_samples > 0)
      sl_table_put_integer(table, (gint64)code->n_samples);
    else
      sl_table_put_empty(table);
    sl_table_put_text(table, line);
  }
  sl_table_sort(table, "share", TRUE);
  sl_table_sort(table, "step", FALSE);
  return table;
}

static SlTable *tabulate_counters(const SlTrace *trace, const SlFolding *folding) {
  static const SlColumn columns[] = {{"counter", N_("Counter"), SL_COLUMN_TEXT},
                                     {"rate", N_("Per second"), SL_COLUMN_REAL},
                                     {"level", N_("Level"), SL_COLUMN_REAL}};
  SlTable *table = new_table(trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < folding->counters->len; i++) {
    const SlFoldedCounter *folded = &g_array_index(folding->counters, SlFoldedCounter, i);
    for (guint step = 0; step < folding->n_steps; step++) {
      add_step_row(table, trace, folding, step, SL_NONE);
      sl_table_put_text(table, sl_trace_counter(trace, folded->counter)->name);
      sl_table_put_real(table, folded->is_level ? NAN : folded->values[step]);
      sl_table_put_real(table, folded->is_level ? folded->values[step] : NAN);
    }
  }
  return table;
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(SlFolding) folding = sl_request_folding(request, error);
  if (!folding)
    return NULL;
  gboolean by_counter = sl_options_get_choice(request->options, "by", by_choices) == BY_COUNTER;
  if (by_counter && folding->counters->len == 0) {
    sl_fail(error, SL_ERROR_NOT_MEASURABLE,
            _("The folded threads have no counters. Record some, with SCOREP_METRIC_PAPI for instance."));
    return NULL;
  }
  SlTable *table =
      by_counter ? tabulate_counters(request->trace, folding) : tabulate_code(request->trace, folding);
  sl_table_add_note(table, _("Folded: %s."), folding->instances->title);
  g_auto(GStrv) notes = sl_folding_notes(request->trace, folding);
  for (GStrv note = notes; *note; note++)
    sl_table_add_note(table, "%s", *note);
  return table;
}

const SlView sl_folding_view = {
    .name = "folding",
    .title = N_("Folding"),
    .summary = N_("Fold the instances of a region or cluster into one detailed instance"),
    .options = options,
    .tabulate = tabulate,
    .draw = sl_folding_draw,
};

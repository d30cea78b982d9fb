/* Each row leads to the longest of its waits. */
#include "core/i18n.h"
#include "table/folding.h"
#include "table/format.h"
#include "views/waits/waits-view.h"
#include "views/waits/wording.h"

static SlTable *new_table(const SlWaitsReport *report, const SlColumn *keys, guint n_keys) {
  static const SlColumn sums[] = {
      {"count", N_("Waits"), SL_COLUMN_COUNT},           {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"share", N_("Of waiting"), SL_COLUMN_FRACTION},   {"longest_s", N_("Longest"), SL_COLUMN_SECONDS},
      {"inferred_s", N_("Inferred"), SL_COLUMN_SECONDS},
  };
  SlTable *table = sl_table_new(report->trace, keys, n_keys);
  for (gsize i = 0; i < G_N_ELEMENTS(sums); i++)
    sl_table_add_column(table, &sums[i]);
  return table;
}

static guint add_row(SlTable *table, const SlWaitsReport *report, SlWaitPart part, const char *name) {
  SlPlace place = sl_wait_part_place(report->trace, part);
  guint row = sl_table_add_row(table, &place);
  sl_table_put_text(table, name);
  return row;
}

static void put_sum(SlTable *table, const SlWaitsReport *report, const SlWaitSum *sum) {
  /* A gap that spans several call paths is counted in one of them. */
  if (sum->count == 0 && report->by == SL_WAITS_BY_SUMMARY)
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table, (gint64)sum->count);
  sl_table_put_ticks(table, sum->ticks);
  sl_table_put_real(table, (double)sum->ticks / (double)report->waiting);
  sl_table_put_ticks(table, sum->most);
  sl_table_put_ticks(table, sum->inferred);
}

typedef enum { LEVEL_PATTERN, LEVEL_PATH, LEVEL_PROCESS, N_LEVELS } Level;

static const SlWaitGroup *group_at(const SlWaitsReport *report, guint index) {
  return &g_array_index(report->groups, SlWaitGroup, index);
}

static gboolean share_row(const SlTrace *trace, const SlWaitGroup *a, const SlWaitGroup *b, Level level) {
  return a->pattern == b->pattern && a->locality == b->locality &&
         (level < LEVEL_PATH || a->path == b->path) &&
         (level < LEVEL_PROCESS || trace->threads[a->thread].process == trace->threads[b->thread].process);
}

static gboolean starts_row(const SlWaitsReport *report, guint index, Level level) {
  return index == 0 || !share_row(report->trace, group_at(report, index - 1), group_at(report, index), level);
}

static SlWaitSum sum_row(const SlWaitsReport *report, guint first, Level level) {
  SlWaitSum sum = group_at(report, first)->sum;
  for (guint i = first + 1; i < report->groups->len && !starts_row(report, i, level); i++)
    sl_wait_sum_merge(&sum, &group_at(report, i)->sum);
  return sum;
}

static char *row_name(const SlTrace *trace, const SlWaitGroup *group, Level level) {
  if (level == LEVEL_PATTERN)
    return g_strdup(sl_pattern_title(group->pattern));
  if (level == LEVEL_PATH)
    return sl_path_label(trace, group->path);
  return sl_process_label(trace->threads[group->thread].process);
}

static SlTable *tabulate_summary(const SlWaitsReport *report) {
  SlTable *table =
      new_table(report, &(SlColumn){"name", N_("Pattern, call path, process"), SL_COLUMN_TEXT}, 1);
  guint rows[N_LEVELS] = {0};
  for (guint i = 0; i < report->groups->len; i++)
    for (Level level = 0; level < N_LEVELS; level++) {
      if (!starts_row(report, i, level))
        continue;
      SlWaitSum sum = sum_row(report, i, level);
      g_autofree char *name = row_name(report->trace, group_at(report, i), level);
      rows[level] = add_row(table, report, sum.longest, name);
      put_sum(table, report, &sum);
      if (level > 0)
        sl_table_set_parent(table, rows[level - 1]);
      /* Idleness follows from what others do, and would bury the waits that tell why. */
      if (level == LEVEL_PATTERN && sl_pattern_family(group_at(report, i)->pattern) == SL_FAMILY_IDLE &&
          sum.ticks < report->waiting)
        sl_table_start_folded(table, rows[level]);
      if (level == LEVEL_PROCESS && rows[level] - rows[LEVEL_PATH] > SL_MOST_UNFOLDED_LOCATIONS)
        sl_table_start_folded(table, rows[LEVEL_PATH]);
    }
  return table;
}

static SlTable *tabulate_patterns(const SlWaitsReport *report) {
  static const SlColumn keys[] = {{"pattern", N_("Pattern"), SL_COLUMN_TEXT},
                                  {"locality", N_("Partner"), SL_COLUMN_TEXT}};
  SlTable *table = new_table(report, keys, report->query.by_locality ? 2 : 1);
  for (guint i = 0; i < report->groups->len; i++) {
    if (!starts_row(report, i, LEVEL_PATTERN))
      continue;
    SlWaitSum sum = sum_row(report, i, LEVEL_PATTERN);
    add_row(table, report, sum.longest, sl_pattern_name(group_at(report, i)->pattern));
    if (report->query.by_locality)
      sl_table_put_text(table, sl_locality_name(group_at(report, i)->locality));
    put_sum(table, report, &sum);
  }
  return table;
}

static const SlColumn location_columns[] = {
    {"pattern", N_("Pattern"), SL_COLUMN_TEXT},
    {"callpath", N_("Call path"), SL_COLUMN_PATH},
    {"process", N_("Process"), SL_COLUMN_ID},
    {"thread", N_("Thread"), SL_COLUMN_ID},
};

static SlTable *tabulate_locations(const SlWaitsReport *report) {
  SlTable *table = new_table(report, location_columns, G_N_ELEMENTS(location_columns));
  for (guint i = 0; i < report->groups->len; i++) {
    const SlWaitGroup *group = group_at(report, i);
    add_row(table, report, group->sum.longest, sl_pattern_name(group->pattern));
    sl_table_put_location(table, report->trace, group->path, group->thread);
    put_sum(table, report, &group->sum);
  }
  return table;
}

static SlTable *tabulate_instances(const SlWaitsReport *report, guint limit) {
  static const SlColumn columns[] = {
      {"start_s", N_("Start"), SL_COLUMN_MOMENT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"partner_callpath", N_("Waits for"), SL_COLUMN_PATH},
      {"partner_process", N_("On process"), SL_COLUMN_ID},
      {"partner_thread", N_("On thread"), SL_COLUMN_ID},
      {"locality", N_("Partner"), SL_COLUMN_TEXT},
      {"evidence", N_("Evidence"), SL_COLUMN_TEXT},
  };
  const SlTrace *trace = report->trace;
  SlTable *table = sl_table_new(trace, location_columns, G_N_ELEMENTS(location_columns));
  for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
    sl_table_add_column(table, &columns[i]);

  guint64 n_passing = 0;
  g_autoptr(GArray) longest = sl_waits_longest(trace, report->waits, &report->query, limit, &n_passing);
  for (guint i = 0; i < longest->len; i++) {
    SlWaitPart part = g_array_index(longest, SlWaitPart, i);
    const SlWait *wait = part.wait;
    add_row(table, report, part, sl_pattern_name(wait->pattern));
    sl_table_put_location(table, trace, wait->path, wait->thread);
    sl_table_put_real(table, sl_trace_moment(trace, part.range.from));
    sl_table_put_ticks(table, sl_range_length(part.range));
    sl_table_put_location(table, trace, sl_wait_partner_place(trace, wait).path, wait->partner_thread);
    sl_table_put_text(table, sl_locality_name(sl_wait_locality(trace, wait)));
    sl_table_put_text(table, wait->is_inferred ? "inferred" : "recorded");
  }
  if (n_passing > longest->len) {
    g_autofree char *shown = sl_format_count(longest->len), *all = sl_format_count((gint64)n_passing);
    sl_table_add_note(table, _("These are the longest %s of %s waits."), shown, all);
  }
  return table;
}

static SlTable *tabulate_rows(const SlWaitsReport *report, guint limit) {
  switch (report->by) {
  case SL_WAITS_BY_SUMMARY:
    return tabulate_summary(report);
  case SL_WAITS_BY_LOCATION:
    return tabulate_locations(report);
  case SL_WAITS_BY_INSTANCE:
    return tabulate_instances(report, limit);
  default:
    return tabulate_patterns(report);
  }
}

SlTable *sl_waits_table(const SlWaitsReport *report, guint limit) {
  SlTable *table = tabulate_rows(report, limit);
  sl_table_sort(table, "seconds", TRUE);
  g_autofree char *headline = sl_waits_headline(report);
  sl_table_add_note(table, "%s", headline);
  if (report->by != SL_WAITS_BY_INSTANCE && report->patterns[SL_PATTERN_WRONG_ORDER].ticks > 0)
    sl_table_add_note(table, _("Waits in wrong order are also counted as late senders."));
  if (sl_waits_idleness_note(report))
    sl_table_add_note(table, "%s", sl_waits_idleness_note(report));
  g_autofree char *doubt = sl_waits_doubt(report);
  if (doubt)
    sl_table_add_note(table, "%s", doubt);
  sl_table_note_problems(table, report->waits->problems);
  return table;
}

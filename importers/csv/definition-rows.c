/* The rows of a Slackline CSV that define its clock and describe what its other rows name. */
#include "importers/csv/rows.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/number-ranges.h"

gboolean sl_event_table_set_clock(SlEventTable *table, gint64 ticks_per_second) {
  if (!table->set->ticks_per_second)
    table->set->ticks_per_second = ticks_per_second;
  if (table->set->ticks_per_second != ticks_per_second)
    sl_lines_fail(sl_csv_lines(table->csv), SL_ERROR_UNREADABLE,
                  _("its clock is not that of the rows or files before it."));
  return table->set->ticks_per_second == ticks_per_second;
}

static gboolean define_format(SlEventTable *table) {
  gint64 version;
  if (!sl_csv_integer(table->csv, table->mapping.columns[SL_FIELD_VALUE], &version))
    return FALSE;
  if (version > SL_CSV_FORMAT_VERSION)
    sl_lines_fail(sl_csv_lines(table->csv), SL_ERROR_UNREADABLE,
                  _("it is in version %lld of the Slackline CSV, which needs a newer Slackline."),
                  (long long)version);
  table->has_escapes = version >= 2;
  g_autofree char *writer = sl_row_attribute(table, "writer");
  if (g_strcmp0(writer, "convert") == 0)
    sl_unordered_take_as_given(table->set->run);
  return TRUE;
}

static gboolean define_clock(SlEventTable *table) {
  gint64 rate;
  if (!sl_csv_integer(table->csv, table->mapping.columns[SL_FIELD_VALUE], &rate))
    return FALSE;
  return rate > 0 ? sl_event_table_set_clock(table, rate) : sl_row_reject_field(table, SL_FIELD_VALUE);
}

/* Leaves `index` alone where the attribute is absent. */
static gboolean choose(const SlEventTable *table, const char *key, const char *const *words, guint *index) {
  g_autofree char *word = sl_row_attribute(table, key);
  for (guint i = 0; word && words[i]; i++)
    if (strcmp(word, words[i]) == 0) {
      *index = i;
      return TRUE;
    }
  return !word || sl_row_reject_field(table, SL_FIELD_ATTRIBUTES);
}

static gboolean define_region(SlEventTable *table) {
  const char *activities[SL_N_ACTIVITIES + 1] = {NULL};
  for (guint i = 0; i < SL_N_ACTIVITIES; i++)
    activities[i] = sl_activity_name(i);
  guint activity = SL_ACTIVITY_USER, role = SL_ROLE_PLAIN;
  if (!choose(table, "activity", activities, &activity) || !choose(table, "role", sl_role_words, &role))
    return FALSE;
  g_autofree char *file = sl_row_attribute(table, "file");
  sl_unordered_described_region(
      table->set->run,
      &(SlRegion){sl_row_name(table), file, (guint32)sl_row_attribute_number(table, "line", 0),
                  (guint32)sl_row_attribute_number(table, "last_line", 0), activity, role});
  return TRUE;
}

static gboolean define_counter(SlEventTable *table) {
  guint mode = SL_COUNTER_ABSOLUTE, timing = SL_COUNTER_AT_POINT;
  if (!choose(table, "mode", sl_counter_mode_words, &mode) ||
      !choose(table, "timing", sl_counter_timing_words, &timing))
    return FALSE;
  g_autofree char *unit = sl_row_attribute(table, "unit");
  sl_unordered_counter(table->set->run, &(SlCounter){sl_row_name(table), unit ? unit : "", mode, timing});
  return TRUE;
}

static GArray *parse_members(const char *text) {
  g_autoptr(GArray) ranges = *text ? sl_number_ranges_parse(text, NULL) : g_array_new(FALSE, FALSE, 1);
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint i = 0; ranges && i < ranges->len; i++) {
    SlNumberRange range = g_array_index(ranges, SlNumberRange, i);
    if (range.last > G_MAXINT32 || members->len + (range.last - range.first) >= SL_MOST_LOCATIONS)
      return NULL;
    for (guint32 member = range.first; member <= range.last; member++)
      g_array_append_val(members, member);
  }
  return ranges ? g_steal_pointer(&members) : NULL;
}

static gboolean define_communicator(SlEventTable *table) {
  g_autofree char *text = sl_row_attribute(table, "members");
  gboolean is_self = g_strcmp0(text, "self") == 0;
  g_autoptr(GArray) members = text && !is_self ? parse_members(text) : NULL;
  if (!members && !is_self)
    return sl_row_reject_field(table, SL_FIELD_ATTRIBUTES);
  table->set->n_members += members ? members->len : 0;
  if (table->set->n_members > SL_MOST_MEMBERS)
    sl_lines_fail(sl_csv_lines(table->csv), SL_ERROR_UNREADABLE,
                  _("the communicators have more than the limit of %d members in all."), SL_MOST_MEMBERS);
  sl_communicators_declare(table->set->communicators, sl_row_text(table, SL_FIELD_COMMUNICATOR),
                           sl_row_name(table), members);
  return TRUE;
}

static gboolean define_location(SlEventTable *table, gboolean is_process) {
  sl_row_locate(table);
  g_autofree char *kind = is_process ? NULL : sl_row_attribute(table, "kind");
  if (g_strcmp0(kind, "labels") == 0) {
    SlLocation *labels = sl_draft_labels(table->process, sl_row_text(table, SL_FIELD_THREAD));
    g_hash_table_insert(table->set->label_rows, table->location, labels);
    table->location = labels;
  }
  const char *name = sl_row_name(table);
  g_autofree char *place = sl_row_attribute(table, is_process ? "node" : "device");
  if (*name && is_process)
    sl_draft_set_name(table->process, name);
  else if (*name)
    sl_location_set_name(table->location, name);
  if (place && is_process)
    sl_draft_set_node(table->process, place);
  else if (place)
    sl_location_set_device(table->location, place);
  return TRUE;
}

gboolean sl_row_read_definition(SlEventTable *table, SlCsvRowKind kind) {
  switch (kind) {
  case SL_ROW_DEFINE_FORMAT:
    return define_format(table);
  case SL_ROW_DEFINE_CLOCK:
    return define_clock(table);
  case SL_ROW_DEFINE_REGION:
    return define_region(table);
  case SL_ROW_DEFINE_COUNTER:
    return define_counter(table);
  case SL_ROW_DEFINE_COMMUNICATOR:
    return define_communicator(table);
  default:
    return define_location(table, kind == SL_ROW_DEFINE_PROCESS);
  }
}

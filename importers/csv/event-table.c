/* Reads the rows of one table: their units, their times, and the calls among them. */
#include "importers/csv/rows.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/csv/launchers.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

const SlProblemKind sl_table_without_events = {
    "table_without_events", N_("A table has no times and names of events, and was left out.")};

static const SlProblemKind row_without_rank = {
    "row_without_rank",
    N_("A row has no number for its process, though others have. It went to a further process.")};

static void set_unit(SlEventTable *table, SlField field, const char *unit) {
  const SlDialect *dialect = table->mapping.dialect;
  if (field > SL_FIELD_DURATION) {
    table->scales[field] = sl_size_unit(unit, (dialect->quirks & SL_QUIRK_BINARY_SIZES) != 0);
    return;
  }
  gboolean counts_ticks = g_ascii_strcasecmp(unit, "ticks") == 0;
  const char *chosen = sl_options_get(table->set->options, "time-unit");
  gint64 scale = sl_time_unit(unit);
  if (!scale && chosen)
    scale = sl_time_unit(chosen);
  if (!scale && dialect->time_unit)
    scale = sl_time_unit(dialect->time_unit);
  table->counts_ticks |= counts_ticks && !scale;
  table->scales[field] = scale ? scale : counts_ticks;
}

/* nvprof gives its units in a row of their own. */
static gboolean is_unit_row(const SlEventTable *table) {
  g_autofree char *unit = g_strdup(sl_row_text(table, SL_FIELD_START));
  return sl_time_unit(g_strstrip(g_strdelimit(unit, "()[]", ' '))) != 0;
}

static void read_units(SlEventTable *table, gboolean is_in_row) {
  sl_event_table_find_gpu_columns(table, is_in_row);
  for (guint field = 0; field < SL_N_FIELDS; field++) {
    guint column = table->mapping.columns[field];
    if (column == SL_NONE)
      continue;
    g_autofree char *unit =
        g_strdup(is_in_row ? sl_csv_text(table->csv, column)
                           : g_array_index(sl_csv_columns(table->csv), SlCsvColumn, column).unit);
    if (*unit || !is_in_row)
      set_unit(table, field, g_strstrip(g_strdelimit(unit, "()[]", ' ')));
  }
}

static gboolean read_time(const SlEventTable *table, SlField field, SlTicks *time) {
  return sl_csv_time(table->csv, table->mapping.columns[field], table->scales[field], time);
}

static gboolean read_end(const SlEventTable *table, SlRange *extent) {
  gboolean has_duration =
      !sl_row_has(table, SL_FIELD_END) && table->mapping.columns[SL_FIELD_DURATION] != SL_NONE;
  if (!read_time(table, has_duration ? SL_FIELD_DURATION : SL_FIELD_END, &extent->to))
    return FALSE;
  if (has_duration)
    extent->to += extent->from;
  if (extent->to > SL_LATEST_NANOSECOND)
    return sl_row_reject_field(table, SL_FIELD_DURATION);
  return extent->to >= extent->from || sl_csv_reject(table->csv, _("the call ends before it starts"));
}

/* `activity` holds unless the table or the name tells better. Names of NVTX ranges may end in arguments. */
static guint32 region_and_arguments(SlEventTable *table, SlActivity activity, SlCallArguments *arguments) {
  const char *name = sl_row_name(table);
  guint quirks = table->mapping.dialect->quirks;
  g_autofree char *stem =
      quirks & SL_QUIRK_LEADING_COLON ? sl_arguments_take_from_name(arguments, name) : NULL;
  if (table->is_on_gpu && (quirks & SL_QUIRK_GPU_TOOL))
    activity = sl_is_gpu_copy(name) ? SL_ACTIVITY_GPU_COPY : SL_ACTIVITY_GPU_KERNEL;
  return sl_unordered_region(table->set->run, stem ? stem : name, activity);
}

static guint32 region_of(SlEventTable *table, SlActivity activity) {
  SlCallArguments unused;
  sl_arguments_init(&unused, table->set->run);
  return region_and_arguments(table, activity, &unused);
}

static guint64 correlation_of(const SlEventTable *table) {
  const char *name = sl_row_text(table, SL_FIELD_NAME);
  const char *bracket = table->mapping.dialect->quirks & SL_QUIRK_ID_IN_NAME ? strrchr(name, '[') : NULL;
  return sl_row_key(table, SL_FIELD_CORRELATION, bracket ? g_ascii_strtoull(bracket + 1, NULL, 10) : 0);
}

static gboolean read_call(SlEventTable *table, SlRange extent, SlActivity activity) {
  SlCallArguments arguments;
  sl_arguments_init(&arguments, table->set->run);
  guint32 region = region_and_arguments(table, activity, &arguments);
  if (table->mapping.has_mpi_calls && g_str_has_prefix(sl_row_name(table), "MPI_"))
    return sl_row_keep_mpi_call(table, extent, region);
  guint64 correlation = correlation_of(table);
  if (table->mapping.dialect->quirks & SL_QUIRK_ROW_FOR_EACH_COUNTER) {
    if (!sl_row_read_counter(table, sl_row_text(table, SL_FIELD_TAG), extent.from))
      return FALSE;
    if (extent.from == table->last_call.from && extent.to == table->last_call.to &&
        correlation == table->last_correlation)
      return TRUE;
    table->last_call = extent;
    table->last_correlation = correlation;
  }
  if (table->is_repeated) {
    sl_problems_add(sl_import_problems(sl_unordered_import(table->set->run)), &sl_repeated_record, 1);
    return TRUE;
  }
  if (!sl_row_read_gpu_work(table, extent, region))
    return FALSE;
  guint64 lane = table->has_escapes ? sl_row_attribute_number(table, "lane", 0) : 0;
  if (lane > 0 && lane <= SL_MOST_LANES)
    sl_location_call_aside(table->location, extent, region, (guint)lane - 1);
  else
    sl_location_call(table->location, extent, region);
  sl_arguments_attach(&arguments, table->location, extent.from, region);
  sl_row_correlate(table, region, correlation);
  return TRUE;
}

static gboolean read_moment(SlEventTable *table, const SlRowType *type, SlTicks time) {
  switch (type->kind) {
  case SL_ROW_ENTER:
    sl_location_enter(table->location, time, region_of(table, SL_ACTIVITY_USER));
    return !table->is_on_gpu ||
           sl_row_read_gpu_work(table, (SlRange){time, SL_NO_TIME}, region_of(table, SL_ACTIVITY_USER));
  case SL_ROW_RESUME:
    sl_location_resume(table->location, time, region_of(table, SL_ACTIVITY_USER));
    return TRUE;
  case SL_ROW_LEAVE:
    sl_location_leave(table->location, time,
                      *sl_row_text(table, SL_FIELD_NAME) ? region_of(table, SL_ACTIVITY_USER) : SL_NONE);
    return TRUE;
  case SL_ROW_COUNTER:
    return sl_row_read_counter(table, sl_row_name(table), time);
  case SL_ROW_ARGUMENT:
    return sl_row_read_argument(table, region_of(table, SL_ACTIVITY_USER));
  case SL_ROW_EVENT:
    return sl_row_read_event(table, type, (SlRange){time, time});
  default:
    sl_row_read_instant(table, time);
    return TRUE;
  }
}

static gboolean has_clock(SlEventTable *table) {
  if (!table->counts_ticks)
    return sl_event_table_set_clock(table, SL_SECOND);
  if (!table->set->ticks_per_second)
    sl_lines_fail(sl_csv_lines(table->csv), SL_ERROR_NEEDS_MAPPING,
                  _("times in ticks need a define_clock row before them, whose value is a whole number "
                    "above 0, or a unit from --time-unit."));
  return table->set->ticks_per_second != 0;
}

static gboolean add_row(SlEventTable *table, const SlRowType *type) {
  SlRange extent = table->extent;
  guint32 last_rank = table->rank;
  table->is_repeated = table->is_call && sl_row_is_repeated(table);
  sl_row_locate(table);
  if (table->mapping.dialect->quirks & SL_QUIRK_ALLOCATIONS)
    return sl_row_read_allocation(table);
  if (table->rank != last_rank && table->rank != SL_NONE && table->mapping.columns[SL_FIELD_PEER] != SL_NONE)
    sl_communicators_add_rank(table->set->communicators, table->rank);
  if (!table->is_call)
    return read_moment(table, type, extent.from);
  /* A table of calls may use its event type column for categories, "send" and "launch" among them. */
  SlCsvRowKind kind = type && table->mapping.columns[SL_FIELD_PEER] != SL_NONE ? type->kind : SL_ROW_CALL;
  if (kind == SL_ROW_DEVICE_WAIT)
    return sl_row_read_device_wait(table);
  if (kind == SL_ROW_LAUNCH) {
    sl_location_correlate(table->location, extent, region_of(table, SL_ACTIVITY_USER),
                          sl_row_key(table, SL_FIELD_ID, 0));
    return TRUE;
  }
  if (kind != SL_ROW_EVENT)
    return read_call(table, extent, SL_ACTIVITY_USER);
  /* Whatever it is called, a call that communicates is no useful work. */
  return sl_row_read_event(table, type, extent) &&
         read_call(table, extent,
                   type->event <= SL_EVENT_END_COLLECTIVE ? SL_ACTIVITY_MPI : SL_ACTIVITY_USER);
}

static gboolean read_row(SlEventTable *table) {
  const char *word = sl_row_text(table, SL_FIELD_EVENT_TYPE);
  const SlRowType *type = *word ? sl_row_type_named(word) : NULL;
  if (type && type->kind >= SL_ROW_DEFINE_FORMAT)
    return sl_row_read_definition(table, type->kind);
  gboolean has_length = sl_row_has(table, SL_FIELD_END) || sl_row_has(table, SL_FIELD_DURATION);
  if (!type && !has_length && table->mapping.columns[SL_FIELD_EVENT_TYPE] != SL_NONE)
    return sl_row_reject_field(table, SL_FIELD_EVENT_TYPE);
  gboolean is_call = !type || type->kind == SL_ROW_CALL ||
                     (has_length && (type->kind == SL_ROW_EVENT || type->kind == SL_ROW_LAUNCH ||
                                     type->kind == SL_ROW_DEVICE_WAIT));
  SlRange extent;
  if (!has_clock(table) || !read_time(table, SL_FIELD_START, &extent.from) ||
      (is_call && !read_end(table, &extent)))
    return FALSE;
  if (!type && !sl_csv_is_no_total(table->csv, (guint64)extent.to))
    return FALSE;
  gboolean needs_name = is_call ? !type || type->kind != SL_ROW_DEVICE_WAIT
                                : type->kind == SL_ROW_ENTER || type->kind == SL_ROW_COUNTER;
  if (needs_name && !*sl_row_text(table, SL_FIELD_NAME))
    return sl_row_reject_field(table, SL_FIELD_NAME);
  table->extent = (SlRange){extent.from, is_call ? extent.to : extent.from};
  table->is_call = is_call;
  if (table->viewer) {
    table->has_ended = !table->viewer(table, type, table->viewer_data);
    return TRUE;
  }
  return add_row(table, type);
}

static void begin_table(SlEventTable *table, gboolean is_first) {
  g_autofree char *header = sl_csv_columns_signature(sl_csv_columns(table->csv));
  table->header = g_quark_from_string(header);
  table->source = g_memdup2(&(SlWorkSource){table->path, table->header}, sizeof(SlWorkSource));
  g_ptr_array_add(table->set->sources, table->source);
  g_clear_pointer(&table->launchers, sl_launchers_free);
  table->launchers = sl_launchers_new(table, is_first);
  read_units(table, FALSE);
}

/* `nsys stats` and nvprof print their reports one after the other. */
static void begin_further_table(SlEventTable *table) {
  g_autoptr(GError) cause = NULL;
  table->has_ended = table->viewer != NULL;
  table->is_skipped = !sl_mapping_init(&table->mapping, table->csv, table->set->options, &cause) ||
                      !sl_mapping_check(&table->mapping, table->csv, &cause);
  if (table->is_skipped)
    sl_problems_add_detailed(sl_import_problems(sl_unordered_import(table->set->run)),
                             &sl_table_without_events, 1, "%s", cause->message);
  if (table->only_process)
    table->home = table->only_process;
  table->follows_several_processes |= table->has_several_processes;
  begin_table(table, FALSE);
}

gboolean sl_event_table_read(SlEventTable *table, GError **error) {
  SlCsv *csv = table->csv;
  g_autoptr(GString) name = table->name = g_string_new(NULL);
  g_autoptr(GHashTable) processes = table->processes =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  table->rank = SL_NONE;
  sl_csv_choose_decimal_mark(csv, sl_options_get(table->set->options, "decimal-mark"));
  sl_csv_expect_further_tables(csv);
  begin_table(table, TRUE);
  guint64 n_read = 0;
  for (guint64 n_rows = 0; n_rows < table->set->most_rows && !table->has_ended &&
                           !sl_unordered_has_failed(table->set->run) && sl_csv_next(csv);
       n_rows++) {
    if (sl_csv_is_at_header(csv))
      begin_further_table(table);
    else if (table->is_skipped)
      continue;
    else if (g_ascii_isdigit(*sl_row_text(table, SL_FIELD_START)) || !is_unit_row(table))
      n_read += read_row(table) != FALSE;
    else
      read_units(table, TRUE);
  }
  SlImport *import = sl_unordered_import(table->set->run);
  if (table->n_ranked > 0 && table->n_unranked > 0)
    sl_problems_add_detailed(sl_import_problems(import), &row_without_rank, table->n_unranked,
                             _("%s, line %llu"), sl_lines_name(sl_csv_lines(csv)),
                             (unsigned long long)table->first_unranked_line);
  g_clear_pointer(&table->launchers, sl_launchers_free);
  sl_import_count_events(import, n_read);
  return sl_csv_finish(csv, error);
}

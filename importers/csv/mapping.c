#include "importers/csv/mapping.h"

#include "core/error.h"
#include "core/i18n.h"

enum { MOST_TITLES_SHOWN = 30, LONGEST_TITLE_SHOWN = 60 };

const SlChoice sl_time_unit_choices[] = {
    {"auto", N_("From the header")}, {"ns", N_("Nanoseconds")}, {"us", N_("Microseconds")},
    {"ms", N_("Milliseconds")},      {"s", N_("Seconds")},      {NULL},
};

static const SlChoice decimal_mark_choices[] = {
    {"auto", N_("From the numbers")}, {"point", N_("Point")}, {"comma", N_("Comma")}, {NULL}};

const SlOptionSpec sl_mapping_options[] = {
    {"column", N_("Column"),
     N_("Say what a table’s column means, as in start=T0; once for each of name, start, end, duration, "
        "event_type, process, thread, node, peer"),
     SL_OPTION_TEXT},
    {"time-unit", N_("Time unit"), N_("The unit of a table’s times, where its header names none"),
     SL_OPTION_CHOICE, sl_time_unit_choices},
    {"decimal-mark", N_("Decimal mark"), N_("What a table’s numbers such as 1,250 mean"), SL_OPTION_CHOICE,
     decimal_mark_choices},
    {NULL},
};

static char *list_titles(const GArray *columns) {
  GString *titles = g_string_new(NULL);
  for (guint i = 0; i < MIN(columns->len, MOST_TITLES_SHOWN); i++) {
    const char *title = g_array_index(columns, SlCsvColumn, i).title;
    g_autofree char *shown = g_utf8_make_valid(title, (gssize)strnlen(title, LONGEST_TITLE_SHOWN));
    g_string_append_printf(titles, "%s“%s”", i ? ", " : "", shown);
  }
  return g_string_free(titles, FALSE);
}

static guint find_titled(const GArray *columns, const char *title) {
  for (guint i = 0; i < columns->len; i++)
    if (strcmp(g_array_index(columns, SlCsvColumn, i).title, title) == 0)
      return i;
  guint64 number;
  if (*title == '#' && g_ascii_string_to_unsigned(title + 1, 10, 1, columns->len, &number, NULL))
    return (guint)number - 1;
  SlCsvColumn wanted;
  sl_csv_column_init(&wanted, title);
  guint found = *wanted.key ? sl_csv_columns_find(columns, wanted.key) : SL_NONE;
  sl_csv_column_clear(&wanted);
  return found;
}

void sl_mapping_assign(SlMapping *mapping, SlField field, guint column) {
  for (guint other = 0; other < SL_N_FIELDS; other++)
    if (mapping->columns[other] == column)
      mapping->columns[other] = SL_NONE;
  mapping->columns[field] = column;
}

/* `choice` is "FIELD=TITLE"; without a title the field has no column. */
static gboolean apply_choice(SlMapping *mapping, const SlCsv *csv, const char *choice, GError **error) {
  g_auto(GStrv) sides = g_strsplit(choice, "=", 2);
  guint field = 0;
  while (field < SL_N_FIELDS && g_strcmp0(sides[0], sl_fields[field].name) != 0)
    field++;
  if (field == SL_N_FIELDS || !sides[1])
    return sl_fail(error, SL_ERROR_USAGE,
                   _("--column takes a field and a column’s title, as in start=T0, not “%s”. The fields are "
                     "name, start, end, duration, event_type, process, thread, node, peer and others that "
                     "the manual lists."),
                   choice);
  guint column = *sides[1] ? find_titled(sl_csv_columns(csv), sides[1]) : SL_NONE;
  /* The files of one run need not share their columns, but a known tool's file needs no choices. */
  if (column == SL_NONE && *sides[1] && mapping->dialect->signature[0])
    return TRUE;
  if (column == SL_NONE && *sides[1]) {
    g_autofree char *titles = list_titles(sl_csv_columns(csv));
    return sl_fail(error, SL_ERROR_NEEDS_MAPPING, _("%s has no column “%s”. Its columns are %s."),
                   sl_lines_name(sl_csv_lines(csv)), sides[1], titles);
  }
  sl_mapping_assign(mapping, field, column);
  mapping->declined |= (guint)(column == SL_NONE) << field;
  return TRUE;
}

static gboolean has_lengths(const SlMapping *mapping) {
  return mapping->columns[SL_FIELD_END] != SL_NONE || mapping->columns[SL_FIELD_DURATION] != SL_NONE;
}

/* Vaguer titles serve only where nothing else tells when calls end. */
static void guess_event_type(SlMapping *mapping, const SlCsv *csv) {
  guint column = sl_csv_find(csv, "type|phase|kind|action|event");
  if (mapping->columns[SL_FIELD_EVENT_TYPE] == SL_NONE && !has_lengths(mapping) &&
      column != mapping->columns[SL_FIELD_NAME])
    mapping->columns[SL_FIELD_EVENT_TYPE] = column;
}

gboolean sl_mapping_init(SlMapping *mapping, const SlCsv *csv, const SlOptions *options, GError **error) {
  *mapping = (SlMapping){sl_dialect_of(sl_csv_columns(csv))};
  mapping->has_mpi_calls = (mapping->dialect->quirks & SL_QUIRK_MPI_CALLS) != 0;
  for (guint field = 0; field < SL_N_FIELDS; field++) {
    const char *own = mapping->dialect->keys[field];
    mapping->columns[field] = sl_csv_find(csv, own ? own : sl_fields[field].keys);
  }
  guess_event_type(mapping, csv);
  g_auto(GStrv) choices = sl_options_get_list(options, "column");
  for (char **choice = choices; *choice; choice++)
    if (!apply_choice(mapping, csv, *choice, error))
      return FALSE;
  /* A "node" may also be one of a graph or of the memory, which only the rows can tell. */
  guint node = mapping->columns[SL_FIELD_NODE];
  mapping->is_split_by_node = node != SL_NONE && mapping->columns[SL_FIELD_PROCESS] == SL_NONE &&
                              (mapping->columns[SL_FIELD_PID] != SL_NONE || node != sl_csv_find(csv, "node"));
  return TRUE;
}

gboolean sl_options_choose_mapping(const SlOptions *options) {
  const SlOptionSpec *spec = sl_mapping_options;
  while (spec->name && !sl_options_get(options, spec->name))
    spec++;
  return spec->name != NULL;
}

SlField sl_mapping_lack(const SlMapping *mapping) {
  if (mapping->columns[SL_FIELD_START] == SL_NONE)
    return SL_FIELD_START;
  if (!has_lengths(mapping) && mapping->columns[SL_FIELD_EVENT_TYPE] == SL_NONE)
    return SL_FIELD_END;
  return mapping->columns[SL_FIELD_NAME] == SL_NONE ? SL_FIELD_NAME : SL_N_FIELDS;
}

gboolean sl_mapping_check(const SlMapping *mapping, const SlCsv *csv, GError **error) {
  static const char *const lacks[SL_N_FIELDS] = {
      [SL_FIELD_NAME] =
          N_("no column is known to hold the names of the calls. Name it with --column name=TITLE."),
      [SL_FIELD_START] = N_("no column is known to hold the start times. Name it with --column start=TITLE."),
      [SL_FIELD_END] = N_("no column is known to tell when calls end. Name one with --column end=TITLE, "
                          "duration=TITLE or event_type=TITLE."),
  };
  SlField lack = sl_mapping_lack(mapping);
  if (lack == SL_N_FIELDS)
    return TRUE;
  g_autofree char *titles = list_titles(sl_csv_columns(csv));
  return sl_fail(error, SL_ERROR_NEEDS_MAPPING, _("%s: %s The columns are %s."),
                 sl_lines_name(sl_csv_lines(csv)), _(lacks[lack]), titles);
}

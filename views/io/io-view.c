/* Input and output by file. */
#include "analysis/io/files.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/order.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "views/charts/bars.h"
#include "views/charts/caption.h"
#include "views/charts/frame.h"
#include "views/charts/palette.h"
#include "views/view.h"

static const SlChoice groupings[] = {{"file", N_("By file")}, {"process", N_("By file and process")}, {NULL}};

static const SlOptionSpec options[] = {
    {"by", N_("Show"), N_("What a row stands for"), SL_OPTION_CHOICE, groupings},
    {NULL},
};

static gboolean is_per_process(const SlRequest *request) {
  return sl_options_get_choice(request->options, "by", groupings) == 1;
}

static int compare_slowest_first(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(sl_file_use_time(b), sl_file_use_time(a));
}

static SlFiles *measure(const SlRequest *request, GError **error) {
  const SlTrace *trace = request->trace;
  for (guint32 process = 0; process < trace->n_processes; process++)
    if (trace->processes[process].counts.io_operations > 0) {
      SlFiles *files = sl_files_new(trace, request->filter, is_per_process(request));
      g_array_sort(files->uses, compare_slowest_first);
      return files;
    }
  sl_fail(error, SL_ERROR_NOT_MEASURABLE,
          _("This trace holds no file operations. Score-P records them in a program built with --io=posix."));
  return NULL;
}

static void put_bytes(SlTable *table, const SlIoTotal *total) {
  if (total->operations > 0 && total->n_sized == 0)
    sl_table_put_empty(table);
  else
    sl_table_put_integer(table, (gint64)total->bytes);
}

static void add_row(SlTable *table, const SlFileUse *use, gboolean names_process) {
  const SlTrace *trace = sl_table_trace(table);
  sl_table_add_row(table, &use->longest);
  sl_table_put_text(table, sl_definitions_string(trace->definitions, use->file));
  sl_table_put_integer(table, names_process ? trace->processes[use->process].number : use->n_processes);
  sl_table_put_ticks(table, sl_file_use_time(use));
  for (SlIoKind kind = SL_IO_READ; kind <= SL_IO_WRITE; kind++) {
    sl_table_put_integer(table, (gint64)use->totals[kind].operations);
    put_bytes(table, &use->totals[kind]);
    sl_table_put_ticks(table, use->totals[kind].time);
  }
  sl_table_put_integer(table, (gint64)use->totals[SL_IO_FLUSH].operations);
}

static void note_count(SlTable *table, const char *what, guint64 count) {
  g_autofree char *number = sl_format_count((gint64)count);
  if (count > 0)
    sl_table_add_note(table, "%s: %s.", what, number);
}

static SlTable *tabulate(const SlRequest *request, GError **error) {
  g_autoptr(SlFiles) files = measure(request, error);
  if (!files)
    return NULL;
  const SlColumn columns[] = {
      {"file", N_("File"), SL_COLUMN_TEXT},
      is_per_process(request) ? (SlColumn){"process", N_("Process"), SL_COLUMN_ID}
                              : (SlColumn){"processes", N_("Processes"), SL_COLUMN_COUNT},
      {"seconds", N_("Time"), SL_COLUMN_SECONDS},
      {"reads", N_("Reads"), SL_COLUMN_COUNT},
      {"bytes_read", N_("Read"), SL_COLUMN_BYTES},
      {"read_s", N_("Reading"), SL_COLUMN_SECONDS},
      {"writes", N_("Writes"), SL_COLUMN_COUNT},
      {"bytes_written", N_("Written"), SL_COLUMN_BYTES},
      {"write_s", N_("Writing"), SL_COLUMN_SECONDS},
      {"flushes", N_("Flushes"), SL_COLUMN_COUNT},
  };
  SlTable *table = sl_table_new(request->trace, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < files->uses->len; i++)
    add_row(table, &g_array_index(files->uses, SlFileUse, i), is_per_process(request));
  note_count(table, _("Operations left out because they only serve another that is counted"),
             files->n_nested);
  note_count(table, _("Operations of unknown size, which add no bytes"), files->n_unsized);
  note_count(table, _("Operations that never completed, which add no time"), files->n_unfinished);
  sl_table_sort(table, "seconds", TRUE);
  return table;
}

static const char *const kind_titles[SL_N_IO_KINDS] = {N_("Reading"), N_("Writing"), N_("Flushing")};

static void add_bar(SlBars *bars, const SlRequest *request, const SlFileUse *use, SlLegend *legend) {
  const SlTrace *trace = request->trace;
  const char *path = sl_definitions_string(trace->definitions, use->file);
  g_autofree char *name = path ? g_path_get_basename(path) : g_strdup(_("(unknown file)"));
  g_autofree char *process =
      is_per_process(request) ? sl_process_label(&trace->processes[use->process]) : NULL;
  g_autofree char *label = g_strjoin(", ", name, process, NULL);
  sl_bars_add_row(bars, label, &use->longest, NULL);
  for (guint kind = 0; kind < SL_N_IO_KINDS; kind++)
    if (use->totals[kind].operations > 0) {
      sl_bars_add_part(bars, _(kind_titles[kind]), sl_trace_seconds(trace, use->totals[kind].time),
                       sl_palette_category(kind), FALSE);
      sl_legend_add(legend, _(kind_titles[kind]), sl_palette_category(kind), SL_SWATCH_BOX);
    }
  guint64 n_bytes = use->totals[SL_IO_READ].bytes + use->totals[SL_IO_WRITE].bytes;
  g_autofree char *time = sl_format_seconds(sl_trace_seconds(trace, sl_file_use_time(use)));
  g_autofree char *bytes = sl_format_bytes((double)n_bytes);
  g_autofree char *caption = g_strdup_printf(_("%s for %s"), time, bytes);
  if (n_bytes > 0)
    sl_bars_set_caption(bars, caption);
}

static gboolean draw(const SlRequest *request, SlScene *scene, GError **error) {
  g_autoptr(SlFiles) files = measure(request, error);
  if (!files)
    return FALSE;
  g_autoptr(SlLegend) legend = sl_legend_new();
  g_autoptr(SlBars) bars = sl_bars_new(_("Time, summed over threads"), SL_UNIT_SECONDS);
  for (guint i = 0; i < files->uses->len; i++)
    add_bar(bars, request, &g_array_index(files->uses, SlFileUse, i), legend);
  g_autofree char *caption = sl_caption_of(request->trace, request->filter);
  SlRect area = sl_frame_draw(scene, _("Input and output by file"), caption, legend);
  if (files->uses->len == 0)
    sl_frame_add_message(scene, area, _("No file is read or written here."));
  else
    sl_bars_draw(bars, scene, area);
  return TRUE;
}

const SlView sl_io_view = {
    .name = "io",
    .title = N_("I/O"),
    .summary = N_("Reading and writing, by file"),
    .options = options,
    .tabulate = tabulate,
    .draw = draw,
};

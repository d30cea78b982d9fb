/* `index` and `cache`. */
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "store/cache/cache.h"

static gboolean run_index(const SlInvocation *invocation, GError **error) {
  const char *output = sl_options_get(invocation->options, "output");
  g_auto(SlOpening) opening = {0};
  if (!sl_opening_read(&opening, invocation->options, error) ||
      (output && !sl_check_output(output, invocation->operands, error)))
    return FALSE;
  if (!sl_part_is_whole(&opening.open.part))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("An index holds the whole trace. Choose the part when you open it."));
  if (opening.open.skips_cache && !output)
    return sl_fail(error, SL_ERROR_USAGE,
                   _("With --no-cache, an index needs a file to go to: give -o FILE."));
  g_autoptr(SlTrace) trace =
      sl_index_trace(invocation->operands, opening.open.options, output, invocation->job, error);
  if (!trace)
    return FALSE;
  sl_cli_warn_of_problems(trace, trace->problems);
  g_autofree char *folder = sl_cache_folder(), *where = g_filename_display_name(output ? output : folder);
  g_autofree char *report = g_strdup_printf(_("The index of %s is in %s.\n"), trace->name, where);
  return sl_cli_print(report, error);
}

static const SlOptionSpec index_options[] = {
    {"output", N_("File"), N_("Write one portable file, which opens like a trace, and leave the cache alone"),
     SL_OPTION_FILE},
    {NULL},
};

const SlCommand sl_index_command = {
    .name = "index",
    .usage = N_("TRACE…"),
    .summary = N_("Build the cache of a trace ahead of time"),
    .least_operands = 1,
    .takes = SL_TAKES_IMPORT,
    .options = index_options,
    .run = run_index,
};

static gboolean run_cache(const SlInvocation *invocation, GError **error) {
  static const SlColumn columns[] = {
      {"folder", N_("Folder"), SL_COLUMN_TEXT},
      {"bytes", N_("Size"), SL_COLUMN_BYTES},
      {"limit_bytes", N_("Limit"), SL_COLUMN_BYTES},
  };
  if (invocation->operands[0])
    return sl_fail(error, SL_ERROR_USAGE, _("“cache” takes no operand. To empty the cache, give --clear."));
  if (sl_options_get(invocation->options, "clear") && !sl_cache_clear(error))
    return FALSE;
  g_autofree char *folder = sl_cache_folder(), *shown = g_filename_display_name(folder);
  g_autoptr(SlTable) table = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  sl_table_add_row(table, NULL);
  sl_table_put_text(table, shown);
  sl_table_put_integer(table, (gint64)sl_cache_size());
  sl_table_put_integer(table, (gint64)MIN(sl_cache_limit(), G_MAXINT64));
  return sl_cli_print_table(table, invocation->options, error);
}

static const SlOptionSpec cache_options[] = {
    {"clear", N_("Clear"), N_("Empty the cache first"), SL_OPTION_FLAG},
    {NULL},
};

const SlCommand sl_cache_command = {
    .name = "cache",
    .usage = "",
    .summary = N_("Where the cache is and how large, or clear it"),
    .takes = SL_TAKES_TABLE,
    .options = cache_options,
    .run = run_cache,
};

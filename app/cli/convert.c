/* `convert`: any trace as a Slackline CSV. */
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "core/output-file.h"
#include "importers/csv/writing/writer.h"

enum { FAST_COMPRESSION = 1, CHUNK_SIZE = 1 << 16 };

static gboolean print(const char *text, gpointer data, GError **error) {
  return sl_cli_print(text, error);
}

typedef struct {
  SlOutput *output;
  GConverter *gzip; /* May be NULL. */
} Destination;

static gboolean compress(const Destination *to, const char *text, GConverterFlags flags, GError **error) {
  char chunk[CHUNK_SIZE];
  gsize left = strlen(text), taken = 0, made = 0;
  for (GConverterResult result = G_CONVERTER_CONVERTED;
       flags == G_CONVERTER_INPUT_AT_END ? result != G_CONVERTER_FINISHED : left > 0;
       text += taken, left -= taken) {
    result = g_converter_convert(to->gzip, text, left, chunk, sizeof chunk, flags, &taken, &made, error);
    if (result == G_CONVERTER_ERROR || !sl_output_write(to->output, chunk, made, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_text(const char *text, gpointer data, GError **error) {
  const Destination *to = data;
  return to->gzip ? compress(to, text, G_CONVERTER_NO_FLAGS, error)
                  : sl_output_write(to->output, text, strlen(text), error);
}

static gboolean save(const SlTrace *trace, const char *path, SlProblems *left_out, SlJob *job,
                     GError **error) {
  g_autoptr(SlOutput) output = sl_output_open(path, SL_OUTPUT_IN_ORDER, error);
  g_autoptr(GZlibCompressor) gzip =
      g_str_has_suffix(path, ".gz") ? g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, FAST_COMPRESSION)
                                    : NULL;
  Destination to = {output, (GConverter *)gzip};
  return output && sl_write_slackline_csv(trace, write_text, &to, left_out, job, error) &&
         (!gzip || compress(&to, "", G_CONVERTER_INPUT_AT_END, error)) && sl_output_commit(output, error);
}

static gboolean run(const SlInvocation *invocation, GError **error) {
  const char *output = sl_options_get(invocation->options, "output");
  if (sl_options_get(invocation->options, "load-from") || sl_options_get(invocation->options, "load-to"))
    return sl_fail(error, SL_ERROR_USAGE,
                   _("“convert” writes the whole time of a run, so that each message keeps both its ends."));
  g_autoptr(SlTrace) trace = sl_cli_open(invocation, invocation->operands, error);
  g_autoptr(SlProblems) left_out = sl_problems_new();
  if (!trace || !(output ? save(trace, output, left_out, invocation->job, error)
                         : sl_write_slackline_csv(trace, print, NULL, left_out, invocation->job, error)))
    return FALSE;
  sl_cli_warn_of_problems(trace, trace->problems);
  sl_cli_warn_of_problems(trace, left_out);
  return TRUE;
}

static const SlOptionSpec options[] = {
    {"output", N_("File"), N_("Write to this file, not to standard output; .gz compresses it"),
     SL_OPTION_FILE},
    {NULL},
};

const SlCommand sl_convert_command = {
    .name = "convert",
    .usage = N_("TRACE…"),
    .summary = N_("Write a trace as a Slackline CSV"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE,
    .options = options,
    .run = run,
};

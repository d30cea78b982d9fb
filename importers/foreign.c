#include "importers/foreign.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/database/database.h"
#include "importers/text/folder.h"
#include "importers/text/input.h"

enum { PACKET_TAG = 0x0a, MOST_LENGTH_BITS = 35, FEW_PACKETS = 3 };

typedef struct {
  const char *suffixes; /* A regular expression. */
  gboolean (*begins)(const SlProbe *probe);
  const char *advice; /* Marked with N_(); takes the file's name, and that again for a shell. */
} Foreign;

static gboolean holds(const SlProbe *probe, const char *text) {
  return memmem(probe->head, probe->head_length, text, strlen(text)) != NULL;
}

static gboolean begins_nsight_report(const SlProbe *probe) {
  return g_str_has_prefix(probe->head, "NVIDIA Tegra Profiler Report");
}

/* Both kinds of protobuf are a series of field 1, each with its length. */
static guint count_packets(const SlProbe *probe) {
  const guchar *bytes = (const guchar *)probe->head;
  guint count = 0;
  for (guint64 at = 0; at < probe->head_length && bytes[at] == PACKET_TAG; count++) {
    guint64 length = 0;
    guint shift = 0;
    do
      length |= (guint64)(bytes[++at] & 0x7f) << shift;
    while (bytes[at] & 0x80 && (shift += 7) < MOST_LENGTH_BITS);
    at += 1 + length;
  }
  return probe->head_length > 0 && sl_is_text(probe->head, probe->head_length) ? 0 : count;
}

static gboolean begins_xplane(const SlProbe *probe) {
  return count_packets(probe) > 0 && (holds(probe, "/host:") || holds(probe, "/device:"));
}

static gboolean begins_perfetto(const SlProbe *probe) {
  return count_packets(probe) >= FEW_PACKETS;
}

static gboolean begins_hpcrun(const SlProbe *probe) {
  return g_str_has_prefix(probe->head, "HPCRUN-");
}

static const Foreign formats[] = {
    {"\\.hpcrun|\\.hpctrace", begins_hpcrun,
     N_("%s is a measurement of HPCToolkit. Run hpcstruct and hpcprof on the folder that holds %s, and open "
        "the "
        "database that hpcprof writes.")},
    {"\\.nsys-rep|\\.qdrep", begins_nsight_report,
     N_("%s is a report of Nsight Systems. Open its export: nsys export --type sqlite %s")},
    {"\\.xplane\\.pb", begins_xplane,
     N_("%s is a profile of JAX or TensorFlow. Open the .trace.json.gz file beside %s, or record with "
        "jax.profiler.trace(FOLDER, create_perfetto_trace=True) and open its perfetto_trace.json.gz.")},
    {"\\.pftrace|\\.perfetto[-_]trace|\\.perfetto", begins_perfetto,
     N_("%s is a Perfetto protobuf. Open its export: traceconv json %s trace.json")},
};

static char *find_file(const SlProbe *probe, const Foreign *format) {
  if (probe->is_folder) {
    g_auto(GStrv) files = sl_list_files((const char *[]){probe->path, NULL}, format->suffixes);
    return g_strdup(files[0]);
  }
  g_autofree char *pattern = g_strconcat("(", format->suffixes, ")(\\.gz)?$", NULL);
  return g_regex_match_simple(pattern, probe->path, G_REGEX_RAW, 0) || format->begins(probe)
             ? g_strdup(probe->path)
             : NULL;
}

static gboolean refuse_database(const SlProbe *probe, GError **error) {
  g_autofree char *name = g_filename_display_name(probe->path);
  g_autoptr(SlInput) input = sl_input_open(probe->path, NULL, NULL);
  if (input && sl_input_is_packed(input))
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is a compressed database. Unpack it with gunzip first."),
                   name);
  g_autoptr(SlDatabase) database = sl_database_open(probe->path, NULL, error);
  return database &&
         sl_fail(
             error, SL_ERROR_UNREADABLE,
             _("%s is a database, but neither an export of Nsight Systems nor a rocpd file of rocprofv3."),
             name);
}

gboolean sl_check_not_foreign(const SlProbe *probe, GError **error) {
  if (strcmp(probe->head, SL_SQLITE_MAGIC) == 0)
    return refuse_database(probe, error);
  for (const Foreign *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
    g_autofree char *path = find_file(probe, format);
    if (!path)
      continue;
    g_autofree char *name = g_filename_display_name(path), *quoted = g_shell_quote(name);
    return sl_fail(error, SL_ERROR_UNREADABLE, _(format->advice), name, quoted);
  }
  return TRUE;
}

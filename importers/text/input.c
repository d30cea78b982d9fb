#include "importers/text/input.h"

#include "core/error.h"
#include "core/i18n.h"

#include <glib/gstdio.h>

enum { RAW_SIZE = 64 << 10, FREE_CONTROLS = 4, BYTES_PER_CONTROL = 30 };

static const char gzip_magic[] = "\x1f\x8b", byte_order_mark[] = "\xef\xbb\xbf";

static const SlProblemKind file_cut_short = {
    "file_cut_short", N_("A file is truncated or damaged. What comes before the damage was read.")};

struct SlInput {
  char *name;
  SlProblems *problems;
  SlJob *job;
  GInputStream *stream;
  GConverter *inflater; /* NULL for a plain file. */
  gboolean is_inside_member, has_ended, is_cut_short;
  guint64 consumed, produced;
  gsize raw_at, raw_end;
  char raw[RAW_SIZE];
};

void sl_input_begin_stage(const char *const *paths, SlImport *import) {
  guint64 total = 0;
  GStatBuf status;
  for (; *paths; paths++)
    if (g_stat(*paths, &status) == 0)
      total += (guint64)status.st_size;
  sl_job_begin_stage(sl_import_job(import), total);
}

static gboolean refill(SlInput *input, GError **error) {
  input->raw_at = 0;
  if (!g_input_stream_read_all(input->stream, input->raw, RAW_SIZE, &input->raw_end,
                               sl_job_cancellable(input->job), error)) {
    g_prefix_error(error, "%s: ", input->name);
    return FALSE;
  }
  input->consumed += input->raw_end;
  sl_job_advance(input->job, input->raw_end);
  return TRUE;
}

static GInputStream *open_stream(const char *path, const char *name, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
    sl_fail(error, SL_ERROR_UNREADABLE, "%s: %s.", name, g_strerror(errno));
    return NULL;
  }
  if (!S_ISREG(status.st_mode)) {
    sl_fail(error, SL_ERROR_UNREADABLE, _("%s is not a regular file."), name);
    return NULL;
  }
  g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
  return (GInputStream *)g_file_read(file, NULL, error);
}

SlInput *sl_input_open(const char *path, SlImport *import, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GInputStream) stream = open_stream(path, name, error);
  return stream ? sl_input_new(stream, name, import, error) : NULL;
}

SlInput *sl_input_new(GInputStream *stream, const char *name, SlImport *import, GError **error) {
  g_autoptr(SlInput) input = g_new0(SlInput, 1);
  input->name = g_strdup(name);
  input->problems = import ? sl_import_problems(import) : NULL;
  input->job = import ? sl_import_job(import) : NULL;
  input->stream = g_object_ref(stream);
  if (!refill(input, error))
    return NULL;
  if (memcmp(input->raw, gzip_magic, strlen(gzip_magic)) == 0)
    input->inflater = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  return g_steal_pointer(&input);
}

void sl_input_free(SlInput *input) {
  g_clear_object(&input->stream);
  g_clear_object(&input->inflater);
  g_free(input->name);
  g_free(input);
}

void sl_input_set_problems(SlInput *input, SlProblems *problems) {
  input->problems = problems;
}

void sl_input_cut_short(SlInput *input, const char *cause) {
  if (input->problems && !input->is_cut_short)
    sl_problems_add_detailed(input->problems, &file_cut_short, 1, "%s: %s", input->name, cause);
  input->is_cut_short = input->has_ended = TRUE;
}

static gsize copy_some(SlInput *input, char *buffer, gsize size) {
  gsize count = MIN(size, input->raw_end - input->raw_at);
  memcpy(buffer, input->raw + input->raw_at, count);
  input->raw_at += count;
  input->has_ended = count == 0;
  return count;
}

/* GConverterInputStream would stop after the first member of files joined with `cat`. */
static gsize inflate_some(SlInput *input, char *buffer, gsize size) {
  gsize available = input->raw_end - input->raw_at, taken = 0, written = 0;
  if (available == 0 && !input->is_inside_member) {
    input->has_ended = TRUE;
    return 0;
  }
  GConverterResult result = g_converter_convert(input->inflater, input->raw + input->raw_at, available,
                                                buffer, size, G_CONVERTER_NO_FLAGS, &taken, &written, NULL);
  if (result == G_CONVERTER_ERROR) {
    sl_input_cut_short(input, available ? _("the gzip data is damaged") : _("the gzip data ends early"));
    return 0;
  }
  input->raw_at += taken;
  input->is_inside_member = result != G_CONVERTER_FINISHED;
  if (!input->is_inside_member)
    g_converter_reset(input->inflater);
  return written;
}

gssize sl_input_read(SlInput *input, char *buffer, gsize size, GError **error) {
  gsize filled = 0, mark = strlen(byte_order_mark);
  while (filled < size && !input->has_ended) {
    if (input->raw_at == input->raw_end && !refill(input, error))
      return -1;
    gsize count = (input->inflater ? inflate_some : copy_some)(input, buffer + filled, size - filled);
    gboolean is_first = input->produced == 0;
    input->produced += count;
    if (is_first && count >= mark && memcmp(buffer, byte_order_mark, mark) == 0)
      memmove(buffer, buffer + mark, count -= mark);
    filled += count;
  }
  if (input->produced > MAX(SL_FREE_EXPANSION, input->consumed * SL_MOST_EXPANSION)) {
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("%s expands to more than %d times its size, which is the limit. If it is a trace, unpack it "
              "first."),
            input->name, SL_MOST_EXPANSION);
    return -1;
  }
  return (gssize)filled;
}

gboolean sl_input_is_cut_short(const SlInput *input) {
  return input->is_cut_short;
}

gboolean sl_input_is_packed(const SlInput *input) {
  return input->inflater != NULL;
}

const char *sl_input_name(const SlInput *input) {
  return input->name;
}

/* A crash may leave zero bytes in a text, but not in its first line, and a name may hold a stray control. */
gboolean sl_is_text(const char *head, gsize length) {
  gsize n_controls = 0;
  for (gsize i = 0; i < length; i++)
    n_controls += head[i] && g_ascii_iscntrl(head[i]) && !g_ascii_isspace(head[i]);
  return (strlen(head) == length || strpbrk(head, "\r\n")) &&
         n_controls <= FREE_CONTROLS + length / BYTES_PER_CONTROL;
}

void sl_input_count_rounded(SlImport *import, const char *name, guint64 count) {
  static const SlProblemKind time_rounded = {
      "time_rounded", N_("A time has digits finer than a nanosecond, and was rounded to the nearest one.")};
  if (count > 0)
    sl_problems_add_detailed(sl_import_problems(import), &time_rounded, count, "%s", name);
}

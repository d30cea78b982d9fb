#include "importers/text/lines.h"

#include "core/error.h"
#include "core/i18n.h"

enum { CHUNK_SIZE = 128 << 10 };

static const SlProblemKind bad_row = {"bad_row", N_("A row could not be understood, and was left out.")};

struct SlLines {
  SlInput *input;
  SlImport *import;
  GString *buffer;
  gsize at, held_at;
  guint64 number, held_number;
  gboolean is_held, has_ended;
  char line_end;
  GError *error;
};

static gboolean read_more(SlLines *lines) {
  gsize done = lines->is_held ? lines->held_at : lines->at;
  g_string_erase(lines->buffer, 0, (gssize)done);
  lines->at -= done;
  lines->held_at = 0;
  gsize kept = lines->buffer->len;
  g_string_set_size(lines->buffer, kept + CHUNK_SIZE);
  gssize count = sl_input_read(lines->input, lines->buffer->str + kept, CHUNK_SIZE, &lines->error);
  g_string_truncate(lines->buffer, kept + (gsize)MAX(count, 0));
  lines->has_ended = count < CHUNK_SIZE;
  return count >= 0;
}

SlLines *sl_lines_open(const char *path, SlImport *import, GError **error) {
  SlInput *input = sl_input_open(path, import, error);
  return input ? sl_lines_new(input, import, error) : NULL;
}

SlLines *sl_lines_new(SlInput *input, SlImport *import, GError **error) {
  g_autoptr(SlLines) lines = g_new0(SlLines, 1);
  lines->import = import;
  lines->buffer = g_string_new(NULL);
  lines->input = input;
  read_more(lines);
  const char *head = lines->buffer->str;
  lines->line_end = !strchr(head, '\n') && strchr(head, '\r') ? '\r' : '\n';
  return sl_lines_finish(lines, error) ? g_steal_pointer(&lines) : NULL;
}

void sl_lines_free(SlLines *lines) {
  g_clear_pointer(&lines->input, sl_input_free);
  g_string_free(lines->buffer, TRUE);
  g_clear_error(&lines->error);
  g_free(lines);
}

/* Reads on until the next line is whole, or too long, and returns its length. */
static gsize measure_line(SlLines *lines) {
  for (gsize searched = 0;;) {
    const char *start = lines->buffer->str + lines->at;
    gsize available = lines->buffer->len - lines->at;
    const char *end = memchr(start + searched, lines->line_end, available - searched);
    if (end)
      return (gsize)(end - start);
    searched = available;
    if (lines->has_ended || searched > SL_LONGEST_LINE || !read_more(lines))
      return searched;
  }
}

gboolean sl_lines_next(SlLines *lines, SlTextLine *line) {
  if (lines->error)
    return FALSE;
  gsize length = measure_line(lines);
  gboolean is_open = lines->at + length == lines->buffer->len;
  /* The last line before damage may have lost digits. */
  if (lines->error || (is_open && (length == 0 || sl_input_is_cut_short(lines->input))))
    return FALSE;
  lines->number++;
  if (length > SL_LONGEST_LINE) {
    sl_lines_fail(lines, SL_ERROR_UNREADABLE, _("the line is longer than the limit of %d MiB."),
                  SL_LONGEST_LINE >> 20);
    return FALSE;
  }
  *line = (SlTextLine){lines->buffer->str + lines->at, length};
  lines->at += length + !is_open;
  while (line->length > 0 && line->text[line->length - 1] == '\r')
    line->length--;
  return TRUE;
}

gboolean sl_lines_finish(SlLines *lines, GError **error) {
  if (lines->error)
    g_propagate_error(error, g_error_copy(lines->error));
  return !lines->error;
}

guint64 sl_lines_number(const SlLines *lines) {
  return lines->number;
}

const char *sl_lines_name(const SlLines *lines) {
  return sl_input_name(lines->input);
}

void sl_lines_hold(SlLines *lines) {
  lines->is_held = TRUE;
  lines->held_at = lines->at;
  lines->held_number = lines->number;
}

void sl_lines_release(SlLines *lines, gboolean rewinds) {
  lines->is_held = FALSE;
  if (rewinds) {
    lines->at = lines->held_at;
    lines->number = lines->held_number;
  }
}

void sl_lines_reject(SlLines *lines, guint64 number, const char *cause) {
  if (lines->import && !lines->error)
    sl_problems_add_detailed(sl_import_problems(lines->import), &bad_row, 1, _("%s, line %llu: %s"),
                             sl_lines_name(lines), (unsigned long long)number, cause);
}

void sl_lines_fail(SlLines *lines, int code, const char *format, ...) {
  if (lines->error)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  sl_fail(&lines->error, code, _("%s, line %llu: %s"), sl_lines_name(lines),
          (unsigned long long)lines->number, cause);
}

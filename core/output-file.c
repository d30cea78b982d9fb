#include "core/output-file.h"

#include "core/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/vfs.h>
#include <sys/xattr.h>

enum { MOST_LINKS = 40, LONGEST_DRAFT_STEM = 200, COPY_SIZE = 1 << 16 };

struct SlOutput {
  char *shown_name;
  gboolean is_disposable;
  char *target, *draft_path;
  int draft;  /* -1 where the bytes go straight to `stream`. */
  int stream; /* -1 where the draft becomes `target`. */
};

/* /dev/stdout leads to such a link. It stands for a file that is open already, which must stay that file. */
static gboolean holds_descriptors(const char *folder) {
  struct statfs status;
  return statfs(folder, &status) == 0 && status.f_type == PROC_SUPER_MAGIC;
}

char *sl_output_target(const char *path) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return NULL;
  /* realpath() would fail at a link to a file that is not there yet. */
  g_autofree char *target = g_strdup(path);
  for (guint i = 0; i < MOST_LINKS; i++) {
    g_autofree char *link = g_file_read_link(target, NULL), *folder = g_path_get_dirname(target);
    if (!link)
      return g_steal_pointer(&target);
    if (holds_descriptors(folder))
      return NULL;
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return NULL;
}

gboolean sl_output_fail(const SlOutput *output, const char *cause, GError **error) {
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("“%s” cannot be written: %s."), output->shown_name,
              cause);
  return FALSE;
}

static gboolean open_draft(SlOutput *output, const char *folder, const char *name, int mode) {
  g_autofree char *path =
      g_strdup_printf("%s/%.*s.XXXXXX" SL_UNFINISHED_SUFFIX, folder, LONGEST_DRAFT_STEM, name);
  output->draft = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, mode);
  if (output->draft < 0)
    return FALSE;
  output->draft_path = g_steal_pointer(&path);
  flock(output->draft, LOCK_EX | LOCK_NB);
  return TRUE;
}

/* What cannot be handed on makes the new file more private, never less. */
static void inherit_permissions(int draft, const char *old, const struct stat *status) {
  static const char access_list[] = "system.posix_acl_access";
  g_autofree char *list = g_malloc(XATTR_SIZE_MAX);
  ssize_t size = getxattr(old, access_list, list, XATTR_SIZE_MAX);
  fremovexattr(draft, access_list);
  gboolean has_group =
      (fchown(draft, status->st_uid, status->st_gid) == 0 || fchown(draft, (uid_t)-1, status->st_gid) == 0) &&
      (size < 0 || fsetxattr(draft, access_list, list, (gsize)size, 0) == 0);
  fchmod(draft, status->st_mode & (S_IRWXU | (has_group ? S_IRWXG : 0) | S_IRWXO));
}

static gboolean open_beside_target(SlOutput *output) {
  struct stat status;
  gboolean replaces = stat(output->target, &status) == 0;
  if (replaces ? access(output->target, W_OK) != 0 : errno != ENOENT)
    return FALSE;
  g_autofree char *folder = g_path_get_dirname(output->target), *name = g_path_get_basename(output->target);
  if (!open_draft(output, folder, name, replaces ? 0600 : 0666))
    return FALSE;
  if (replaces)
    inherit_permissions(output->draft, output->target, &status);
  return TRUE;
}

static gboolean open_stream(SlOutput *output, const char *path, SlOutputKind kind) {
  output->stream = open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
  return output->stream >= 0 &&
         (kind == SL_OUTPUT_IN_ORDER || open_draft(output, g_get_tmp_dir(), "slackline", 0600));
}

SlOutput *sl_output_open(const char *path, SlOutputKind kind, GError **error) {
  g_autoptr(SlOutput) output = g_new(SlOutput, 1);
  *output =
      (SlOutput){g_filename_display_name(path), .target = sl_output_target(path), .draft = -1, .stream = -1};
  if (output->target ? open_beside_target(output) : open_stream(output, path, kind))
    return g_steal_pointer(&output);
  sl_output_fail(output, g_strerror(errno), error);
  return NULL;
}

void sl_output_free(SlOutput *output) {
  if (output->draft_path)
    g_unlink(output->draft_path);
  if (output->draft >= 0)
    close(output->draft);
  if (output->stream >= 0)
    close(output->stream);
  g_free(output->draft_path);
  g_free(output->target);
  g_free(output->shown_name);
  g_free(output);
}

int sl_output_descriptor(const SlOutput *output) {
  return output->draft >= 0 ? output->draft : output->stream;
}

const char *sl_output_draft_path(const SlOutput *output) {
  return output->draft_path;
}

static gboolean write_all(int descriptor, const char *data, gsize size) {
  for (ssize_t written; size > 0; data += written, size -= (gsize)written) {
    written = write(descriptor, data, size);
    if (written < 0)
      return FALSE;
  }
  return TRUE;
}

gboolean sl_output_write(SlOutput *output, gconstpointer data, gsize size, GError **error) {
  return write_all(sl_output_descriptor(output), data, size) ||
         sl_output_fail(output, g_strerror(errno), error);
}

static gboolean send_draft(const SlOutput *output) {
  g_autofree char *buffer = g_malloc(COPY_SIZE);
  ssize_t size = 0;
  for (off_t at = 0; (size = pread(output->draft, buffer, COPY_SIZE, at)) > 0; at += size)
    if (!write_all(output->stream, buffer, (gsize)size))
      return FALSE;
  return size == 0;
}

void sl_output_make_disposable(SlOutput *output) {
  output->is_disposable = TRUE;
}

static gboolean rename_draft(SlOutput *output) {
  /* Renaming over a file would make ext4 flush the new one, which takes longer than an import. */
  if (output->is_disposable)
    g_unlink(output->target);
  else if (g_fsync(output->draft) != 0)
    return FALSE;
  if (g_rename(output->draft_path, output->target) != 0)
    return FALSE;
  g_clear_pointer(&output->draft_path, g_free);
  return TRUE;
}

gboolean sl_output_commit(SlOutput *output, GError **error) {
  return output->draft < 0 || (output->target ? rename_draft(output) : send_draft(output)) ||
         sl_output_fail(output, g_strerror(errno), error);
}

gboolean sl_save_file(const char *path, gconstpointer data, gsize size, GError **error) {
  g_autoptr(SlOutput) output = sl_output_open(path, SL_OUTPUT_IN_ORDER, error);
  return output && sl_output_write(output, data, size, error) && sl_output_commit(output, error);
}

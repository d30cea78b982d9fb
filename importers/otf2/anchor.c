#include "importers/otf2/anchor.h"

#include "core/error.h"
#include "core/i18n.h"
#include "core/listing.h"

static const char anchor_suffix[] = ".otf2";

static gboolean is_or_holds(const char *path, const char *suffix) {
  g_autoptr(GPtrArray) found = sl_files_ending_in(path, suffix);
  return found->len > 0 || g_str_has_suffix(path, suffix);
}

/* The stem where `path` is the archive's file of definitions or its folder of events; otherwise NULL. */
static char *stem_of_companion(const char *path) {
  g_autofree char *stem = g_canonicalize_filename(path, NULL);
  if (g_str_has_suffix(stem, ".def"))
    *strrchr(stem, '.') = '\0';
  else if (!g_file_test(stem, G_FILE_TEST_IS_DIR) || !is_or_holds(stem, ".evt"))
    return NULL;
  g_autofree char *anchor = g_strconcat(stem, anchor_suffix, NULL);
  return g_file_test(anchor, G_FILE_TEST_EXISTS) ? g_steal_pointer(&stem) : NULL;
}

/* Tracers write the anchor last, so a killed run leaves only the folder of events. */
static gboolean has_events(const char *path) {
  g_autofree char *scorep = g_build_filename(path, "traces", NULL),
                  *eztrace = g_build_filename(path, "eztrace_log", NULL);
  return is_or_holds(path, ".evt") || is_or_holds(scorep, ".evt") || is_or_holds(eztrace, ".evt");
}

gboolean sl_otf2_recognises(const SlProbe *probe) {
  g_autofree char *stem = stem_of_companion(probe->path);
  gboolean has_magic = probe->head_length > 6 && memcmp(probe->head + 2, "OTF2", 5) == 0;
  return stem || has_magic || is_or_holds(probe->path, anchor_suffix) || is_or_holds(probe->path, ".otf") ||
         is_or_holds(probe->path, ".cubex") || has_events(probe->path);
}

static void refuse(const char *path, guint n_anchors, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  const char *cause = _("libotf2 needs the archive's anchor file, with a name that ends in .otf2.");
  if (n_anchors > 1)
    cause = _("the folder holds several OTF2 archives. Open one by its .otf2 file.");
  else if (is_or_holds(path, ".otf"))
    cause = _("this is an archive in the older format OTF1. Record the run again as OTF2.");
  else if (is_or_holds(path, ".cubex"))
    cause = _("this is a Score-P profile, which has no events. Run again with SCOREP_ENABLE_TRACING=true.");
  else if (has_events(path))
    cause = _("there are OTF2 event files here, but no anchor file (.otf2). A run that is killed writes "
              "neither that nor the definitions.");
  sl_fail(error, SL_ERROR_UNREADABLE, "%s: %s", name, cause);
}

char *sl_otf2_find_stem(const char *path, GError **error) {
  g_autoptr(GPtrArray) anchors = sl_files_ending_in(path, anchor_suffix);
  if (g_str_has_suffix(path, anchor_suffix) && !g_file_test(path, G_FILE_TEST_IS_DIR))
    g_ptr_array_add(anchors, g_strdup(path));
  if (anchors->len == 1)
    return g_strndup(anchors->pdata[0], strlen(anchors->pdata[0]) - strlen(anchor_suffix));
  char *stem = stem_of_companion(path);
  if (!stem)
    refuse(path, anchors->len, error);
  return stem;
}

/* Failures reach the user as errors and problems, in our words. */
static OTF2_ErrorCode keep_quiet(void *data, const char *file, uint64_t line, const char *function,
                                 OTF2_ErrorCode code, const char *format, va_list arguments) {
  return code;
}

static gpointer silence_library(gpointer unused) {
  OTF2_Error_RegisterCallback(keep_quiet, NULL);
  return NULL;
}

gboolean sl_otf2_anchor_is_plausible(const char *stem) {
  enum { VERSION = 7, FIRST_TEXT = 46, N_TEXTS = 3 };
  g_autofree char *path = g_strconcat(stem, anchor_suffix, NULL), *bytes = NULL;
  gsize size, offset = FIRST_TEXT;
  if (!g_file_get_contents(path, &bytes, &size, NULL) || size <= FIRST_TEXT)
    return FALSE;
  for (int i = 0; i < N_TEXTS && offset < size; i++)
    offset += strlen(bytes + offset) + 1;
  guint32 n_properties = G_MAXUINT32;
  if (offset + sizeof n_properties <= size)
    memcpy(&n_properties, bytes + offset, sizeof n_properties);
  return bytes[VERSION] < 2 || MIN(n_properties, GUINT32_SWAP_LE_BE(n_properties)) < size;
}

OTF2_Reader *sl_otf2_open_reader(const char *stem) {
  static GOnce once = G_ONCE_INIT;
  g_once(&once, silence_library, NULL);
  g_autofree char *anchor = g_strconcat(stem, anchor_suffix, NULL);
  g_autoptr(OTF2_Reader) reader = OTF2_Reader_Open(anchor);
  return reader && OTF2_Reader_SetSerialCollectiveCallbacks(reader) == OTF2_SUCCESS ? g_steal_pointer(&reader)
                                                                                    : NULL;
}

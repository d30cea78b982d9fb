/* How options say which trace to show: how its files are read, and how it is changed once read. The command
 * line, the window and project files all use these. The functions block. */
#pragma once

#include "importers/open.h"

/* Beside those of the importers. */
extern const SlOptionSpec sl_import_options[];
/* Each makes a derived trace. The window builds its controls from this list. */
extern const SlOptionSpec sl_derive_options[];

/* Whether several values add up, one a line, where otherwise the last holds. */
static inline gboolean sl_option_repeats(const SlOptionSpec *spec) {
  return spec->kind == SL_OPTION_TEXT || (spec->kind == SL_OPTION_FILE && !g_str_equal(spec->name, "output"));
}

/* Owns what its `open` refers to. */
typedef struct {
  SlOpenSettings open;
  SlOptions *importer_options;
} SlOpening;

gboolean sl_opening_read(SlOpening *opening, const SlOptions *options, GError **error);
void sl_opening_clear(SlOpening *opening);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlOpening, sl_opening_clear)

/* Applies sl_derive_options. A new reference to `trace` itself where they change nothing. */
SlTrace *sl_derive_trace(const SlTrace *trace, const SlOptions *options, SlJob *job, GError **error);

/* Fails with SL_ERROR_USAGE where writing to `output` would change the trace at the NULL-terminated `paths`.
 */
gboolean sl_check_output(const char *output, const char *const *paths, GError **error);

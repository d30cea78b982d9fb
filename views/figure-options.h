/* A figure's looks as options: "size", "font", "font-size", "dpi", "title", "theme" and "region-colour". */
#pragma once

#include "core/options.h"
#include "views/scene/scene.h"

extern const SlOptionSpec sl_figure_options[];

/* For lists of SlOptionSpec. */
#define SL_FONT_OPTION \
  { "font", N_("Font"), N_("The name of an installed font, or Sans, Serif or Monospace"), SL_OPTION_TEXT }

/* "size" is "WIDTHxHEIGHT" with mm, cm, in or px, or one of "column", "two-columns" and "slide", which bring
 * a font size of their own. `settings` borrows strings from `options`. Fails with SL_ERROR_USAGE. */
gboolean sl_scene_settings_from_options(SlSceneSettings *settings, const SlOptions *options, GError **error);

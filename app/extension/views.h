/* The views of the open trace. `words` are a view's name, its options and, for one that compares, other runs.
 */
#pragma once

#include "app/extension/session.h"
#include "views/view.h"

/* The view that `index` counts to, or NULL. The diagnosis is the first. */
const SlView *sl_offered_view(guint index);

SlTable *sl_session_tabulate(SlSession *session, const char *const *words, GError **error);
/* `format` is svg, pdf or png. */
GBytes *sl_session_draw(SlSession *session, const char *format, const char *const *words, GError **error);

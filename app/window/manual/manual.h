/* The manual: the README, and every page that its links lead to. */
#pragma once

#include "app/window/manual/markdown.h"

#define SL_MANUAL_NO_BLOCK G_MAXUINT

/* SlManualPage, in the order of the links. Fails if one cannot be read. For workers. */
GPtrArray *sl_manual_read(const char *folder, GError **error);
/* The page to which `link` leads, such as "docs/window.md#keys", and the block there. FALSE if either is
 * missing. */
gboolean sl_manual_follow(const GPtrArray *pages, const char *link, guint *page, guint *block);
const char *sl_manual_page_title(const SlManualPage *page);
/* The first block from `first` on that has `text`, in any case, or SL_MANUAL_NO_BLOCK. */
guint sl_manual_page_search(const SlManualPage *page, const char *text, guint first);

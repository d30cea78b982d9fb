/* Which views are on which page of the window. */
#pragma once

#include "app/window/document/document.h"
#include "views/widgets/pane/pane-spec.h"

typedef struct {
  const char *name;                               /* Stable, for project files. */
  const char *title;                              /* Marked with N_(). */
  const SlPaneSpec *panes;                        /* Ends with a NULL view. The first is shown first. */
  GtkWidget *(*new_widget)(SlDocument *document); /* For a page of its own kind, whose `panes` are empty. */
} SlPage;

/* Ends with a NULL name. */
extern const SlPage sl_pages[];

/* NULL where the view is on no page. `page` may be NULL. */
const SlPaneSpec *sl_pages_find(const char *view, const SlPage **page);

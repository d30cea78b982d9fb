/* A page of the manual, as blocks of Pango markup. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
  SL_MANUAL_PARAGRAPH,
  SL_MANUAL_HEADING,
  SL_MANUAL_CODE,
  SL_MANUAL_ROW,
  SL_MANUAL_IMAGE
} SlManualKind;

typedef struct {
  SlManualKind kind;
  guint level;  /* Of a heading; 1 for the head of a table; the depth of a paragraph in lists. */
  char *bullet; /* Of the first paragraph of a list's item. */
  GPtrArray
      *cells;    /* Markup: one, unless it is a row. A link is a path from the manual's folder, or a URI. */
  GString *text; /* Without markup, and with a tab after each cell. */
  GdkTexture *image;
} SlManualBlock;

typedef struct {
  char *path; /* From the manual's folder. */
  GPtrArray *blocks;
  GPtrArray *links; /* The paths of the pages that it links to. */
} SlManualPage;

SlManualPage *sl_manual_page_read(const char *folder, const char *path, GError **error);
void sl_manual_page_free(SlManualPage *page);

/* A report as a list of blocks, which are written as one HTML page or as a PDF. */
#pragma once

#include "table/grid.h"
#include "views/scene/scene.h"

typedef enum {
  SL_REPORT_TITLE,
  SL_REPORT_HEADING,
  SL_REPORT_SUBHEADING,
  SL_REPORT_PARAGRAPH,
  SL_REPORT_ITEM, /* Of a list. */
  SL_REPORT_SMALL_PRINT,
  SL_REPORT_FIGURE,
  SL_REPORT_TABLE,
} SlReportBlockKind;

typedef struct {
  SlReportBlockKind kind;
  char *lead; /* Bold words before the text, or NULL. */
  char *text; /* Plain. That of a figure or a table says what it shows. */
  SlScene *scene;
  SlValueGrid *grid;
} SlReportBlock;

/* In logical pixels: the width of the text, and so of a figure that is not to be scaled. */
enum { SL_REPORT_WIDTH = 860 };

/* An array of SlReportBlock. Its first must be the title. */
GArray *sl_report_new(void);
void sl_report_add(GArray *report, SlReportBlockKind kind, const char *lead, const char *text);
void sl_report_add_figure(GArray *report, const SlScene *scene, const char *description);
/* Shows those `columns`, by their names. Only the first may hold names itself. */
void sl_report_add_table(GArray *report, const SlTable *table, const char *const *columns, guint most_rows,
                         const char *description);

/* Fails with SL_ERROR_USAGE unless it ends in .html or .pdf. */
gboolean sl_report_check_name(const char *path, GError **error);
/* Writes it whole or not at all. `font` names a family, and may be NULL. */
gboolean sl_report_save(const GArray *report, const char *font, const char *path, GError **error);

GBytes *sl_report_to_html(const GArray *report, const char *font);
GBytes *sl_report_to_pdf(const GArray *report, const char *font, GError **error);

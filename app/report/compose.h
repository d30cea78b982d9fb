/* The report of a run: its summary, its findings with their figures, and what the user has added. */
#pragma once

#include "analysis/findings/diagnosis.h"
#include "app/project/project.h"

typedef struct {
  SlDiagnosis *diagnosis; /* Of the whole run, and not shared: it gets its gains here. */
  const GPtrArray *runs;  /* See sl_recipe_draw(). */
  SlProject *project;     /* Its marks, saved figures, colours and font. */
  SlJob *job;
} SlReportSource;

/* Writes a .html or .pdf file. For workers. */
gboolean sl_report_write(const SlReportSource *source, const char *path, GError **error);

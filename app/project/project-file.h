/* A project as an SQLite file; docs/project-file.md describes its tables. Both calls block. An error names
 * the file and the cause. A file from a newer version, or one that is no project, is never changed. */
#pragma once

#include "app/project/project.h"

#define SL_PROJECT_SUFFIX ".slackline"

/* The project has at least one run. Traces that have moved together with the file are found again. */
SlProject *sl_project_load(const char *path, GError **error);
/* One transaction: if it is interrupted, the file keeps what was saved before. `earlier` is the project as
 * the caller last loaded or saved it: what others have changed in the file since is kept. NULL replaces
 * everything. */
gboolean sl_project_save(const SlProject *project, const SlProject *earlier, const char *path,
                         GError **error);

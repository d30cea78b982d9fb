/* Joins the changes of two writers of one project. */
#pragma once

#include "app/project/project.h"

/* `theirs`, with the changes that led from `earlier` to `ours`. Where both have changed the same thing, ours
 * counts. */
SlProject *sl_project_merge(const SlProject *earlier, const SlProject *ours, const SlProject *theirs);
SlProject *sl_project_copy(const SlProject *project);

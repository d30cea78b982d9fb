/* Reads and writes project files in the background, one at a time and in the order asked, so that a project
 * is never read before an earlier save is done. The application stays alive until the queue is empty. */
#pragma once

#include "app/project/project.h"

#include <gio/gio.h>

/* Runs in the main loop. A load hands over its project; a save passes NULL. */
typedef void (*SlProjectDone)(GObject *owner, SlProject *project, const GError *error);

/* What a window last read from a file or wrote to it, from which a save tells the window's own changes. It
 * starts as zeros, lies in the `owner`, and is the queue's alone until that is finalised. */
typedef struct {
  char *path;
  SlProject *project;
} SlProjectBaseline;

void sl_project_baseline_clear(SlProjectBaseline *baseline);

/* Both keep `owner` alive. With `may_be_new`, a missing file gives an empty project. */
void sl_project_queue_load(const char *path, gboolean may_be_new, SlProjectBaseline *baseline, GObject *owner,
                           SlProjectDone done);
/* Takes `project`. Unless it `replaces` all, what others have changed in the file is kept. Makes the file's
 * folder where it is missing. */
void sl_project_queue_save(SlProject *project, const char *path, gboolean replaces,
                           SlProjectBaseline *baseline, GObject *owner, SlProjectDone done);
gboolean sl_project_queue_is_empty(void);

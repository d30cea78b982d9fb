/* Writes a file of the user's choice in a job, and tells them how that went. */
#pragma once

#include "app/window/document/document.h"

/* Runs in a worker. */
typedef gboolean (*SlFileWriter)(gpointer input, const char *path, SlJob *job, GError **error);

/* Takes `input`. `title` is the job's. */
void sl_save_in_job(SlDocument *document, const char *title, const char *path, SlFileWriter write,
                    gpointer input, GDestroyNotify free_input);

/* The import dialog's work on files. Each `owner` has one job at a time, which ends with it. */
#pragma once

#include "core/job.h"
#include "core/options.h"

/* `done` gets an SlTablePreview, and `owner`. */
void sl_table_job_preview(gpointer owner, const char *const *paths, const SlOptions *options, SlJobDone done);
/* `done` gets the remembered SlOptions, or an error where there are none. */
void sl_table_job_recall(gpointer owner, const char *const *paths, SlJobDone done);
/* `done` gets an empty string to free, or an error. */
void sl_table_job_remember(gpointer owner, const char *const *titles, const SlOptions *options,
                           SlJobDone done);
void sl_table_job_abandon(gpointer owner);

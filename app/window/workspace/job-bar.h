/* The progress of the running jobs, with Cancel. A job that ends quickly never shows. */
#pragma once

#include "views/widgets/selection/job-list.h"

#include <adwaita.h>

#define SL_TYPE_JOB_BAR (sl_job_bar_get_type())
G_DECLARE_FINAL_TYPE(SlJobBar, sl_job_bar, SL, JOB_BAR, AdwBin)

GtkWidget *sl_job_bar_new(SlJobList *jobs);

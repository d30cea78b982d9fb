/* Watches the command's job from a thread of its own: shows its progress where standard error is a terminal,
 * and cancels it on Ctrl-C, so that no half-written file stays behind. A second Ctrl-C ends it at once. */
#pragma once

#include "core/job.h"

void sl_progress_start(SlJob *job);
/* Returns the signal that cancelled the job, or 0. */
int sl_progress_stop(void);

/* Between these two, the terminal is free for other text. */
void sl_progress_suspend(void);
void sl_progress_resume(void);

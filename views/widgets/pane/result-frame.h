/* Holds a result that a job makes: dims it while it is out of date, and covers it with the reason where
 * there is none. The content keeps its size throughout.
 *
 * Signals:
 *   "retry" ()   the user asks for a cancelled result after all */
#pragma once

#include <adwaita.h>

#define SL_TYPE_RESULT_FRAME (sl_result_frame_get_type())
G_DECLARE_FINAL_TYPE(SlResultFrame, sl_result_frame, SL, RESULT_FRAME, AdwBin)

SlResultFrame *sl_result_frame_new(GtkWidget *content);
void sl_result_frame_show_busy(SlResultFrame *self);
/* Shows the content where `error` is NULL. */
void sl_result_frame_show_outcome(SlResultFrame *self, const GError *error);
/* Does nothing unless it is busy. */
void sl_result_frame_show_cancelled(SlResultFrame *self);

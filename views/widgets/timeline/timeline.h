/* The timeline with its controls, and the overview strip. Both follow the selection, and the timeline keeps
 * its state there, as the options of the view "timeline". */
#pragma once

#include "views/widgets/selection/selection.h"

#include <gtk/gtk.h>

#define SL_TYPE_TIMELINE (sl_timeline_get_type())
G_DECLARE_FINAL_TYPE(SlTimeline, sl_timeline, SL, TIMELINE, GtkBox)

GtkWidget *sl_timeline_new(SlSelection *selection);
void sl_timeline_start_search(GtkWidget *timeline);
/* TRUE once what it shows is complete and up to date. */
gboolean sl_timeline_is_settled(GtkWidget *timeline);

GtkWidget *sl_overview_new(SlSelection *selection);
/* Shows only the rows that take part in what is picked, such as the evidence of a finding. */
void sl_timeline_show_involved(GtkWidget *timeline);

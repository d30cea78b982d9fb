/* The parts that make up a picture, each in a file of its own. */
#pragma once

#include "views/charts/axis.h"
#include "views/timeline/label-widths.h"

void sl_timeline_add_note(SlTimelinePicture *picture, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* How many of its `count` tracks a line passes over for each one that it reads. */
guint32 sl_timeline_track_stride(const SlTimelinePicture *picture, guint32 count);

void sl_timeline_draw_labels(SlTimelinePicture *picture, SlLabelWidths widths);

/* marked-rows.c */
void sl_timeline_find_outliers(SlTimelinePicture *picture, SlRange range);
void sl_timeline_note_outliers(SlTimelinePicture *picture);
void sl_timeline_name_outliers(const SlTimelinePicture *picture, SlRect names);
char *sl_outlier_describe(const SlTrace *trace, const SlOutlier *outlier);
void sl_timeline_draw_highlights(const SlTimelinePicture *picture);

void sl_timeline_draw_calls(SlTimelinePicture *picture, SlJob *job);
void sl_timeline_draw_messages(SlTimelinePicture *picture, SlJob *job);
void sl_timeline_draw_picked_messages(SlTimelinePicture *picture);
void sl_timeline_mark_picked_row(const SlTimelinePicture *picture);
void sl_timeline_draw_focus(const SlTimelinePicture *picture);

void sl_timeline_draw_counter_tracks(SlTimelinePicture *picture);
/* The colour bar goes into `margin`, which is as wide as this says. */
double sl_timeline_colour_bar_width(const SlScene *scene);
void sl_timeline_draw_heat_map(SlTimelinePicture *picture, SlRect margin, SlJob *job);
/* Adds the tracks' series of the counter that colours the rows. */
void sl_timeline_sum_counter(const SlTimelineModel *model, const SlLine *line, guint32 stride, SlGrid grid,
                             SlCounterColumn *columns);

/* An SlHitProbe for the rows, whose data is the picture. */
gboolean sl_timeline_probe(gconstpointer data, SlPoint at, SlHit *hit);

/* In seconds since the first event, or in ticks where the clock has no unit. */
SlAxis sl_time_axis(const SlTrace *trace, SlRange range);
char *sl_format_duration(const SlTrace *trace, SlTicks duration);
/* With the digits that tell it from a time `resolution` away. */
char *sl_format_time(const SlTrace *trace, SlTicks time, SlTicks resolution);

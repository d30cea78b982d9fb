/* Where the rows of a timeline lie. Rows shrink to fit; thinner than a few pixels, several share a line. */
#pragma once

#include "views/timeline/model.h"

enum { SL_MOST_LIFTED = 8 };

typedef struct {
  guint32 first_row, end_row;
  SlRect band;   /* Of the calls. A flame chart and counter tracks follow below. */
  double bottom; /* Of all these. */
  /* Of the flame chart: the levels that have room, and the outer ones that drawing has left out. */
  guint32 n_levels, n_skipped;
  const SlOutlier *outlier; /* Where it was lifted out of thin or collapsed rows. */
  gboolean is_extra;        /* It shows that one thread of a collapsed row, below the row's own line. */
} SlLine;

struct SlTimelineLayout {
  guint n_lines;
  SlLine *lines;
  guint32 n_fixed;            /* Pinned rows that do not scroll. */
  guint32 first_row, end_row; /* Those of the others that are shown. */
  guint32 rows_per_line;
  double level_height, track_height;
  double bottom;
  gboolean has_thin_rows, has_collapsed_rows; /* Either may hide what a single thread does. */
  guint n_outliers;                           /* In such rows. */
  guint n_lifted;
  guint lifted[SL_MOST_LIFTED]; /* The lines of those that have room. */
};

typedef struct {
  guint32 first_row;      /* Among those that scroll. */
  guint32 most_rows;      /* 0 for as many as possible. */
  guint most_lines;       /* 0 for as many as there are pixels for. */
  gboolean fills_height;  /* A few rows grow rather than leave a hole in a figure. */
  const GArray *outliers; /* SlOutlier, the first to get lines of their own. May be NULL. */
} SlRowWindow;

SlRowWindow sl_row_window_of(const SlOptions *options);

void sl_timeline_layout_init(SlTimelineLayout *layout, const SlRows *rows, SlRowWindow window, SlRect area,
                             double em);
void sl_timeline_layout_clear(SlTimelineLayout *layout);

/* NULL where there is none. */
const SlLine *sl_timeline_line_at(const SlTimelineLayout *layout, double y);
const SlLine *sl_timeline_line_of_row(const SlTimelineLayout *layout, guint32 row);

const SlLine *sl_timeline_line_of_thread(const SlTimelineLayout *layout, const SlRows *rows, guint32 thread);

/* The level of the line's flame chart for calls of that depth, and one of its counter tracks, from 0. */
SlRect sl_line_level(const SlTimelineLayout *layout, const SlLine *line, guint32 depth);
SlRect sl_line_track(const SlTimelineLayout *layout, const SlRows *rows, const SlLine *line, guint32 track);
/* The band without the gap that parts it from its neighbours. */
SlRect sl_line_ink(const SlLine *line);
/* The tracks of all its rows. */
SlSlice sl_line_tracks(const SlRows *rows, const SlLine *line);

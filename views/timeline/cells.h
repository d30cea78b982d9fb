/* Works out the colour of each column of a line. One reader serves one worker. */
#pragma once

#include "analysis/timeline/wait-columns.h"
#include "views/timeline/picture.h"

typedef struct SlBallot SlBallot;

typedef struct {
  const SlTimelinePicture *picture;
  SlCallSampler *sampler;
  SlColour *region_colours; /* Filled as they are met, so it also tells which were. */
  SlColour pattern_colours[SL_N_PATTERNS];
  guint64 patterns; /* Those that were met, as bits. */
  SlBallot *ballots;

  /* Of the last line that was read, for each column. */
  SlCallColumn *calls; /* Of its last track. */
  SlWaitColumn *waits; /* Those to be hatched. */
  SlColour *colours;
  guint8 *strengths; /* How much of the colour shows, in 255ths. */
} SlCellReader;

void sl_cell_reader_init(SlCellReader *reader, const SlTimelinePicture *picture);
void sl_cell_reader_clear(SlCellReader *reader);

/* Fills only `calls`. */
void sl_cell_reader_sample(SlCellReader *reader, const SlTrack *track);
/* Of several tracks, a column gets the most frequent colour, and the mean strength and waiting. */
void sl_cell_reader_read(SlCellReader *reader, const SlLine *line, SlJob *job);

/* By activity under that colouring, otherwise by region. */
SlColour sl_cell_reader_path_colour(SlCellReader *reader, guint32 path);

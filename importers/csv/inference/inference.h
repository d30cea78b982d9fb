/* Finds in a table's rows what its columns of unknown title mean, where ignoring them would change the
 * result. */
#pragma once

#include "importers/csv/mapping.h"
#include "store/trace/problems.h"

typedef struct {
  const char *path;
  const SlOptions *options;
  guint64 most_rows;
  SlJob *job;
  SlProblems *problems; /* Gets each column that is taken, and each that might have to be. */
  gboolean
      is_one_process; /* Other files have the same header, and are a process each unless they name one. */
} SlInquiry;

/* Reads the file once more if the mapping, which must lack nothing, leaves columns unused. */
void sl_mapping_infer(SlMapping *mapping, const SlInquiry *inquiry);

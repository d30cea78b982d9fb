/* Runs data-parallel training on simulated GPUs, and writes what PyTorch's profiler would. A second run with
 * other settings tells what a change really saves. */
#pragma once

#include "store/trace/trace.h"

enum { TEST_MOST_RANKS = 4 };

/* Times are in microseconds. */
typedef struct {
  int n_ranks, n_kernels; /* The kernels of each pass. */
  int host_work, kernel, transfer;
  int loading[TEST_MOST_RANKS], slow_kernel[TEST_MOST_RANKS]; /* The latter adds to each kernel. */
  int copy;                                                   /* Of the batch, from pageable memory. */
  gboolean reads_loss;                                        /* Each step ends with a synchronisation. */
  gboolean records_events, names_group;
  int queue; /* How many launches may be pending; 0 for any number. */
  int clock_offsets[TEST_MOST_RANKS];
  gboolean has_one_host;
} TestTraining;

/* In seconds. */
double test_training_duration(const TestTraining *training);
SlTrace *test_training_trace(const TestTraining *training);

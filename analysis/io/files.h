/* Input and output, file by file. An operation counts where it begins. */
#pragma once

#include "store/trace/filter.h"
#include "store/trace/place.h"

enum { SL_N_IO_KINDS = SL_IO_FLUSH + 1 };

typedef struct {
  guint64 operations;
  guint64 bytes, n_sized; /* Of the operations whose size is recorded. */
  SlTicks time;           /* Of those that completed. Of a non-blocking one, only its calls count. */
} SlIoTotal;

typedef struct {
  guint32 file;    /* A string id, or SL_NONE. */
  guint32 process; /* An index; the last to use the file, where it stands for several. */
  guint32 n_processes;
  SlIoTotal totals[SL_N_IO_KINDS];
  SlPlace longest; /* The operation that took longest. */
} SlFileUse;

typedef struct {
  GArray *uses;      /* SlFileUse */
  guint64 n_nested;  /* Left out, since the operations that they serve are counted. */
  guint64 n_unsized; /* Reads and writes of unknown size. */
  guint64 n_unfinished;
} SlFiles;

/* With `is_per_process`, a file has one use for each process. */
SlFiles *sl_files_new(const SlTrace *trace, const SlFilter *filter, gboolean is_per_process);
void sl_files_free(SlFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlFiles, sl_files_free)

SlTicks sl_file_use_time(const SlFileUse *use);

/* What the parts of the importer share: the reports of one run, and the one that is being read. */
#pragma once

#include "importers/database/database.h"
#include "importers/gpu/call-arguments.h"
#include "importers/mpi/mpi-calls.h"

typedef struct SlNsysMpi SlNsysMpi;

typedef struct {
  SlUnordered *run;
  GHashTable *ranks; /* The host and pid of each. */
  GHashTable
      *records; /* The first report of each record's hash. NULL unless two reports are of one session. */
  SlNsysMpi *mpi;
  GArray *allocations; /* SlGpuAllocation */
} SlNsysRun;

typedef struct {
  SlDraft *draft;
  guint32 rank;        /* SL_NONE where it has none. */
  gboolean is_traced;  /* It has calls of CUDA, NVTX or MPI, or work on a GPU. */
  GHashTable *streams; /* SlLocation */
  GHashTable *queries; /* The correlations of calls that ask for an event without waiting. */
} SlNsysProcess;

typedef struct {
  SlNsysProcess *process;
  SlLocation *location;
  const char *name;
  gboolean is_traced;
  GArray *calls; /* SlRange. Kept only where there are samples. */
} SlNsysThread;

typedef struct {
  SlNsysRun *whole;
  SlDatabase *database;
  guint index, session; /* The latter is the index of the first report with the same host and start. */
  const char *host;
  SlTicks offset; /* From its times to the run's. */
  SlTicks latest;
  gboolean has_samples, has_traced_process;
  GHashTable *strings, *ranks, *process_names, *thread_names;
  GHashTable *processes, *threads;
} SlNsysReport;

/* A global id has the thread's id in its lowest bits, and above them the process's. */
enum { SL_NSYS_ID_BITS = 24, SL_NSYS_ID_MASK = (1 << SL_NSYS_ID_BITS) - 1 };

void sl_nsys_begin(SlNsysReport *report);
void sl_nsys_clear(SlNsysReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SlNsysReport, sl_nsys_clear)

/* The first three columns of every table of events. */
enum { SL_NSYS_START, SL_NSYS_END, SL_NSYS_OWNER, SL_NSYS_FURTHER };

/* TRUE if the present row's times are possible, and no earlier report had it. Without an end, it lasts to the
 * last time read so far. */
gboolean sl_nsys_accept(SlNsysReport *report, SlRange *extent);
/* Moves to the next such row. */
gboolean sl_nsys_next(SlNsysReport *report, SlRange *extent);
SlTicks sl_nsys_time(const SlNsysReport *report, int column);

/* Of the present row. */
SlNsysProcess *sl_nsys_process(SlNsysReport *report);
SlNsysThread *sl_nsys_thread(SlNsysReport *report);
/* The text whose id is in the column; NULL if there is none. */
const char *sl_nsys_string(const SlNsysReport *report, int column);
/* The same, but never NULL. */
const char *sl_nsys_name(const SlNsysReport *report, int column);

/* Marks the thread as one of the program, busy with a call during `extent`. */
void sl_nsys_note_call(SlNsysReport *report, SlNsysThread *thread, SlRange extent);
/* A row of labels that goes with the thread. */
SlLocation *sl_nsys_thread_labels(const SlNsysThread *thread, const char *purpose);

void sl_nsys_read_cuda(SlNsysReport *report);
void sl_nsys_read_synchronisation(SlNsysReport *report);
void sl_nsys_read_nvtx(SlNsysReport *report);
void sl_nsys_read_mpi(SlNsysReport *report);
/* The OS runtime, samples and the profiler's overhead. After all else. */
void sl_nsys_read_system(SlNsysReport *report);

/* The layouts of NVTX's binary payloads, and the arguments in one of those. */
GHashTable *sl_nsys_read_schemas(SlNsysReport *report);
void sl_arguments_add_payload(SlCallArguments *arguments, GHashTable *schemas, const guint8 *blob,
                              gsize size);

SlNsysMpi *sl_nsys_mpi_new(void);
/* Once all reports are read. Frees it. */
void sl_nsys_mpi_finish(SlNsysMpi *mpi, SlUnordered *run);

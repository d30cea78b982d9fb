/* Writes a synthetic trace of any size: about 250 events for each location and step, 12 bytes each.
 *
 *   otf2-synth DIRECTORY LOCATIONS STEPS [stencil|irregular|threads]
 *
 *   8 500        1 M events        16384 25     100 M events, wide
 *   8 50000    100 M events        64 62500       1 G events, 12 GB
 */
#include "tests/bench/synth/synth.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

OTF2_EvtWriter *out;
uint64_t now;

enum { EMPTY = FIRST_KERNEL + N_KERNELS, NODE, THREAD, WORLD, MPI, FIRST_RANK };

static void write_regions(OTF2_GlobalDefWriter *defs, uint32_t count) {
  static const char *const names[] = {
      "main",       "timestep",    "block",         "cell",           "flux",
      "limiter",    "exchange",    "MPI_Init",      "MPI_Finalize",   "MPI_Irecv",
      "MPI_Isend",  "MPI_Waitall", "MPI_Allreduce", "!$omp parallel", "!$omp implicit barrier",
      "refine_mesh"};
  static const OTF2_RegionRole roles[EMPTY] = {[ALLREDUCE] = OTF2_REGION_ROLE_COLL_ALL2ALL,
                                               [IRECV] = OTF2_REGION_ROLE_POINT2POINT,
                                               [ISEND] = OTF2_REGION_ROLE_POINT2POINT,
                                               [PARALLEL] = OTF2_REGION_ROLE_PARALLEL,
                                               [BARRIER] = OTF2_REGION_ROLE_IMPLICIT_BARRIER};
  static const char *const more[] = {"", "node", "Master thread", "MPI_COMM_WORLD", "MPI"};
  for (int i = 0; i < FIRST_RANK; i++) {
    char kernel[32];
    snprintf(kernel, sizeof kernel, "kernel_%d", i - FIRST_KERNEL);
    OTF2_GlobalDefWriter_WriteString(defs, i,
                                     i < FIRST_KERNEL ? names[i]
                                     : i < EMPTY      ? kernel
                                                      : more[i - EMPTY]);
  }
  for (uint32_t i = 0; i < count; i++) {
    bool is_mpi = i >= INIT && i <= ALLREDUCE, is_openmp = i == PARALLEL || i == BARRIER;
    OTF2_GlobalDefWriter_WriteRegion(defs, i, i, i, EMPTY, roles[i] ? roles[i] : OTF2_REGION_ROLE_FUNCTION,
                                     is_mpi      ? OTF2_PARADIGM_MPI
                                     : is_openmp ? OTF2_PARADIGM_OPENMP
                                                 : OTF2_PARADIGM_COMPILER,
                                     OTF2_REGION_FLAG_NONE, is_mpi ? MPI : EMPTY, 0, 0);
  }
}

static void write_definitions(OTF2_GlobalDefWriter *defs, const Run *run, uint64_t count, uint64_t events) {
  uint64_t *members = malloc(count * sizeof *members);
  OTF2_GlobalDefWriter_WriteClockProperties(defs, 1000000000, 0, now, OTF2_UNDEFINED_TIMESTAMP);
  write_regions(defs, run->n_regions);
  OTF2_GlobalDefWriter_WriteSystemTreeNode(defs, 0, NODE, NODE, OTF2_UNDEFINED_SYSTEM_TREE_NODE);
  for (uint64_t i = 0; i < count; i++) {
    bool is_worker = run->has_threads && i > 0;
    char name[32];
    snprintf(name, sizeof name, is_worker ? "OMP thread %d" : "MPI Rank %d", (int)i);
    OTF2_GlobalDefWriter_WriteString(defs, FIRST_RANK + i, name);
    if (!is_worker)
      OTF2_GlobalDefWriter_WriteLocationGroup(defs, i, FIRST_RANK + i, OTF2_LOCATION_GROUP_TYPE_PROCESS, 0,
                                              OTF2_UNDEFINED_LOCATION_GROUP);
    OTF2_GlobalDefWriter_WriteLocation(defs, i, is_worker ? FIRST_RANK + i : THREAD,
                                       OTF2_LOCATION_TYPE_CPU_THREAD, events, is_worker ? 0 : i);
    members[i] = i;
  }
  OTF2_Paradigm paradigm = run->has_threads ? OTF2_PARADIGM_OPENMP : OTF2_PARADIGM_MPI;
  OTF2_GlobalDefWriter_WriteGroup(defs, 0, EMPTY, OTF2_GROUP_TYPE_COMM_LOCATIONS, paradigm,
                                  OTF2_GROUP_FLAG_NONE, count, members);
  OTF2_GlobalDefWriter_WriteGroup(defs, 1, EMPTY, OTF2_GROUP_TYPE_COMM_GROUP, paradigm, OTF2_GROUP_FLAG_NONE,
                                  count, members);
  OTF2_GlobalDefWriter_WriteComm(defs, 0, run->has_threads ? EMPTY : WORLD, 1, OTF2_UNDEFINED_COMM,
                                 OTF2_COMM_FLAG_NONE);
  free(members);
}

static OTF2_FlushType always_flush(void *data, OTF2_FileType type, OTF2_LocationRef location, void *caller,
                                   bool last) {
  return OTF2_FLUSH;
}

static const Run *find_run(const char *name) {
  for (const Run *const *run = (const Run *[]){&stencil_run, &irregular_run, &threads_run, NULL}; *run; run++)
    if (strcmp((*run)->name, name) == 0)
      return *run;
  return NULL;
}

int main(int argc, char **argv) {
  const Run *run = argc == 4 ? &stencil_run : argc == 5 ? find_run(argv[4]) : NULL;
  if (!run)
    return fputs("usage: otf2-synth DIRECTORY LOCATIONS STEPS [stencil|irregular|threads]\n", stderr), 2;
  uint64_t ranks = strtoull(argv[2], NULL, 10), steps = strtoull(argv[3], NULL, 10), events = 0;
  OTF2_FlushCallbacks flush = {always_flush, NULL};
  OTF2_Archive *archive = OTF2_Archive_Open(argv[1], "traces", OTF2_FILEMODE_WRITE, 1 << 20, 1 << 20,
                                            OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE);
  OTF2_Archive_SetFlushCallbacks(archive, &flush, NULL);
  if (OTF2_Archive_SetSerialCollectiveCallbacks(archive) != OTF2_SUCCESS)
    return 1;
  OTF2_Archive_OpenEvtFiles(archive);
  OTF2_Archive_OpenDefFiles(archive);
  for (uint64_t rank = 0; rank < ranks; rank++) {
    out = OTF2_Archive_GetEvtWriter(archive, rank);
    now = 0;
    run->write(rank, ranks, steps);
    OTF2_EvtWriter_GetNumberOfEvents(out, &events);
    if (OTF2_Archive_CloseEvtWriter(archive, out) != OTF2_SUCCESS)
      return 1;
    OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, rank));
  }
  OTF2_Archive_CloseEvtFiles(archive);
  OTF2_Archive_CloseDefFiles(archive);
  write_definitions(OTF2_Archive_GetGlobalDefWriter(archive), run, ranks, events);
  return OTF2_Archive_Close(archive) != OTF2_SUCCESS;
}

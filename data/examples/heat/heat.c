/* Heat spreads over a plate that is cut into one strip for each rank. Usage: heat STEPS.
 * Each rank also writes the times of its steps, as a table of calls. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
/* clang-format off */
enum { ROWS = 768, COLUMNS = 1024 };
static double now[ROWS + 2][COLUMNS], next[ROWS + 2][COLUMNS];

void exchange(int rank, int size) {
  int up = (rank + size - 1) % size, down = (rank + 1) % size;
  MPI_Sendrecv(now[1], COLUMNS, MPI_DOUBLE, up, 0, now[ROWS + 1], COLUMNS, MPI_DOUBLE, down, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(now[ROWS], COLUMNS, MPI_DOUBLE, down, 1, now[0], COLUMNS, MPI_DOUBLE, up, 1,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Its inner loop goes down a column, against the order in memory. */
void diffuse(void) {
  for (int j = 1; j < COLUMNS - 1; j++)
    for (int i = 1; i <= ROWS; i++)
      next[i][j] = 0.25 * (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]);
}

void radiate(int rows) {
  for (int i = 1; i <= rows; i++)
    for (int j = 0; j < COLUMNS; j++)
      next[i][j] -= 1e-9 * pow(next[i][j] + 1, 4.1);
}

double advance(void) {
  double change = 0, total;
  for (int i = 1; i <= ROWS; i++)
    for (int j = 0; j < COLUMNS; j++) {
      change += sqrt(fabs(next[i][j] - now[i][j]));
      now[i][j] = next[i][j];
    }
  MPI_Allreduce(&change, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return total;
}

static long long nanoseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

#define TIMED(function, ...) { \
    long long start = nanoseconds(); \
    function(__VA_ARGS__); \
    fprintf(table, "%d,%s,%lld,%lld\n", rank, #function, start, nanoseconds()); \
  }

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  char name[32];
  sprintf(name, "calls/rank-%d.csv", rank);
  FILE *table = fopen(name, "w");
  fprintf(table, "rank,name,start (ns),end (ns)\n");
  for (int i = 1; i <= ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      now[i][j] = next[i][j] = (i * j) % 100;
  for (int step = 0; step < atoi(argv[1]); step++) {
    TIMED(exchange, rank, size);
    TIMED(diffuse);
    TIMED(radiate, rank == 1 ? ROWS : ROWS / 4); /* Most of the plate's hot part is rank 1's. */
    TIMED(advance);
  }
  fclose(table);
  MPI_Finalize();
}

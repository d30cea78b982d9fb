/* All time is spent in one function of another file. It works for a parameter, for a field two calls up, and
 * for a value that is returned. */
#include "timers.h"

#include <stdlib.h>

enum { N = 4096, ROUNDS = 6000 };

struct grid {
  int size;
  double *heat, *flow;
};

void relax(double *values, int size, int rounds);
double settled_value(int rounds);

struct grid grid;
double limits[4];

static void advance(struct grid *g) {
  relax(g->flow, g->size, 3 * ROUNDS);
}

int main(void) {
  grid = (struct grid){N, calloc(N, sizeof(double)), calloc(N, sizeof(double))};
  double start = now();
  relax(grid.heat, grid.size, 6 * ROUNDS);
  spent[0] = now() - start;

  start = now();
  advance(&grid);
  spent[1] = now() - start;

  start = now();
  for (int i = 0; i < 4; i++)
    limits[i] = settled_value(ROUNDS / 4 + i);
  spent[2] = now() - start;
  print_shares("grid.heat", "grid.flow", "limits");
}

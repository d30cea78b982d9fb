/* No time is spent on a line that writes one of the three arrays. It reaches them through numbers, through
 * another array, and through a condition. */
#include "timers.h"

#include <stdlib.h>

enum { N = 2000, TERMS = 5000 };
double *roots, *sums;
char *is_large;

int main(int argc, char **argv) {
  roots = calloc(N, sizeof *roots);
  sums = calloc(N, sizeof *sums);
  is_large = calloc(N, 1);
  double *scratch = calloc(N, sizeof *scratch);
  double x, start = now();
  for (int i = 0; i < N; i++) {
    x = argc + i;
    for (int k = 0; k < 6 * TERMS; k++) {
      double quotient = (i + 2) / x;
      x = 0.5 * (x + quotient);
    }
    roots[i] = x;
  }
  spent[0] = now() - start;

  start = now();
  for (int i = 0; i < N; i++) {
    scratch[i] = argc + i;
    for (int k = 0; k < 3 * TERMS; k++)
      scratch[i] = 0.5 * (scratch[i] + (i + 2) / scratch[i]);
  }
  for (int i = 1; i < N; i++)
    sums[i] = sums[i - 1] + scratch[i];
  spent[1] = now() - start;

  start = now();
  for (int i = 0; i < N; i++) {
    x = argc + i;
    for (int k = 0; k < TERMS; k++)
      x = 0.5 * (x + (i + 2) / x);
    if (x > 20)
      is_large[i] = 1;
  }
  spent[2] = now() - start;
  print_shares("roots", "sums", "is_large");
}

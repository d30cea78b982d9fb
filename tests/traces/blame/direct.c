/* Three loops, each of which writes one array. */
#include "timers.h"

enum { N = 4096, ROUNDS = 6000 };
double most[N], some[N], least[N];

int main(void) {
  double start = now();
  for (int round = 0; round < 6 * ROUNDS; round++)
    for (int i = 1; i < N; i++)
      most[i] = 0.5 * most[i - 1] + round;
  spent[0] = now() - start;

  start = now();
  for (int round = 0; round < 3 * ROUNDS; round++)
    for (int i = 1; i < N; i++)
      some[i] = 0.5 * some[i - 1] + round;
  spent[1] = now() - start;

  start = now();
  for (int round = 0; round < ROUNDS; round++)
    for (int i = 1; i < N; i++)
      least[i] = 0.5 * least[i - 1] + round;
  spent[2] = now() - start;
  print_shares("most", "some", "least");
}

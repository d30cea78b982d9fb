/* Each program measures the processor time that it spends on each of its variables, and prints the shares. */
#include <stdio.h>
#include <time.h>

static double spent[3];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void print_shares(const char *first, const char *second, const char *third) {
  double all = spent[0] + spent[1] + spent[2];
  printf("variable,share\n%s,%.4f\n%s,%.4f\n%s,%.4f\n", first, spent[0] / all, second, spent[1] / all, third,
         spent[2] / all);
}

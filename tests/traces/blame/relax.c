/* The other file of callees.c. */
void relax(double *values, int size, int rounds) {
  for (int round = 0; round < rounds; round++)
    for (int i = 1; i < size; i++)
      values[i] = 0.5 * values[i - 1] + round;
}

double settled_value(int rounds) {
  double values[4096] = {0};
  relax(values, 4096, rounds);
  return values[4095];
}

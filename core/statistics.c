#include "core/statistics.h"

#include <math.h>

/* Hoare's selection. The pivot's place is scrambled, since timings are often sorted or periodic. */
double sl_quantile(double *values, gsize count, double share) {
  if (count == 0)
    return NAN;
  gssize wanted = (gssize)MIN(count - 1, (gsize)(share * (double)count));
  gssize low = 0, high = (gssize)count - 1;
  while (low < high) {
    double pivot = values[low + (gssize)(sl_scramble((guint64)(low + high)) % (guint64)(high - low + 1))];
    gssize left = low, right = high;
    while (left <= right) {
      while (values[left] < pivot)
        left++;
      while (values[right] > pivot)
        right--;
      if (left <= right) {
        double kept = values[left];
        values[left++] = values[right];
        values[right--] = kept;
      }
    }
    if (wanted > right && wanted < left)
      break;
    if (wanted <= right)
      high = right;
    else
      low = left;
  }
  return values[wanted];
}

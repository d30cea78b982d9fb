#include "analysis/energy/sharing.h"

#include "core/order.h"

typedef struct {
  SlTicks time;
  double power; /* Its change, in joules a tick. */
  int meters, users;
} Change;

static int compare_changes(gconstpointer a, gconstpointer b) {
  return SL_COMPARE(((const Change *)a)->time, ((const Change *)b)->time);
}

static void add_stretch(GArray *changes, SlRange range, double power, int meters, int users) {
  g_array_append_vals(
      changes, ((Change[]){{range.from, power, meters, users}, {range.to, -power, -meters, -users}}), 2);
}

static GArray *list_changes(const GPtrArray *meters, const GArray *uses) {
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
  for (guint i = 0; i < meters->len; i++) {
    const GArray *steps = ((const SlMeter *)meters->pdata[i])->steps;
    /* Readings within one tick give their energy to the next step that has a length. */
    double joules = 0;
    for (guint at = 0; at < steps->len; at++) {
      SlEnergyStep step = g_array_index(steps, SlEnergyStep, at);
      joules += step.joules;
      if (sl_range_length(step.range) == 0)
        continue;
      add_stretch(changes, step.range, joules / (double)sl_range_length(step.range), 1, 0);
      joules = 0;
    }
  }
  for (guint i = 0; meters->len > 0 && i < uses->len; i++)
    add_stretch(changes, g_array_index(uses, SlRange, i), 0, 0, 1);
  g_array_sort(changes, compare_changes);
  return changes;
}

static void extend(SlCounterCurve *curve, SlTicks time, double growth) {
  double before = curve->count ? curve->values[curve->count - 1].value : 0;
  curve->values[curve->count++] = (SlCounterValue){time, before + growth};
}

SlSharing sl_share_meters(const GPtrArray *meters, const GArray *uses) {
  g_autoptr(GArray) changes = list_changes(meters, uses);
  const Change *all = (Change *)changes->data;
  guint n_times = 0;
  for (guint i = 0; i < changes->len; i++)
    n_times += i == 0 || all[i].time > all[i - 1].time;
  SlSharing sharing = {
      {g_new(SlCounterValue, n_times)}, {g_new(SlCounterValue, n_times)}, {g_new(SlCounterValue, n_times)}};
  Change now = {0};
  for (guint i = 0; i < changes->len; i++) {
    if (i == 0 || all[i].time > now.time) {
      double ticks = now.meters > 0 ? (double)(all[i].time - now.time) : 0, joules = now.power * ticks;
      extend(&sharing.share, all[i].time, now.users > 0 ? joules / now.users : 0);
      extend(&sharing.unused, all[i].time, now.users > 0 ? 0 : joules);
      extend(&sharing.measured, all[i].time, ticks);
    }
    now =
        (Change){all[i].time, now.power + all[i].power, now.meters + all[i].meters, now.users + all[i].users};
  }
  return sharing;
}

void sl_sharing_clear(SlSharing *sharing) {
  sl_counter_curve_clear(&sharing->share);
  sl_counter_curve_clear(&sharing->unused);
  sl_counter_curve_clear(&sharing->measured);
}

#include "analysis/energy/counting.h"

#define BIT(domain) (1U << (domain))

/* A domain is left out where one of these is metered. Of an unknown one, nothing says that it lies apart. */
static const guint includers[SL_N_DOMAINS] = {
    [SL_DOMAIN_HOST] = BIT(SL_DOMAIN_NODE),
    [SL_DOMAIN_PACKAGE] = BIT(SL_DOMAIN_NODE) | BIT(SL_DOMAIN_HOST),
    [SL_DOMAIN_CORES] = BIT(SL_DOMAIN_NODE) | BIT(SL_DOMAIN_HOST) | BIT(SL_DOMAIN_PACKAGE),
    [SL_DOMAIN_MEMORY] = BIT(SL_DOMAIN_NODE) | BIT(SL_DOMAIN_HOST),
    [SL_DOMAIN_GPU] = BIT(SL_DOMAIN_NODE),
    [SL_DOMAIN_UNKNOWN] = BIT(SL_DOMAIN_UNKNOWN) - 1,
};

/* RAPL has registers that some processors leave at 0. */
static gboolean has_measured(const SlTrace *trace, const SlMeter *meter) {
  return sl_meter_total(trace, meter, trace->span).joules > 0;
}

/* Sockets and GPUs differ by a number, and two ways of measuring the same by more. */
static gboolean are_of_one_family(const char *one, const char *other) {
  for (;; one++, other++) {
    one += strspn(one, "0123456789");
    other += strspn(other, "0123456789");
    if (*one != *other || !*one)
      return *one == *other;
  }
}

static gboolean matches_any(const char *patterns, const char *name) {
  g_auto(GStrv) lines = g_strsplit(patterns, "\n", -1);
  for (GStrv line = lines; *line; line++)
    if (g_pattern_match_simple(*line, name))
      return TRUE;
  return FALSE;
}

void sl_choose_counted_meters(const SlTrace *trace, SlMeter *meters, guint count, const char *patterns) {
  const SlMeter *leaders[SL_N_DOMAINS] = {NULL};
  guint metered = 0;
  for (SlMeter *meter = meters; meter < meters + count; meter++) {
    meter->is_counted = has_measured(trace, meter);
    const SlMeter *leader = leaders[meter->domain];
    /* Energy misses nothing between its readings, as power does. */
    if (meter->is_counted && (!leader || sl_trace_meter_kind(trace, leader->counter).is_power >
                                             sl_trace_meter_kind(trace, meter->counter).is_power))
      leaders[meter->domain] = meter;
    metered |= meter->is_counted ? BIT(meter->domain) : 0;
  }
  for (SlMeter *meter = meters; meter < meters + count; meter++) {
    const char *name = sl_trace_counter(trace, meter->counter)->name;
    if (meter->is_counted)
      meter->is_counted =
          patterns
              ? matches_any(patterns, name)
              : !(metered & includers[meter->domain]) &&
                    are_of_one_family(name, sl_trace_counter(trace, leaders[meter->domain]->counter)->name);
  }
}

#include "analysis/counters/meter-kinds.h"

#include <math.h>

static gboolean matches(const char *pattern, const char *name) {
  return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

static SlMeterKind kind_of_unit(const char *unit) {
  static const struct {
    const char *text;
    double scale;
  } prefixes[] = {{"", 1},     {"k", 1e3},  {"kilo", 1e3},   {"m", 1e-3}, {"milli", 1e-3}, {"u", 1e-6},
                  {"µ", 1e-6}, {"μ", 1e-6}, {"micro", 1e-6}, {"n", 1e-9}, {"nano", 1e-9},  {"M", 1e6}};
  static const struct {
    const char *text;
    SlMeterKind kind;
  } bases[] = {{"J", {1}},     {"joule", {1}},   {"joules", {1}},     {"Ws", {1}},
               {"Wh", {3600}}, {"W", {1, TRUE}}, {"watt", {1, TRUE}}, {"watts", {1, TRUE}}};
  for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++)
    for (guint j = 0; g_str_has_prefix(unit, prefixes[i].text) && j < G_N_ELEMENTS(bases); j++)
      if (g_ascii_strcasecmp(unit + strlen(prefixes[i].text), bases[j].text) == 0)
        return (SlMeterKind){prefixes[i].scale * bases[j].kind.scale, bases[j].kind.is_power};
  return (SlMeterKind){0};
}

/* PAPI's components and perf's events reach a trace without their units. */
static SlMeterKind kind_of_name(const char *name) {
  static const struct {
    const char *pattern;
    SlMeterKind kind;
  } known[] = {
      {"(PACKAGE|PP[01]|DRAM|PSYS)_ENERGY:PACKAGE", {1e-9}},
      {"ENERGY_UJ|rocm_smi:::energy_count|:energy\\d+_input", {1e-6}},
      {"rocm_smi:::(current_socket_power|power_average)|:power\\d+_(input|average)$", {1e-6, TRUE}},
      {"nvml:::.*:power$", {1e-3, TRUE}},
      {"nvml:::.*:total_energy_consumption", {1e-3}},
      {"^power(_core)?/energy-|^rapl::RAPL_ENERGY_", {0x1p-32}},
      {"PM_ENERGY:", {1}},
      {"PM_POWER:", {1, TRUE}},
  };
  g_autofree char *lower = g_ascii_strdown(name, -1);
  for (guint i = 0; (strstr(lower, "energy") || strstr(lower, "power")) && i < G_N_ELEMENTS(known); i++)
    if (matches(known[i].pattern, name))
      return known[i].kind;
  return (SlMeterKind){0};
}

SlMeterKind sl_meter_kind_of(const SlCounter *counter) {
  SlMeterKind kind = kind_of_unit(counter->unit);
  if (kind.scale == 0)
    kind = kind_of_name(counter->name);
  gboolean is_setting =
      kind.scale != 0 &&
      matches("(^|[^a-z])(limit|cap|max|min|maximum|minimum|range|tdp|spec|budget)([^a-z]|$)", counter->name);
  return counter->formula || is_setting ? (SlMeterKind){0} : kind;
}

#define WORD(words) "(^|[^a-z])(" words ")([^a-z]|$)"

SlEnergyDomain sl_energy_domain_of(const char *name) {
  /* The innermost first, since "PP0_ENERGY:PACKAGE0" also names what it is part of. */
  static const struct {
    const char *pattern;
    SlEnergyDomain domain;
  } known[] = {
      {"energy.gpu|rapl.*gpu|SUBZONE", SL_DOMAIN_CORES},
      {WORD("gpu|accel|nvml|amdgpu") "|rocm_smi|amd_smi", SL_DOMAIN_GPU},
      {WORD("dram|ram|ddr|mem|memory|dimm"), SL_DOMAIN_MEMORY},
      {WORD("cores?|uncore|pp[01]"), SL_DOMAIN_CORES},
      {WORD("psys|platform") "|x86_energy/BLADE", SL_DOMAIN_HOST},
      {WORD("package|pckg|pkg|socket|cpu|zone"), SL_DOMAIN_PACKAGE},
      {WORD("node|blade|system|total|ipmi"), SL_DOMAIN_NODE},
  };
  for (guint i = 0; name && i < G_N_ELEMENTS(known); i++)
    if (matches(known[i].pattern, name))
      return known[i].domain;
  return SL_DOMAIN_UNKNOWN;
}

const char *sl_energy_domain_name(SlEnergyDomain domain) {
  static const char *const names[SL_N_DOMAINS] = {"node",   "host", "package", "cores",
                                                  "memory", "gpu",  "unknown"};
  return names[domain];
}

double sl_energy_across_wrap(SlMeterKind kind, double before, double after, double usual) {
  enum { MOST_RISE = 4 };
  /* RAPL has 32 bits, in units of a power of two of a joule. Linux rounds those to nanojoules. */
  static const double of_powercap[] = {65532.610987, 65712.999613, 262143.328850};
  double joules = before * kind.scale;
  double ranges[] = {NAN, NAN, NAN, exp2(ceil(log2(joules))) / kind.scale, exp2(ceil(log2(before)))};
  for (guint i = 0; kind.scale == 1e-6 && i < G_N_ELEMENTS(of_powercap); i++)
    ranges[i] = of_powercap[i] / kind.scale;
  for (guint i = 0; i < G_N_ELEMENTS(ranges); i++)
    if (ranges[i] >= before && ranges[i] - before + after <= MOST_RISE * usual + 1 / kind.scale)
      return ranges[i] - before + after;
  return NAN;
}

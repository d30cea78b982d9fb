#include "importers/memory/levels.h"

#include "core/i18n.h"

static const SlProblemKind level_unknown = {
    "memory_level_unknown",
    N_("A sample names a miss, or a memory level other than L1, L2, L3 and local or remote RAM. It counts, "
       "but without a level.")};

/* The fields of perf_mem_data_src. Older headers lack some, and the layout is fixed. */
enum {
  LEVEL_SHIFT = 5,
  LEVEL_MASK = 0x3fff,
  NUMBER_SHIFT = 33,
  REMOTE_SHIFT = 37,
  HOPS_SHIFT = 43,
  HOPS_SAME_NODE = 1,
};
enum {
  NOT_AVAILABLE = 0x1,
  HIT = 0x2,
  MISS = 0x4,
  IN_L1 = 0x8 | 0x10, /* With the line fill buffer. */
  IN_L2 = 0x20,
  IN_L3 = 0x40,
  IN_LOCAL_RAM = 0x80,
  IN_REMOTE_RAM = 0x100 | 0x200,
};
enum { NUMBER_L2_BUFFER = 0x5, NUMBER_LFB = 0xc, NUMBER_RAM = 0xd, NUMBER_NOT_AVAILABLE = 0xf };

static SlMemoryLevel level_of_number(guint number, gboolean is_remote) {
  if (number == NUMBER_RAM)
    return is_remote ? SL_LEVEL_REMOTE_RAM : SL_LEVEL_LOCAL_RAM;
  if (is_remote)
    return SL_LEVEL_UNKNOWN;
  return number <= 3                  ? SL_LEVEL_L1 + number - 1
         : number == NUMBER_LFB       ? SL_LEVEL_L1
         : number == NUMBER_L2_BUFFER ? SL_LEVEL_L2
                                      : SL_LEVEL_UNKNOWN;
}

static SlMemoryLevel level_of_bits(guint bits) {
  return bits & IN_REMOTE_RAM  ? SL_LEVEL_REMOTE_RAM
         : bits & IN_LOCAL_RAM ? SL_LEVEL_LOCAL_RAM
         : bits & IN_L3        ? SL_LEVEL_L3
         : bits & IN_L2        ? SL_LEVEL_L2
         : bits & IN_L1        ? SL_LEVEL_L1
                               : SL_LEVEL_UNKNOWN;
}

SlMemoryLevel sl_level_of_perf_source(guint64 source, SlProblems *problems) {
  guint bits = source >> LEVEL_SHIFT & LEVEL_MASK, number = source >> NUMBER_SHIFT & 0xf;
  gboolean has_number = number != 0 && number != NUMBER_NOT_AVAILABLE;
  if (!has_number && (bits & ~(guint)(NOT_AVAILABLE | HIT)) == 0)
    return SL_LEVEL_UNKNOWN;
  gboolean is_remote = (source >> REMOTE_SHIFT & 1) && (source >> HOPS_SHIFT & 7) != HOPS_SAME_NODE;
  SlMemoryLevel level = has_number ? level_of_number(number, is_remote) : SL_LEVEL_UNKNOWN;
  if (level == SL_LEVEL_UNKNOWN && !(has_number && is_remote))
    level = level_of_bits(bits);
  if ((bits & (HIT | MISS)) == MISS && level < SL_LEVEL_LOCAL_RAM)
    level = SL_LEVEL_UNKNOWN;
  if (level == SL_LEVEL_UNKNOWN)
    sl_problems_add_detailed(problems, &level_unknown, 1, "0x%" G_GINT64_MODIFIER "x", source);
  return level;
}

SlMemoryLevel sl_level_of_intel_source(guint64 source, SlProblems *problems) {
  static const guint8 levels[16] = {
      [0x1] = SL_LEVEL_L1,        [0x2] = SL_LEVEL_L1,         [0x3] = SL_LEVEL_L2,
      [0x4] = SL_LEVEL_L3,        [0x5] = SL_LEVEL_L3,         [0x6] = SL_LEVEL_L3,
      [0x8] = SL_LEVEL_LOCAL_RAM, [0xa] = SL_LEVEL_LOCAL_RAM,  [0xb] = SL_LEVEL_REMOTE_RAM,
      [0xc] = SL_LEVEL_LOCAL_RAM, [0xd] = SL_LEVEL_REMOTE_RAM,
  };
  if (levels[source & 0xf] == SL_LEVEL_UNKNOWN && source != 0)
    sl_problems_add_detailed(problems, &level_unknown, 1, "0x%" G_GINT64_MODIFIER "x", source);
  return levels[source & 0xf];
}

typedef struct {
  const char *word;
  SlMemoryLevel level;
} LevelWord;

static const LevelWord level_words[] = {
    {"l1", SL_LEVEL_L1},         {"l1d", SL_LEVEL_L1},
    {"lfb", SL_LEVEL_L1},        {"mab", SL_LEVEL_L1},
    {"l2", SL_LEVEL_L2},         {"mlc", SL_LEVEL_L2},
    {"l3", SL_LEVEL_L3},         {"llc", SL_LEVEL_L3},
    {"ram", SL_LEVEL_LOCAL_RAM}, {"dram", SL_LEVEL_LOCAL_RAM},
    {"ddr", SL_LEVEL_LOCAL_RAM}, {"hbm", SL_LEVEL_LOCAL_RAM},
    {"mem", SL_LEVEL_LOCAL_RAM}, {"memory", SL_LEVEL_LOCAL_RAM},
};

static gboolean has_word(const char *text, const char *word) {
  gsize length = strlen(word);
  for (const char *at = text; (at = strcasestr(at, word)); at++) {
    /* A capital begins a word too, as in "RemoteDRAM" and "L1Hit". */
    gboolean begins =
        at == text || !g_ascii_isalpha(at[-1]) || (g_ascii_isupper(*at) && g_ascii_islower(at[-1]));
    gboolean ends =
        !g_ascii_isalpha(at[length]) || (g_ascii_isupper(at[length]) && !g_ascii_isupper(at[length - 1]));
    if (begins && ends)
      return TRUE;
  }
  return FALSE;
}

static gboolean has_any(const char *text, const char *const *words) {
  for (; *words; words++)
    if (has_word(text, *words))
      return TRUE;
  return FALSE;
}

/* The farthest level that is named: "L3 miss, local DRAM" was served by the latter. */
static SlMemoryLevel level_of_words(const char *name, const char *outcome) {
  SlMemoryLevel level = SL_LEVEL_UNKNOWN;
  for (gsize i = 0; i < G_N_ELEMENTS(level_words); i++)
    if (has_word(name, level_words[i].word))
      level = MAX(level, level_words[i].level);
  gboolean is_remote =
      has_any(name, (const char *[]){"remote", "rem", "rmt", NULL}) && !strcasestr(name, "same node");
  if (level == SL_LEVEL_LOCAL_RAM)
    return has_any(name, (const char *[]){"i/o", "io", "uncached", "persistent", "cxl", NULL})
               ? SL_LEVEL_UNKNOWN
           : is_remote ? SL_LEVEL_REMOTE_RAM
                       : level;
  gboolean is_miss = strcasestr(outcome, "miss") || (strcasestr(name, "miss") && !strcasestr(name, "hit"));
  return is_remote || is_miss ? SL_LEVEL_UNKNOWN : level;
}

SlMemoryLevel sl_level_of_name(const char *name, const char *outcome, SlProblems *problems) {
  /* A run has tens of millions of samples, and most say no more than this. */
  if (!*name ||
      (name[0] == 'L' && name[1] >= '1' && name[1] <= '3' && !name[2] && !strcasestr(outcome, "miss")))
    return *name ? SL_LEVEL_L1 + (name[1] - '1') : SL_LEVEL_UNKNOWN;
  SlMemoryLevel level = level_of_words(name, outcome);
  if (level == SL_LEVEL_UNKNOWN &&
      !has_any(name, (const char *[]){"??", "n/a", "unknown", "not available", NULL})) {
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    sl_problems_add_detailed(problems, &level_unknown, 1, "%s", shown);
  }
  return level;
}

/* Makes one region of names that only count the turns of a loop, such as "ProfilerStep#12", and keeps the
 * number as an argument. Names such as "layer_3" count parts of a program, and stay apart. */
#include "store/unordered/private.h"

enum { MOST_DIGITS = 18, FEW_NAMES = 3, SEVERAL_NAMES = 10, MANY_NAMES = 32 };

typedef struct {
  char *stem;
  gboolean is_turn;   /* The stem ends in a word such as "step". */
  gboolean is_marked; /* The number follows "#". */
  gboolean is_series;
  guint32 region;
  /* On the thread that is being looked at: */
  const SlLocation *location;
  guint n_calls, n_rises, n_records;
  gint64 latest, highest;
  SlTicks first, last;
} Family;

typedef struct {
  Family *family; /* NULL for a region without a number. */
  gint64 number;
} Member;

static void free_family(gpointer family) {
  g_free(((Family *)family)->stem);
  g_free(family);
}

/* Where the number begins that ends the name, bare or in brackets. NULL if there is none. */
static const char *find_number(const char *name) {
  const char *end = strchr(name, '\0');
  gboolean is_bracketed = end > name && (end[-1] == ')' || end[-1] == ']');
  const char *digits = end -= is_bracketed;
  while (digits > name && g_ascii_isdigit(digits[-1]))
    digits--;
  gboolean is_number = digits > name && digits < end && end - digits <= MOST_DIGITS;
  return is_number && (!is_bracketed || strchr("([", digits[-1])) ? digits : NULL;
}

static gboolean names_a_turn(const char *lower_stem) {
  static const char *const words[] = {"step",  "iteration", "iter",  "epoch",
                                      "batch", "frame",     "cycle", "round"};
  for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
    if (g_str_has_suffix(lower_stem, words[i]))
      return TRUE;
  return FALSE;
}

static Member join_family(GHashTable *families, const SlRegion *region) {
  const char *digits = region->activity == SL_ACTIVITY_USER ? find_number(region->name) : NULL, *end = digits;
  while (end && end > region->name && strchr(" #_-:=.([", end[-1]))
    end--;
  if (!end || end == region->name)
    return (Member){0};
  g_autofree char *prefix = g_strndup(region->name, (gsize)(digits - region->name));
  Family *family = g_hash_table_lookup(families, prefix);
  if (!family) {
    g_autofree char *lower = g_ascii_strdown(region->name, end - region->name);
    gboolean is_turn = names_a_turn(lower);
    if (!is_turn &&
        (end == digits || strstr(lower, "layer") || strstr(lower, "block") || strstr(lower, "module")))
      return (Member){0};
    family = g_new(Family, 1);
    *family = (Family){g_strndup(region->name, (gsize)(end - region->name)), is_turn, digits[-1] == '#'};
    g_hash_table_insert(families, g_steal_pointer(&prefix), family);
  }
  return (Member){family, g_ascii_strtoll(digits, NULL, 10)};
}

static gboolean begins_call(const SlItem *item) {
  return item->kind == SL_ITEM_CALL || item->kind == SL_ITEM_ENTER;
}

/* Steps may begin anew with each epoch, whereas "step 1" to "step 3" over and over are phases. A stem that
 * says nothing needs a long series that fills most of its thread's time. */
static gboolean is_series(const Family *family, SlRange span) {
  gboolean only_rises = family->n_records == family->n_calls;
  if (!family->is_turn)
    return only_rises && family->n_calls >= MANY_NAMES &&
           family->last - family->first >= sl_range_length(span) / 2;
  if (only_rises)
    return family->is_marked || family->n_calls >= FEW_NAMES;
  return family->n_records >= SEVERAL_NAMES && family->n_rises >= 0.8 * family->n_calls;
}

static void judge(const SlLocation *location, const Member *members, GPtrArray *met) {
  const SlItem *items = (const SlItem *)location->items->data;
  guint count = location->items->len;
  for (guint i = 0; i < count; i++) {
    const Member *member = begins_call(&items[i]) ? &members[items[i].id] : NULL;
    Family *family = member ? member->family : NULL;
    if (!family)
      continue;
    if (family->location != location) {
      *family = (Family){family->stem,         family->is_turn, family->is_marked, family->is_series,
                         .location = location, .latest = -1,    .highest = -1,     .first = items[i].time};
      g_ptr_array_add(met, family);
    }
    family->n_calls++;
    family->n_rises += member->number > family->latest;
    family->n_records += member->number > family->highest;
    family->latest = member->number;
    family->highest = MAX(family->highest, member->number);
    family->last = items[i].time;
  }
  for (guint i = 0; i < met->len; i++) {
    Family *family = met->pdata[i];
    family->is_series |= is_series(family, (SlRange){items[0].time, items[count - 1].time});
  }
  g_ptr_array_set_size(met, 0);
}

static void merge_calls(SlLocation *location, const Member *members, guint32 name) {
  for (guint i = 0; i < location->items->len; i++) {
    SlItem *item = &g_array_index(location->items, SlItem, i);
    gboolean has_region = begins_call(item) || (item->kind == SL_ITEM_LEAVE && item->id != SL_NONE);
    if (!has_region || !members[item->id].family)
      continue;
    if (begins_call(item))
      sl_location_arguments(location, item->time, item->id,
                            &(SlArgument){{members[item->id].number}, name, SL_ARGUMENT_INTEGER}, 1);
    item->id = members[item->id].family->region;
  }
}

static void merge_arguments(SlDraft *process, const Member *members) {
  GArray *lists = process->arguments ? sl_argument_log_lists(process->arguments) : NULL;
  for (guint i = 0; lists && i < lists->len; i++) {
    guint32 *region = &g_array_index(lists, SlArgumentList, i).region;
    if (members[*region].family)
      *region = members[*region].family->region;
  }
}

/* Leaves only the members of series. FALSE if there are none. */
static gboolean define_series(SlUnordered *run, Member *members, guint n_regions) {
  gboolean has_series = FALSE;
  for (guint32 id = 0; id < n_regions; id++) {
    Family *family = members[id].family;
    if (family && family->is_series)
      family->region = sl_unordered_region(run, family->stem, SL_ACTIVITY_USER);
    else
      members[id].family = NULL;
    has_series |= members[id].family != NULL;
  }
  return has_series;
}

void sl_unordered_merge_numbered(SlUnordered *run, const GPtrArray *locations) {
  g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_family);
  guint n_regions = run->definitions->regions->len;
  g_autofree Member *members = g_new(Member, n_regions);
  for (guint32 id = 0; id < n_regions; id++)
    members[id] = join_family(families, sl_definitions_region(run->definitions, id));
  g_autoptr(GPtrArray) met = g_ptr_array_new();
  for (guint i = 0; g_hash_table_size(families) > 0 && i < locations->len; i++)
    judge(locations->pdata[i], members, met);
  if (!define_series(run, members, n_regions))
    return;
  guint32 name = sl_unordered_string(run, SL_ARGUMENT_NUMBER);
  for (guint i = 0; i < locations->len; i++)
    merge_calls(locations->pdata[i], members, name);
  for (guint i = 0; i < run->processes->len; i++)
    merge_arguments(run->processes->pdata[i], members);
}

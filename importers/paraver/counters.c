#include "importers/paraver/counters.h"

#include "core/id-map.h"
#include "importers/paraver/stacks.h"

#include <math.h>

enum {
  COUNTER_SET = 41999999,
  FIRST_HARDWARE = 42000000,
  INSTRUCTIONS = 42000050,
  CYCLES = 42000059,
  LAST_HARDWARE = 49999999,
  /* Extrae's other types in that range. Native counters are hashed all over it. */
  USER_TIME = 45000000,
  SYSTEM_TIME,
  FIRST_RESIDENT_SIZE,
  LAST_RESIDENT_SIZE = 45000005,
  LAST_RESOURCE = 45000015,
  FIRST_HEAP_LEVEL = 46000000,
  LAST_HEAP_LEVEL = 46000004,
  FIRST_JAVA = 48000001,
  LAST_JAVA = 48000004,
};

typedef struct {
  guint32 id;         /* SL_NONE for a type that is no counter. */
  gboolean is_change; /* It counts from 0 whenever its set is switched on. */
  gboolean is_total;  /* The file has totals, of which changes are made. */

  /* Its last reading. */
  const SlPrvThread *thread;
  SlTicks time;
  double total;
} Counter;

struct SlPrvCounters {
  const SlPrv *prv;
  GHashTable *by_type;
  GArray *all;
  gboolean rotates;
};

static gboolean rotates_sets(const SlPrvThread *thread) {
  guint n_sets = 0;
  for (guint i = 0; i < thread->events->len && n_sets < 2; i++)
    n_sets += g_array_index(thread->events, SlPrvEvent, i).type == COUNTER_SET;
  return n_sets > 1;
}

SlPrvCounters *sl_prv_counters_new(const SlPrv *prv) {
  SlPrvCounters *counters = g_new(SlPrvCounters, 1);
  *counters = (SlPrvCounters){prv, sl_id_map_new(), g_array_new(FALSE, FALSE, sizeof(Counter))};
  for (guint i = 0; i < prv->threads->len && !counters->rotates; i++)
    counters->rotates = rotates_sets(&g_array_index(prv->threads, SlPrvThread, i));
  return counters;
}

void sl_prv_counters_free(SlPrvCounters *counters) {
  g_hash_table_unref(counters->by_type);
  g_array_unref(counters->all);
  g_free(counters);
}

static gboolean is_between(guint32 type, guint32 first, guint32 last) {
  return type >= first && type <= last;
}

/* Those of hardware counters read "PAPI_TOT_INS [Instr completed]" or "(PAPI_TOT_INS) Instr completed". */
static char *counter_name(const char *label, guint32 type, gboolean is_hardware) {
  if (type == INSTRUCTIONS || type == CYCLES)
    return g_strdup(type == CYCLES ? "PAPI_TOT_CYC" : "PAPI_TOT_INS");
  if (!label)
    return g_strdup_printf("Event %u", type);
  if (*label == '(')
    return g_strndup(label + 1, strcspn(label + 1, ")"));
  return g_strchomp(g_strndup(label, is_hardware ? strcspn(label, "[(") : strlen(label)));
}

static Counter define(const SlPrvCounters *counters, guint32 type) {
  const SlPrv *prv = counters->prv;
  gboolean is_heap = is_between(type, FIRST_HEAP_LEVEL, LAST_HEAP_LEVEL);
  gboolean is_level = is_heap || is_between(type, FIRST_RESIDENT_SIZE, LAST_RESIDENT_SIZE);
  gboolean is_hardware = is_between(type, FIRST_HARDWARE, LAST_HARDWARE) && !is_level &&
                         !is_between(type, FIRST_JAVA, LAST_JAVA);
  if (!is_hardware && !is_level && (!sl_prv_is_own_type(type) || sl_prv_is_phase(prv, type)))
    return (Counter){SL_NONE};
  g_autofree char *name = counter_name(sl_prv_type_label(prv->labels, type), type, is_hardware);
  if (!is_hardware) {
    SlCounter level = {name, is_heap ? "B" : "", SL_COUNTER_ABSOLUTE, SL_COUNTER_UNTIL_NEXT};
    return (Counter){sl_unordered_counter(prv->run, &level)};
  }
  gboolean is_total = g_str_has_prefix(name, "Absolute"), is_change = !is_total || counters->rotates;
  SlCounter counter = {name, type == USER_TIME || type == SYSTEM_TIME ? "µs" : "#",
                       is_change ? SL_COUNTER_RELATIVE : SL_COUNTER_ACCUMULATED, SL_COUNTER_SINCE_LAST};
  gboolean is_in_set = !is_between(type, USER_TIME, LAST_RESOURCE);
  return (Counter){sl_unordered_counter(prv->run, &counter), is_change && is_in_set, is_total && is_change};
}

static Counter *counter_of(SlPrvCounters *counters, guint32 type) {
  guint32 index = sl_id_map_get(counters->by_type, type);
  if (index == SL_NONE) {
    Counter counter = define(counters, type);
    sl_id_map_set(counters->by_type, type, index = g_array_append_val(counters->all, counter)->len - 1);
  }
  return &g_array_index(counters->all, Counter, index);
}

/* The 0 that comes with a new set marks a start. The time since the last reading was not measured. */
static void add_reading(Counter *counter, const SlPrvThread *thread, const SlPrvEvent *event,
                        gboolean is_mark) {
  double recorded = event->is_negative ? -(double)-event->value : (double)event->value, value = recorded;
  gboolean is_first = counter->thread != thread;
  if (is_mark && !is_first && counter->time < event->time)
    value = NAN;
  else if (counter->is_total && !is_mark && !is_first)
    value = recorded >= counter->total ? recorded - counter->total : NAN;
  sl_location_counter(thread->location, event->time, counter->id, value);
  counter->thread = thread;
  counter->time = event->time;
  counter->total = recorded;
}

static void add_moment(SlPrvCounters *counters, const SlPrvThread *thread, const SlPrvEvent *events,
                       guint count) {
  gboolean changes_set = FALSE;
  for (guint i = 0; i < count; i++)
    changes_set |= events[i].type == COUNTER_SET;
  /* The old set's last readings come before the new set's marks. */
  for (gboolean wants_marks = FALSE; wants_marks <= changes_set; wants_marks++)
    for (guint i = 0; i < count; i++) {
      Counter *counter = counter_of(counters, events[i].type);
      gboolean is_mark = changes_set && counter->is_change && events[i].value == 0;
      if (counter->id != SL_NONE && is_mark == wants_marks)
        add_reading(counter, thread, &events[i], is_mark);
    }
}

void sl_prv_add_counters(SlPrvCounters *counters, const SlPrvThread *thread) {
  for (guint first = 0, count; first < thread->events->len; first += count) {
    count = sl_prv_count_simultaneous(thread->events, first);
    add_moment(counters, thread, &g_array_index(thread->events, SlPrvEvent, first), count);
  }
}

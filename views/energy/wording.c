#include "core/i18n.h"
#include "table/format.h"
#include "views/energy/energy.h"

#include <math.h>

/* Meters start and stop a little apart from the run. */
static const double least_coverage = 0.95;

char *sl_format_joules(double joules) {
  static const char *const units[] = {"mJ", "J", "kJ", "MJ", "GJ"};
  if (isnan(joules))
    return g_strdup(SL_NO_VALUE);
  double step = joules == 0 ? 0 : CLAMP(floor(log10(fabs(joules)) / 3), -1, 3);
  g_autofree char *number = sl_format_real(joules / pow(1000, step));
  return g_strdup_printf("%s %s", number, units[(int)step + 1]);
}

char *sl_energy_headline(const SlEnergy *energy) {
  const SlEnergyRow *total = &energy->total;
  g_autofree char *joules = sl_format_joules(total->joules),
                  *watts = sl_format_real(total->joules / total->seconds),
                  *waiting = sl_format_joules(total->waiting),
                  *share = sl_format_percent(total->waiting / total->joules);
  if (isnan(total->joules))
    return g_strdup(_("No meter is read in this part of the run."));
  if (isnan(total->waiting))
    return g_strdup_printf(_("The energy is %s, at %s W. The part spent waiting is not measured."), joules,
                           watts);
  return g_strdup_printf(_("The energy is %s, at %s W. Of that, %s (%s) is spent waiting."), joules, watts,
                         waiting, share);
}

typedef struct {
  guint n_unmetered, n_differing;
  guint64 n_resets;
  double coverage; /* Of the meter that has least. */
  gboolean joins_unnamed, pools_gpus;
} Doubts;

static void weigh_node(Doubts *doubts, const SlRequest *request, const SlMeters *meters,
                       const SlMeteredNode *node) {
  SlRange range = sl_filter_range(request->filter);
  gboolean is_metered = FALSE;
  guint n_gpus = 0;
  for (guint i = 0; i < node->n_meters; i++) {
    const SlMeter *meter = sl_meter_at(meters, node->first_meter + i);
    if (!meter->is_counted)
      continue;
    is_metered = TRUE;
    n_gpus += meter->domain == SL_DOMAIN_GPU;
    doubts->n_differing += meter->copies_differ != FALSE;
    doubts->n_resets += meter->n_resets;
    doubts->coverage = fmin(doubts->coverage, sl_meter_total(request->trace, meter, range).seconds /
                                                  sl_trace_seconds(request->trace, sl_range_length(range)));
  }
  doubts->pools_gpus |= n_gpus > 1;
  doubts->n_unmetered += !is_metered;
  doubts->joins_unnamed |= node->id == SL_NONE && node->processes->len > 1;
}

GStrv sl_energy_doubts(const SlRequest *request, const SlMeters *meters) {
  Doubts doubts = {.coverage = 1};
  for (guint i = 0; i < meters->nodes->len; i++)
    weigh_node(&doubts, request, meters, sl_metered_node(meters, i));
  GPtrArray *notes = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  g_autofree char *coverage = sl_format_percent(doubts.coverage);
  if (doubts.n_unmetered > 0)
    g_ptr_array_add(notes, g_strdup_printf(ngettext("%u of %u nodes has no meter, and is left out.",
                                                    "%u of %u nodes have no meter, and are left out.",
                                                    doubts.n_unmetered),
                                           doubts.n_unmetered, meters->nodes->len));
  if (doubts.coverage < least_coverage)
    g_ptr_array_add(
        notes,
        g_strdup_printf(_("A meter is read during only %s of the time; the rest is left out."), coverage));
  if (doubts.n_resets > 0)
    g_ptr_array_add(notes,
                    g_strdup(_("A meter falls where no wrap-around explains it; those steps are left out.")));
  if (doubts.n_differing > 0)
    g_ptr_array_add(notes,
                    g_strdup(_("Ranks of one node disagree about a meter. It counts once, which is too "
                               "little if each rank reads a device of its own under one name.")));
  if (doubts.pools_gpus && sl_trace_count_threads(request->trace, SL_THREAD_GPU_STREAM) > 0)
    g_ptr_array_add(notes,
                    g_strdup(_("No record ties a GPU’s meter to its streams, so a kernel also carries the "
                               "power of the node’s idle GPUs.")));
  if (doubts.joins_unnamed)
    g_ptr_array_add(notes, g_strdup(_("Processes whose node is not recorded are taken to share one.")));
  if (request->trace->lacks_processes)
    g_ptr_array_add(notes,
                    g_strdup(_("Processes that are not loaded take no share, so the others get too much.")));
  return (GStrv)g_ptr_array_free(notes, FALSE);
}

void sl_note_sharing(SlTable *table, const SlMeters *meters) {
  const SlTrace *trace = sl_table_trace(table);
  guint domains = 0;
  double seconds = 0, n_steps = 0;
  for (guint i = 0; i < meters->meters->len; i++) {
    const SlMeter *meter = sl_meter_at(meters, i);
    if (!meter->is_counted)
      continue;
    SlMeterTotal total = sl_meter_total(trace, meter, trace->span);
    domains |= 1U << meter->domain;
    seconds += total.seconds;
    n_steps += (double)total.n_steps;
  }
  g_autoptr(GString) names = g_string_new(NULL);
  for (SlEnergyDomain domain = 0; domain < SL_N_DOMAINS; domain++)
    if (domains & (1U << domain))
      g_string_append_printf(names, "%s%s", names->len ? ", " : "", sl_energy_domain_name(domain));
  g_autofree char *period = sl_format_seconds(seconds / n_steps);
  sl_table_add_note(
      table,
      _("The meters that count (%s) are read every %s on average. Their power is shared equally among "
        "a node’s threads, and that of GPUs among the streams at work."),
      names->str, period);
}

double sl_whatif_watts(const SlRequest *request) {
  const SlMeters *meters = sl_meters_get(request->trace, NULL, request->job, NULL);
  return meters ? sl_meters_mean_power(request->trace, meters) : NAN;
}

char *sl_whatif_energy_sentence(const SlRequest *request, SlTicks saved) {
  double watts = saved != 0 ? sl_whatif_watts(request) : NAN;
  if (isnan(watts))
    return NULL;
  g_autofree char *joules = sl_format_joules(watts * sl_trace_seconds(request->trace, ABS(saved))),
                  *power = sl_format_real(watts);
  return g_strdup_printf(
      saved > 0 ? _("That saves %s, assuming that the metered parts keep their mean power of %s W.")
                : _("That costs %s more, assuming that the metered parts keep their mean power of %s W."),
      joules, power);
}

#include "core/i18n.h"
#include "table/format.h"
#include "views/efficiency/efficiency-view.h"
#include "views/waits/wording.h"

#include <math.h>

/* Each %s is the factor's distance from 1, which is what it loses, or in a few cases gains. */
static char *describe_loss(SlFactor factor, const char *loss) {
  switch (factor) {
  case SL_FACTOR_PARALLEL:
    return g_strdup_printf(_("%s of the time of all threads goes to something other than useful work."),
                           loss);
  case SL_FACTOR_COMMUNICATION:
    return g_strdup_printf(_("Even the busiest thread communicates, waits or idles for %s of the time."),
                           loss);
  case SL_FACTOR_SERIALISATION:
    return g_strdup_printf(_("On an ideal network, it would still wait for others for %s of the time."),
                           loss);
  case SL_FACTOR_TRANSFER:
  case SL_FACTOR_MPI_TRANSFER:
    return g_strdup_printf(_("If MPI calls cost nothing beyond waiting, the run would be %s shorter."), loss);
  case SL_FACTOR_MPI_PARALLEL:
    return g_strdup_printf(_("The processes lose %s of their time to MPI."), loss);
  case SL_FACTOR_MPI_LOAD_BALANCE:
    return g_strdup_printf(_("The average process spends %s less time outside MPI than the busiest."), loss);
  case SL_FACTOR_MPI_COMMUNICATION:
    return g_strdup_printf(_("Even the busiest process loses %s of the time to MPI."), loss);
  case SL_FACTOR_MPI_SERIALISATION:
    return g_strdup_printf(_("On an ideal network, that process would still wait for %s of the time."), loss);
  case SL_FACTOR_OPENMP_PARALLEL:
    return g_strdup_printf(_("Of the time outside MPI, the threads idle or synchronise for %s."), loss);
  case SL_FACTOR_OPENMP_LOAD_BALANCE:
    return g_strdup_printf(_("Serial code and uneven work among threads make the balance %s worse."), loss);
  case SL_FACTOR_OPENMP_COMMUNICATION:
    return g_strdup_printf(_("Barriers, locks and other runtime calls cost the busiest thread a further %s."),
                           loss);
  case SL_FACTOR_GPU_PARALLEL:
    return g_strdup_printf(_("The GPUs idle, copy or only communicate for %s of the time."), loss);
  case SL_FACTOR_GPU_LOAD_BALANCE:
    return g_strdup_printf(_("The average GPU computes %s less than the busiest."), loss);
  default:
    return g_strdup_printf(_("Even the busiest GPU computes nothing for %s of the time."), loss);
  }
}

/* NULL where the usual sentence fits a run with GPUs, or one without MPI. */
static char *describe_special_loss(const SlEfficiency *efficiency, SlFactor factor, const char *loss) {
  if (efficiency->has_gpus && factor == SL_FACTOR_PARALLEL)
    return g_strdup_printf(_("Threads and GPUs, taken together, do no useful work for %s of their time."),
                           loss);
  if (efficiency->has_gpus && factor == SL_FACTOR_COMMUNICATION)
    return g_strdup_printf(
        _("Even the busiest thread or GPU communicates, waits or idles for %s of the time."), loss);
  if (!efficiency->has_mpi && factor == SL_FACTOR_TRANSFER)
    return g_strdup_printf(_("On an ideal network, the run would be %s shorter."), loss);
  if (!efficiency->has_mpi && factor == SL_FACTOR_OPENMP_PARALLEL)
    return g_strdup_printf(_("The CPU threads idle, synchronise or call a runtime for %s of the time."),
                           loss);
  return NULL;
}

char *sl_factor_sentence(const SlTrace *trace, const SlEfficiency *efficiency, SlFactor factor) {
  double value = efficiency->factors[factor];
  if (isnan(value) && isnan(efficiency->factors[SL_FACTOR_LOAD_BALANCE]))
    return g_strdup(_("There is no useful work here to measure it by."));
  if (isnan(value) && factor >= SL_FACTOR_GPU_PARALLEL)
    return g_strdup(_("No GPU computes here."));
  if (isnan(value) && factor >= SL_FACTOR_OPENMP_PARALLEL)
    return g_strdup(_("The threads do no work here to compare it with."));
  if (isnan(value) && trace->lacks_processes)
    return g_strdup(_("Unknown: a replay needs all processes."));
  if (isnan(value))
    return g_strdup(_("Unknown: too few messages and collectives are recorded for a replay."));
  g_autofree char *distance = sl_format_percent(fabs(1 - value));
  if (factor == SL_FACTOR_LOAD_BALANCE) {
    g_autofree char *busiest = sl_thread_label(&trace->threads[efficiency->busiest]);
    return g_strdup_printf(efficiency->has_gpus
                               ? _("The average thread or GPU does %s less useful work than the busiest, %s.")
                               : _("The average thread does %s less useful work than the busiest, %s."),
                           distance, busiest);
  }
  if (value > 1)
    return g_strdup_printf(_("Above 100 %%: this level makes up for losses at the others, by %s."), distance);
  char *special = describe_special_loss(efficiency, factor, distance);
  return special ? special : describe_loss(factor, distance);
}

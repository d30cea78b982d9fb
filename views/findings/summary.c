/* What the Summary page and the report both show. */
#include "core/i18n.h"
#include "views/findings/findings.h"
#include "views/waits/wording.h"

SlEfficiency *sl_summary_efficiency(const SlTrace *trace, const SlFilter *selection, SlJob *job,
                                    GError **error) {
  g_auto(SlDiagnosedPart) scope = {0};
  SlEfficiency efficiency;
  return sl_require_timed_calls(trace, error) &&
                 sl_diagnosed_part_choose(&scope, trace, selection, NULL, job, error) &&
                 sl_efficiency_measure(trace, scope.filter, &efficiency, 1, NULL, job, error)
             ? g_memdup2(&efficiency, sizeof efficiency)
             : NULL;
}

const char *sl_time_caveat(void) {
  return _(
      "Findings are ranked by their gain: what a fix would take off the clock, by a replay of the trace. An "
      "estimated gain is half of what the average thread loses. The other times are summed over all "
      "threads.");
}

SlRange sl_surroundings(const SlTrace *trace, SlRange range) {
  SlTicks length = sl_range_length(range),
          margin = MAX(length > 0 ? length : sl_range_length(trace->span) / 100, 1);
  return sl_range_intersect((SlRange){range.from - margin, range.to + margin}, trace->span);
}

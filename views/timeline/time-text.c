#include "core/i18n.h"
#include "table/format.h"
#include "views/timeline/parts.h"

SlAxis sl_time_axis(const SlTrace *trace, SlRange range) {
  if (trace->definitions->ticks_per_second == 0)
    return (SlAxis){_("Time in ticks"), SL_UNIT_COUNT, (double)(range.from - trace->origin),
                    (double)(range.to - trace->origin)};
  return (SlAxis){_("Time"), SL_UNIT_SECONDS, sl_trace_moment(trace, range.from),
                  sl_trace_moment(trace, range.to)};
}

char *sl_format_duration(const SlTrace *trace, SlTicks duration) {
  if (trace->definitions->ticks_per_second)
    return sl_format_seconds(sl_trace_seconds(trace, duration));
  g_autofree char *count = sl_format_count(duration);
  return g_strdup_printf(ngettext("%s tick", "%s ticks", duration), count);
}

char *sl_format_time(const SlTrace *trace, SlTicks time, SlTicks resolution) {
  if (trace->definitions->ticks_per_second == 0)
    return sl_format_duration(trace, time - trace->origin);
  return sl_format_moment(sl_trace_moment(trace, time), sl_trace_seconds(trace, MAX(resolution, 1)));
}

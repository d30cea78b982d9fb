#include "importers/attaching.h"

#include "core/error.h"
#include "core/i18n.h"
#include "table/format.h"

#include <math.h>

const SlChoice sl_attach_origins[] = {
    {"auto", N_("Automatic")},
    {"clock", N_("The trace's own clock")},
    {"start", N_("The start of the trace")},
    {"first", N_("The first sample")},
    {NULL},
};

const SlProblemKind sl_attachment_without_thread = {
    "attachment_without_thread",
    N_("An attached record is of a process or thread that the trace lacks, and was left out.")};
const SlProblemKind sl_attachment_outside_run = {
    "attachment_outside_run",
    N_("An attached record lies before the trace's first event or after its last, and was left out.")};

gboolean sl_attach_read_offset(const SlTrace *trace, const SlOptions *options, SlTicks *offset,
                               GError **error) {
  const char *text = sl_options_get(options, "attach-offset");
  double seconds = 0;
  if (text && !sl_parse_seconds(text + (*text == '-'), &seconds, error))
    return FALSE;
  double ticks = fmin(seconds * (double)trace->definitions->ticks_per_second, 0x1p60);
  *offset = llround(text && *text == '-' ? -ticks : ticks);
  return !text || trace->definitions->ticks_per_second ||
         sl_fail(error, SL_ERROR_USAGE, _("The clock of %s has no unit, so it takes no offset."),
                 trace->name);
}

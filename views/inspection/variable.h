/* What the inspector says of the selected variable. */
#pragma once

#include "views/inspection/inspection.h"

/* Leaves `inspection` empty where the trace has no such variable. FALSE if the job was cancelled. */
gboolean sl_inspect_variable(SlInspection *inspection, const SlRequest *request, GError **error);

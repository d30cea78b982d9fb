/* Files of other tools that Slackline does not read, but can say how to export. */
#pragma once

#include "importers/importer.h"

/* Fails with that advice where the file, or one in the folder, is such. */
gboolean sl_check_not_foreign(const SlProbe *probe, GError **error);

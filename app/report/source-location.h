/* Where in the program's source a finding lies. */
#pragma once

#include "app/report/compose.h"

/* Translated sentences: the file and line, and the call path. NULL for a finding about no code or variable.
 */
char *sl_describe_source(const SlReportSource *source, const SlFinding *finding);

/* Writes what feeds each variable as the CSV table that Slackline reads. */
#pragma once

#include "app/blame/program.h"

/* After sl_program_analyse(). */
GString *sl_blame_table(SlProgram *program);

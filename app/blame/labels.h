/* The names in the table. docs/blame.md describes them. */
#pragma once

#include "app/blame/program.h"

/* Marks the places that the rows write, and labels their roots and all functions. */
void sl_program_label(SlProgram *program);

void sl_append_label(GString *text, const SlDataPlace *place);
/* The same, but for the writes to the place itself, without those to its fields. */
void sl_append_own_label(GString *text, const SlDataPlace *place);
/* Whether those two differ. */
gboolean sl_has_own_label(const SlDataPlace *place);

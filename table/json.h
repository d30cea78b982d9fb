/* A table as JSON: every row, in full precision, the same in every locale. */
#pragma once

#include "table/table.h"

/* A list with one object for each row. An empty cell, like an infinite one, is null. */
char *sl_table_to_json(const SlTable *table);
/* The members of one row's object, without the braces. */
void sl_append_json_members(GString *json, const SlTable *table, guint row);

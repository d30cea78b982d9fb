/* Which column of a table holds which field: from its header, its dialect and the user's options. */
#pragma once

#include "core/options.h"
#include "importers/csv/dialects.h"
#include "importers/text/csv-reader.h"

extern const SlOptionSpec sl_mapping_options[];
extern const SlChoice sl_time_unit_choices[];

typedef struct {
  const SlDialect *dialect;
  guint columns[SL_N_FIELDS]; /* SL_NONE where the table lacks the field. */
  guint declined;             /* A bit for each field that the user has given no column. */
  gboolean is_split_by_node;  /* A process's number or name holds only on its node. */
  gboolean has_mpi_calls;     /* Messages follow from the names of the calls. */
} SlMapping;

/* Fails with SL_ERROR_USAGE where the options name an unknown field. */
gboolean sl_mapping_init(SlMapping *mapping, const SlCsv *csv, const SlOptions *options, GError **error);
/* Takes the column from any field that has it. */
void sl_mapping_assign(SlMapping *mapping, SlField field, guint column);
/* TRUE if any of sl_mapping_options is set. */
gboolean sl_options_choose_mapping(const SlOptions *options);
/* The first thing that it lacks: SL_FIELD_START, SL_FIELD_END (or what can replace it) or SL_FIELD_NAME.
 * Otherwise SL_N_FIELDS. */
SlField sl_mapping_lack(const SlMapping *mapping);
/* Fails with SL_ERROR_NEEDS_MAPPING unless there is a name and enough of the times. */
gboolean sl_mapping_check(const SlMapping *mapping, const SlCsv *csv, GError **error);

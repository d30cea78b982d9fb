/* The readers of the rows that are more than calls. Those that return FALSE have rejected the row. */
#pragma once

#include "importers/csv/event-table.h"
#include "importers/csv/row-types.h"

gboolean sl_row_read_definition(SlEventTable *table, SlCsvRowKind kind);
/* Where the row is a call as well, the event lies at that end of `extent` at which it happens. */
gboolean sl_row_read_event(SlEventTable *table, const SlRowType *type, SlRange extent);
gboolean sl_row_read_counter(SlEventTable *table, const char *name, SlTicks time);
gboolean sl_row_read_argument(SlEventTable *table, guint32 region);
gboolean sl_row_read_device_wait(SlEventTable *table);
/* Pipit writes OTF2's MPI records as instants. */
void sl_row_read_instant(SlEventTable *table, SlTicks time);

/* Fails the table if the run's clock is already another. */
gboolean sl_event_table_set_clock(SlEventTable *table, gint64 ticks_per_second);

/* Such calls are kept, and become calls and messages once all are known. */
gboolean sl_row_keep_mpi_call(SlEventTable *table, SlRange extent, guint32 region);

/* With `has_unit_row`, the present row has their units. */
void sl_event_table_find_gpu_columns(SlEventTable *table, gboolean has_unit_row);
/* The arguments and bytes of a call, if it is on a GPU. The end of `extent` may be SL_NO_TIME. */
gboolean sl_row_read_gpu_work(SlEventTable *table, SlRange extent, guint32 region);
/* `correlation` is 0 where the row has none. */
void sl_row_correlate(SlEventTable *table, guint32 region, guint64 correlation);
/* TRUE for GPU work that another kind of report has given. */
gboolean sl_row_is_repeated(const SlEventTable *table);
gboolean sl_row_read_allocation(SlEventTable *table);

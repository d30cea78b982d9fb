/* The part of an index file that is not columns: definitions, problems and the list of processes. */
#pragma once

#include "analysis/trace/process-store.h"

/* `stamp` says which state of the source files the trace was made from. */
GBytes *sl_directory_write(const SlTrace *trace, const char *stamp);
char *sl_directory_read_stamp(GBytes *directory);
/* NULL if it names a blob that is no process. */
SlTrace *sl_directory_read_trace(GBytes *directory, SlSpool *spool, guint n_record_tables, const char *name);

/* The part of an index file that is not columns: definitions, problems and the list of processes. */
#pragma once

#include "store/trace/process-store.h"

/* `stamp` says which state of the source files the trace was made from. */
GBytes *sl_directory_write(const SlTrace *trace, const char *stamp);
/* NULL if the bytes are no directory of that version of the format. */
GVariant *sl_directory_parse(GBytes *bytes, guint64 version);
const char *sl_directory_stamp(GVariant *directory);
/* Equal for equal definitions. */
guint64 sl_definitions_digest(const SlDefinitions *definitions);
/* NULL unless all that it names is there and, with `is_checked`, sound. */
SlTrace *sl_directory_read_trace(GVariant *directory, SlSpool *spool, guint64 version, gboolean is_checked,
                                 const char *name, SlJob *job);

/* The tables of known tools, told apart by their headers. */
#pragma once

#include "importers/csv/fields.h"

typedef enum {
  SL_QUIRK_GPU_TOOL = 1 << 0,             /* What has a device or a stream is a kernel or a copy. */
  SL_QUIRK_BINARY_SIZES = 1 << 1,         /* A KB is 1024 bytes. */
  SL_QUIRK_LEADING_COLON = 1 << 2,        /* Names follow their NVTX domain, which may be empty. */
  SL_QUIRK_ID_IN_NAME = 1 << 3,           /* A kernel's name ends in " [correlation]". */
  SL_QUIRK_MPI_CALLS = 1 << 4,            /* Messages follow from the names of the calls. */
  SL_QUIRK_GUARDED_TEXT = 1 << 5,         /* An apostrophe may keep a spreadsheet from running a name. */
  SL_QUIRK_ROW_FOR_EACH_COUNTER = 1 << 6, /* A kernel's row is repeated; the tag names the counter. */
  SL_QUIRK_ANYONES = 1 << 7,              /* People write it too, so a column of unknown title may matter. */
  SL_QUIRK_LABELS = 1 << 8,               /* Its ranges only name the work on a GPU. */
  SL_QUIRK_ALLOCATIONS = 1 << 9,          /* The name is an operation, and the id an address. */
  SL_QUIRK_SECOND_HAND = 1 << 10,         /* Another report has the same kernels, and tells more of them. */
} SlQuirk;

typedef struct {
  const char *format;       /* Stable, for scripts. */
  const char *signature[3]; /* Column keys that must all be there, each with its alternatives. */
  const char *time_unit;    /* Where the header names none. */
  guint quirks;
  const char *keys[SL_N_FIELDS]; /* In place of a field's usual keys. */
} SlDialect;

/* `columns` holds SlCsvColumn. A table of no known tool gets the dialect "csv". */
const SlDialect *sl_dialect_of(const GArray *columns);
/* An SlCsvKnows. */
gboolean sl_dialects_know(const char *key);

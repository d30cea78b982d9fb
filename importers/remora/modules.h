/* The readers of Remora's files, whose words are separated by blanks. */
#pragma once

#include "importers/text/lines.h"
#include "store/unordered/unordered.h"

typedef struct {
  SlUnordered *run;
  SlLines *lines;
  SlDraft *process;
  SlLocation *node;
  const char *node_name;
  const char *group;   /* What the names of its counters start with. */
  const char *unit;    /* Of the columns that name none. */
  SlTicks *first_time; /* The earliest in all files so far. */
  GPtrArray *words;    /* Of the present line. */
  char *text;
} SlRemoraFile;

static inline const char *sl_remora_word(const SlRemoraFile *file, guint word) {
  return word < file->words->len ? g_ptr_array_index(file->words, word) : "";
}

/* Defines one of the module's counters ahead of the others. Needs only the run, the group and the unit. */
void sl_remora_define_headline(const SlRemoraFile *file, const char *title);

void sl_remora_read_cpu(SlRemoraFile *file);
/* A header, then a time and values in each row. */
void sl_remora_read_table(SlRemoraFile *file);
/* Rows of nvidia-smi dmon. */
void sl_remora_read_gpu(SlRemoraFile *file);

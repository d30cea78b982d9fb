/* The lines of `perf script`. It prints the fields that the user chose, in a fixed order and without titles:
 *
 *   COMMAND PID/TID [CPU] MISC TOD TIME: PERIOD EVENT: TRACE ADDRESS DATA_SRC WEIGHT IP SYMBOL (MODULE)
 *     FILE:LINE
 *
 * With a stack, each frame has a line that begins with a tab, in place of IP SYMBOL (MODULE). */
#pragma once

#include "importers/sampling/code-tree.h"

/* A part of a line. No NUL ends it. */
typedef struct {
  const char *from, *to;
} SlPerfText;

static inline gsize sl_perf_length(SlPerfText text) {
  return (gsize)(text.to - text.from);
}

static inline gboolean sl_perf_begins(SlPerfText text, const char *prefix) {
  return sl_perf_length(text) >= strlen(prefix) && memcmp(text.from, prefix, strlen(prefix)) == 0;
}

static inline gboolean sl_perf_ends(SlPerfText text, const char *suffix) {
  return sl_perf_length(text) >= strlen(suffix) &&
         memcmp(text.to - strlen(suffix), suffix, strlen(suffix)) == 0;
}

static inline gboolean sl_perf_is_blank(char c) {
  return c == ' ' || c == '\t';
}

static inline SlPerfText sl_perf_trim(SlPerfText text) {
  while (text.from < text.to && sl_perf_is_blank(*text.from))
    text.from++;
  while (text.from < text.to && sl_perf_is_blank(text.to[-1]))
    text.to--;
  return text;
}

static inline SlPerfText sl_perf_first_word(SlPerfText text) {
  while (text.from < text.to && sl_perf_is_blank(*text.from))
    text.from++;
  const char *end = text.from;
  while (end < text.to && !sl_perf_is_blank(*end))
    end++;
  return (SlPerfText){text.from, end};
}

/* FALSE unless all of `text` is digits of that base, as perf prints them, and they fit. */
gboolean sl_perf_number(SlPerfText text, guint base, guint64 *value);
/* "12.345678" in nanoseconds. */
gboolean sl_perf_seconds(SlPerfText text, SlTicks *time);

/* The first line of a sample, or of a record such as PERF_RECORD_LOST. */
typedef struct {
  SlPerfText command, event; /* Empty where not printed. A record's name is its event. */
  SlPerfText rest;
  SlTicks time;
  guint64 period;    /* 0 where not printed. */
  guint32 pid, tid;  /* SL_NONE where not printed. One id alone is taken for the tid. */
  gboolean has_task; /* FALSE for the idle task, and for a task that perf could not tell. */
} SlPerfStart;

gboolean sl_perf_parse_start(SlPerfText line, SlPerfStart *start);

/* What follows the event's name. */
typedef struct {
  guint64 address, data_source, weight; /* 0 where not printed. */
  SlPerfText variable;                  /* The symbol at the address. */
  SlPerfText code;                      /* "IP SYMBOL (MODULE)"; empty for a sample with a stack. */
} SlPerfFields;

SlPerfFields sl_perf_parse_fields(SlPerfText rest, gboolean has_stack, gboolean is_tracepoint);

/* "SYMBOL+0x1f (MODULE)", and whatever follows. Either part is empty where unknown. */
void sl_perf_parse_symbol(SlPerfText text, SlPerfText *symbol, SlPerfText *module);
/* TRUE for a line that begins with an instruction's address. */
gboolean sl_perf_is_frame(SlPerfText line);

/* Turns the text of stacks into frames, and remembers what it has seen. */
typedef struct SlPerfStacks SlPerfStacks;

SlPerfStacks *sl_perf_stacks_new(SlCodeTree *tree, SlDefinitions *definitions);
void sl_perf_stacks_free(SlPerfStacks *stacks);
/* `lines` each end in a line feed: frames from the innermost outwards, each with or without a source line. */
guint32 sl_perf_stacks_frame(SlPerfStacks *stacks, SlPerfText lines);

/* LLVM bitcode, which the separate program slackline-blame turns into a blame table. */
#pragma once

#include "core/job.h"

static inline gboolean sl_is_bitcode(const char *head) {
  return g_str_has_prefix(head, "BC\xc0\xde");
}

/* The path of a temporary file with the table, for the caller to remove. */
char *sl_derive_blame_table(const GPtrArray *paths, SlJob *job, GError **error);

/* Queries to start from. */
#pragma once

typedef struct {
  const char *title; /* Marked with N_(). */
  const char *sql;
} SlSqlExample;

/* Ends with a NULL title. */
extern const SlSqlExample sl_sql_examples[];

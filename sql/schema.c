#include "sql/cells.h"
#include "sql/host.h"

extern const SlSqlTable sl_sql_run, sl_sql_problems, sl_sql_threads, sl_sql_callpaths, sl_sql_calls,
    sl_sql_profile, sl_sql_messages, sl_sql_traffic, sl_sql_message_sizes, sl_sql_waits, sl_sql_wait_totals,
    sl_sql_wait_sites, sl_sql_causes, sl_sql_delays, sl_sql_rank_delays, sl_sql_imbalance, sl_sql_mpi_costs,
    sl_sql_thread_imbalance, sl_sql_patterns, sl_sql_transfer_paths, sl_sql_mpi_paths, sl_sql_unexplained,
    sl_sql_critical_path, sl_sql_stalls, sl_sql_pageable_copies, sl_sql_iterations, sl_sql_loop,
    sl_sql_counters, sl_sql_counter_totals, sl_sql_derived_counters, sl_sql_files, sl_sql_variables,
    sl_sql_gpus, sl_sql_kernels, sl_sql_arguments;
extern const SlSqlTable sl_sql_cpi_stack, sl_sql_cpi_clusters, sl_sql_cpi_iterations, sl_sql_roofline,
    sl_sql_energy, sl_sql_meters;
extern const SlSqlTable sl_sql_samples, sl_sql_lines;

const SlSqlTable *const sl_sql_tables[] = {
    &sl_sql_run,
    &sl_sql_problems,
    &sl_sql_threads,
    &sl_sql_callpaths,
    &sl_sql_calls,
    &sl_sql_profile,
    &sl_sql_messages,
    &sl_sql_traffic,
    &sl_sql_message_sizes,
    &sl_sql_patterns,
    &sl_sql_waits,
    &sl_sql_wait_totals,
    &sl_sql_wait_sites,
    &sl_sql_unexplained,
    &sl_sql_critical_path,
    &sl_sql_causes,
    &sl_sql_delays,
    &sl_sql_rank_delays,
    &sl_sql_imbalance,
    &sl_sql_thread_imbalance,
    &sl_sql_transfer_paths,
    &sl_sql_mpi_paths,
    &sl_sql_mpi_costs,
    &sl_sql_stalls,
    &sl_sql_pageable_copies,
    &sl_sql_iterations,
    &sl_sql_loop,
    &sl_sql_counters,
    &sl_sql_counter_totals,
    &sl_sql_derived_counters,
    &sl_sql_cpi_stack,
    &sl_sql_cpi_clusters,
    &sl_sql_cpi_iterations,
    &sl_sql_roofline,
    &sl_sql_energy,
    &sl_sql_meters,
    &sl_sql_samples,
    &sl_sql_lines,
    &sl_sql_files,
    &sl_sql_variables,
    &sl_sql_gpus,
    &sl_sql_kernels,
    &sl_sql_arguments,
    NULL,
};

const SlSqlTable *sl_sql_table_find(const char *name) {
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++)
    if (g_str_equal((*table)->name, name))
      return *table;
  return NULL;
}

char *sl_sql_column_names(const SlSqlTable *table) {
  GString *names = g_string_new(table->columns->name);
  for (const SlColumn *column = table->columns + 1; column->name; column++)
    g_string_append_printf(names, ", %s", column->name);
  return g_string_free(names, FALSE);
}

const char *sl_sql_type(SlColumnKind kind) {
  return sl_column_holds_names(kind) ? "TEXT" : sl_column_holds_reals(kind) ? "REAL" : "INTEGER";
}

char *sl_sql_declare(const SlSqlTable *table) {
  GString *sql = g_string_new(NULL);
  g_string_printf(sql, "CREATE TABLE %s", table->name);
  for (const SlColumn *column = table->columns; column->name; column++)
    g_string_append_printf(sql, "%s%s %s", column == table->columns ? " (" : ", ", column->name,
                           sl_sql_type(column->kind));
  return g_string_free(g_string_append_c(sql, ')'), FALSE);
}

SlTable *sl_sql_schema(void) {
  static const SlColumn columns[] = {{"table", N_("Table"), SL_COLUMN_TEXT},
                                     {"description", N_("A row is"), SL_COLUMN_TEXT},
                                     {"columns", N_("Columns"), SL_COLUMN_TEXT}};
  SlTable *schema = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  for (const SlSqlTable *const *table = sl_sql_tables; *table; table++) {
    g_autofree char *names = sl_sql_column_names(*table);
    sl_sql_add_row(schema, sl_cell_text((*table)->name), sl_cell_text(_((*table)->summary)),
                   sl_cell_text(names));
  }
  return schema;
}

/* Tables that several rules read. Their queries are in resources/sql/. */
#include "sql/cells.h"

const SlSqlTable sl_sql_wait_sites = {
    "wait_sites",
    N_("The waits of one pattern in one region, and the region of the program that is their main cause"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("pattern", TEXT),
                       SL_SQL_COLUMN("waits", COUNT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("cause_path", ID),
                       SL_SQL_COLUMN("family", TEXT),
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       {NULL}},
    sl_sql_need_waits,
    .is_derived = TRUE,
};

const SlSqlTable sl_sql_rank_delays = {
    "rank_delays",
    N_("The waiting of other processes that one region of the program causes on one process"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       {NULL}},
    sl_sql_need_waits,
    .is_derived = TRUE,
};

const SlSqlTable sl_sql_imbalance = {
    "imbalance",
    N_("A region of the program that keeps other processes waiting, and how its time spreads over them"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("process_share", FRACTION),
                       SL_SQL_COLUMN("processes", COUNT),
                       SL_SQL_COLUMN("all_processes", COUNT),
                       SL_SQL_COLUMN("process_s", SECONDS),
                       SL_SQL_COLUMN("mean_s", SECONDS),
                       SL_SQL_COLUMN("most_s", SECONDS),
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       SL_SQL_COLUMN("at_once", REAL),
                       {NULL}},
    sl_sql_need_waits,
    .is_derived = TRUE,
};

const SlSqlTable sl_sql_thread_imbalance = {
    "thread_imbalance",
    N_("A region of the program that keeps other threads of its process waiting"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("waiting_s", SECONDS),
                       SL_RANGE_COLUMNS,
                       SL_SQL_COLUMN("lock_share", FRACTION),
                       SL_SQL_COLUMN("inferred_s", SECONDS),
                       SL_SQL_COLUMN("at_once", REAL),
                       {NULL}},
    sl_sql_need_waits,
    .is_derived = TRUE,
};

const SlSqlTable sl_sql_mpi_costs = {
    "mpi_costs",
    N_("The time in one MPI function beyond waiting, and where most of it is"),
    (const SlColumn[]){SL_THREAD_COLUMNS,
                       SL_SQL_COLUMN("path", ID),
                       SL_SQL_COLUMN("region", TEXT),
                       SL_SQL_COLUMN("kind", TEXT),
                       SL_SQL_COLUMN("visits", COUNT),
                       SL_SQL_COLUMN("cost_s", SECONDS),
                       SL_SQL_COLUMN("moves_data", ID),
                       {NULL}},
    sl_sql_need_waits,
    .is_derived = TRUE,
};

#include "sql/examples.h"

#include "core/i18n.h"

const SlSqlExample sl_sql_examples[] = {
    {N_("The regions that take the most time"),
     "SELECT region, sum(visits) AS visits,\n  sum(exclusive_s) AS exclusive_s\nFROM profile\nGROUP BY "
     "region\nORDER BY exclusive_s DESC"},
    {N_("The longest waits"), "SELECT process, thread, start_s, end_s,\n  duration_s, pattern, partner, "
                              "callpath\nFROM waits\nORDER BY duration_s DESC\nLIMIT 100"},
    {N_("What process 0 calls in the first 100 ms"),
     "SELECT process, thread, start_s, end_s, callpath\nFROM calls\nWHERE process = 0 AND start_s < "
     "0.1\nLIMIT 1000"},
    {N_("The messages that are longest under way"),
     "SELECT process, thread, start_s, end_s,\n  duration_s, receiver, bytes\nFROM messages\nORDER BY "
     "duration_s DESC\nLIMIT 100"},
    {N_("The slowest iterations"), "SELECT process, thread, start_s, end_s,\n  duration_s, iteration, "
                                   "cluster_name\nFROM iterations\nORDER BY duration_s DESC\nLIMIT 100"},
    {N_("Who causes the waiting"),
     "SELECT process, thread, start_s, end_s, callpath,\n  short_term_s + long_term_s AS waiting_s\nFROM "
     "causes\nORDER BY waiting_s DESC\nLIMIT 100"},
    {N_("The range of each counter"), "SELECT counter, unit, count(*) AS readings,\n  min(value) AS least, "
                                      "max(value) AS most\nFROM counters\nGROUP BY counter"},
    {NULL},
};

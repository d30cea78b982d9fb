/* An untied task may be suspended on one thread and go on on another, in the calls that it had open. Threads
 * are built one after another, so a look ahead finds those calls. */
#pragma once

#include "importers/otf2/archive.h"

typedef struct SlOtf2Migrations SlOtf2Migrations;

/* NULL where no task can move. */
SlOtf2Migrations *sl_otf2_migrations_find(const SlOtf2Archive *archive, const SlOtf2Process *process);
void sl_otf2_migrations_free(SlOtf2Migrations *migrations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlOtf2Migrations, sl_otf2_migrations_free)

/* For the task switch at `position` of a thread's file. The calls of the task that it suspends, if that goes
 * on elsewhere: their number. */
guint sl_otf2_departing_calls(const SlOtf2Migrations *migrations, guint32 thread, guint64 position);
/* The calls of the task that it takes over: regions, the outermost first. */
const guint32 *sl_otf2_arriving_calls(const SlOtf2Migrations *migrations, guint32 thread, guint64 position,
                                      guint *count);

/* The same id in all records. Generation 0 is a thread's implicit task, which gets 0. */
static inline guint64 sl_otf2_task_id(OTF2_CommRef team, guint32 creator, guint32 generation) {
  return generation ? sl_id_pair(team << 16 ^ creator, generation) : 0;
}

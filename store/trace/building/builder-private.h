/* The state that the parts of the builder share. */
#pragma once

#include "store/trace/building/lane-writer.h"
#include "store/trace/building/life.h"

/* An open call. */
typedef struct {
  SlTicks enter;
  guint32 region, path;
  guint32 call;         /* SL_NONE until a record needs it. */
  guint32 outer_anchor; /* The stack's anchor before it was entered. */
  gboolean is_grafted;  /* Its path does not lie below that of the frame under it. */
} SlFrame;

typedef struct {
  SlFrame *frames; /* frames[0] stands for the root, and frames[depth] is on top. */
  guint32 depth;
  guint32 anchor;     /* The path that the next call hangs below: most often the top frame's. */
  guint32 written;    /* The path of the lane's last change. */
  SlTicks sample_end; /* When `written`, a sample's context, expires; otherwise SL_NO_TIME. */
  guint64 task;
  guint32 task_floor;          /* The depth below the frames of an explicit task; 0 in the implicit one. */
  GHashTable *sites;           /* From the index of a call site in its context to that in the table. */
  GHashTable *suspended_tasks; /* From task to a GArray of SlFrame. */
} SlStack;

typedef struct SlMessageLog SlMessageLog;
typedef struct SlTeamLog SlTeamLog;
typedef struct SlCounterLog SlCounterLog;
typedef struct SlIoLog SlIoLog;
typedef struct SlDeviceLog SlDeviceLog;

struct SlBuilder {
  SlRange lane_span; /* Its end is the present time. */
  SlLaneWriter *writer;
  SlCallTree *tree;
  SlBuilderSetup setup;
  SlProcessDraft draft;
  guint32 thread; /* SL_NONE on a counter source, and before the first thread. */
  guint32 source;
  gboolean is_too_deep;
  SlMessageLog *messages;
  SlTeamLog *teams;
  SlCounterLog *counters;
  SlIoLog *io;
  SlDeviceLog *devices;
  GHashTable *open_transfers; /* Of the present thread, by match. */
  GArray *heap_events;
  SlStack stack;
};

#define SL_TABLE(builder, name) SL_DRAFT_TABLE(&(builder)->draft, name)
#define SL_RECORD(builder, Type, name, index) (&g_array_index(SL_TABLE(builder, name), Type, index))
/* Gives the record's index. */
#define SL_APPEND(builder, name, record) (g_array_append_val(SL_TABLE(builder, name), record)->len - 1)

/* Moves the clock to a record's time, and returns the time to use. */
SlTicks sl_builder_advance(SlBuilder *builder, SlTicks time);

/* Gives its offset in `names`. */
guint32 sl_builder_add_name(SlBuilder *builder, const char *name);
void sl_builder_end_location(SlBuilder *builder);

/* For a branch that meets what only its trunk can do. */
void sl_builder_abandon(SlBuilder *branch);
/* Both have ended their locations. The branch is of no use afterwards. */
void sl_builder_adopt(SlBuilder *trunk, SlBuilder *branch);
/* Its steps. `paths` gives the trunk's id for each of the branch's. */
void sl_adopt_lanes(SlProcessDraft *trunk, SlProcessDraft *branch, const guint32 *paths, guint32 n_paths);
/* Returns what the branch's posting orders now count from. */
guint32 sl_messages_adopt(SlBuilder *trunk, const SlBuilder *branch);
void sl_io_adopt(SlBuilder *trunk, const SlBuilder *branch);
void sl_devices_adopt(SlBuilder *trunk, const SlBuilder *branch);
void sl_memory_adopt(SlBuilder *trunk, const SlBuilder *branch, const guint32 *paths);

static inline guint32 sl_shifted_id(guint32 id, guint32 first) {
  return id == SL_NONE ? SL_NONE : first + id;
}

/* One for each kind of event. */
typedef void SlEventHandler(SlBuilder *builder, SlTicks time, const SlEvent *event);
SlEventHandler sl_on_send, sl_on_complete_send, sl_on_post, sl_on_receive, sl_on_cancel,
    sl_on_begin_collective, sl_on_end_collective, sl_on_join, sl_on_fork, sl_on_begin_team, sl_on_end_team,
    sl_on_acquire, sl_on_release, sl_on_thread, sl_on_window_sync, sl_on_task, sl_on_transfer,
    sl_on_complete_transfer;

void sl_stack_init(SlStack *stack);
void sl_stack_clear(SlStack *stack);
void sl_stack_end_lane(SlBuilder *builder);

SlMessageLog *sl_message_log_new(void);
void sl_message_log_free(SlMessageLog *log);
GArray **sl_message_log_steps(SlMessageLog *log);
void sl_messages_end_thread(SlBuilder *builder);
void sl_messages_finish(SlBuilder *builder);

SlTeamLog *sl_team_log_new(void);
void sl_team_log_free(SlTeamLog *log);
void sl_teams_enter_barrier(SlBuilder *builder, guint32 call);
/* The path that a worker's calls hang below; the root on any other thread. */
guint32 sl_teams_inherited_path(const SlBuilder *builder);
void sl_teams_end_thread(SlBuilder *builder);

SlCounterLog *sl_counter_log_new(void);
void sl_counter_log_free(SlCounterLog *log);
void sl_counters_end_location(SlBuilder *builder);

SlIoLog *sl_io_log_new(void);
void sl_io_log_free(SlIoLog *log);
void sl_io_end_thread(SlBuilder *builder);
void sl_io_finish(SlBuilder *builder);

SlDeviceLog *sl_device_log_new(void);
void sl_device_log_free(SlDeviceLog *log);
void sl_devices_finish(SlBuilder *builder);

GArray *sl_heap_events_new(void);
void sl_memory_finish(SlBuilder *builder);

/* I/O operations. One that is issued goes on beside the program, and any thread may test or complete it, so
 * those steps are logged, and paired in time order once the process is whole. */
#include "core/i18n.h"
#include "core/id-map.h"
#include "core/order.h"
#include "store/trace/building/builder-private.h"

static const SlProblemKind unmatched_io = {
    "unmatched_io", N_("An I/O operation completes whose begin was not recorded. Its bytes are left out.")};

typedef enum { ISSUED, TESTED, COMPLETED } StepKind;

typedef struct {
  SlTicks time;
  guint64 match, bytes;
  guint32 record; /* The operation that is issued; otherwise the wait for it. */
  StepKind kind;
} Step;

struct SlIoLog {
  GArray *steps;

  /* Of the present thread. */
  GHashTable *open; /* By match: what is begun, and neither issued nor complete. */
  SlTicks counted_until;
};

SlIoLog *sl_io_log_new(void) {
  SlIoLog *log = g_new(SlIoLog, 1);
  *log = (SlIoLog){g_array_new(FALSE, FALSE, sizeof(Step)), sl_id_map_new(), SL_NO_TIME};
  return log;
}

void sl_io_log_free(SlIoLog *log) {
  g_array_unref(log->steps);
  g_hash_table_unref(log->open);
  g_free(log);
}

void sl_io_end_thread(SlBuilder *builder) {
  g_hash_table_remove_all(builder->io->open);
  builder->io->counted_until = SL_NO_TIME;
}

void sl_builder_begin_io(SlBuilder *builder, SlTicks time, SlIoKind kind, guint32 file, gboolean is_nested,
                         guint64 match) {
  guint32 call = sl_builder_current_call(builder, time);
  SlIoOperation operation = {builder->lane_span.to, SL_NO_TIME, SL_UNKNOWN_BYTES, call, file, kind,
                             (guint16)is_nested};
  sl_id_map_set(builder->io->open, match, SL_APPEND(builder, io_operations, operation));
}

/* Ends the time of an operation that this thread has begun. SL_NONE if there is none. */
static guint32 end_open(SlBuilder *builder, SlTicks time, guint64 match) {
  time = sl_builder_advance(builder, time);
  guint32 index = sl_id_map_take(builder->io->open, match);
  if (index == SL_NONE)
    return SL_NONE;
  SlIoOperation *operation = SL_RECORD(builder, SlIoOperation, io_operations, index);
  operation->end = time;
  if (!operation->is_nested)
    builder->io->counted_until = time;
  return index;
}

void sl_builder_issue_io(SlBuilder *builder, SlTicks time, guint64 match) {
  guint32 index = end_open(builder, time, match);
  if (index != SL_NONE)
    g_array_append_vals(builder->io->steps, &(Step){builder->lane_span.to, match, 0, index, ISSUED}, 1);
}

/* A library's call has waited since it was entered, or since its last operation. Own code does not wait. */
static void add_wait(SlBuilder *builder, SlTicks time, Step step) {
  SlIoOperation wait = {.call = sl_builder_current_call(builder, time), .is_wait = TRUE};
  step.time = wait.begin = wait.end = builder->lane_span.to;
  SlTicks enter;
  guint32 region = sl_builder_open_call(builder, &enter);
  if (region != SL_NONE &&
      sl_definitions_region(builder->setup.definitions, region)->activity != SL_ACTIVITY_USER)
    wait.begin = MAX(enter, builder->io->counted_until);
  builder->io->counted_until = wait.end;
  step.record = SL_APPEND(builder, io_operations, wait);
  g_array_append_val(builder->io->steps, step);
}

void sl_builder_test_io(SlBuilder *builder, SlTicks time, guint64 match) {
  add_wait(builder, time, (Step){.match = match, .kind = TESTED});
}

void sl_builder_complete_io(SlBuilder *builder, SlTicks time, guint64 bytes, guint64 match) {
  guint32 index = end_open(builder, time, match);
  if (index != SL_NONE)
    SL_RECORD(builder, SlIoOperation, io_operations, index)->bytes = bytes;
  else
    add_wait(builder, builder->lane_span.to, (Step){.match = match, .bytes = bytes, .kind = COMPLETED});
}

void sl_io_adopt(SlBuilder *trunk, const SlBuilder *branch) {
  for (guint i = 0; i < branch->io->steps->len; i++) {
    Step step = g_array_index(branch->io->steps, Step, i);
    step.record += SL_TABLE(trunk, io_operations)->len;
    g_array_append_val(trunk->io->steps, step);
  }
}

static void pair_wait(SlBuilder *builder, const Step *step, guint32 issued) {
  SlIoOperation *wait = SL_RECORD(builder, SlIoOperation, io_operations, step->record);
  if (issued == SL_NONE) {
    wait->call = SL_NONE;
    sl_builder_report(builder, &unmatched_io, step->kind == COMPLETED);
    return;
  }
  SlIoOperation *operation = SL_RECORD(builder, SlIoOperation, io_operations, issued);
  wait->file = operation->file;
  wait->kind = operation->kind;
  wait->is_nested = operation->is_nested;
  if (step->kind == COMPLETED)
    operation->bytes = step->bytes;
}

void sl_io_finish(SlBuilder *builder) {
  GArray *steps = builder->io->steps, *operations = SL_TABLE(builder, io_operations);
  g_array_sort(steps, sl_compare_int64);
  g_autoptr(GHashTable) issued = sl_id_map_new();
  for (guint i = 0; i < steps->len; i++) {
    const Step *step = &g_array_index(steps, Step, i);
    if (step->kind == ISSUED)
      sl_id_map_set(issued, step->match, step->record);
    else
      pair_wait(builder, step, (step->kind == TESTED ? sl_id_map_get : sl_id_map_take)(issued, step->match));
  }
  guint kept = 0;
  for (guint i = 0; i < operations->len; i++)
    if (g_array_index(operations, SlIoOperation, i).call != SL_NONE)
      g_array_index(operations, SlIoOperation, kept++) = g_array_index(operations, SlIoOperation, i);
  g_array_set_size(operations, kept);
}

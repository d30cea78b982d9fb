/* The ranges and marks that a program names through NVTX. */
#include "importers/nsys/report.h"

enum {
  MARK = 34,
  PUSHED_RANGE = 59,
  STARTED_RANGE = 60,
  IMPORTED_MARK = 65,
  IMPORTED_PUSHED = 70,
  IMPORTED_STARTED = 71
};
enum {
  TYPE = SL_NSYS_FURTHER,
  TEXT,
  TEXT_ID,
  ENDING_THREAD,
  JSON,
  JSON_ID,
  BLOB,
  UNSIGNED,
  SIGNED,
  REAL = SIGNED + 3,
  N_COLUMNS = REAL + 2
};

static const char columns[] =
    "start end globalTid eventType text textId endGlobalTid jsonText jsonTextId binaryData "
    "uint64Value int64Value uint32Value int32Value doubleValue floatValue";

/* Old exports have no NULL: there, every member of the union that is not in use reads 0. */
static void add_number(const SlNsysReport *report, SlCallArguments *arguments) {
  SlArgument found = {0};
  guint n_present = 0;
  for (int column = UNSIGNED; column < N_COLUMNS; column++) {
    double real;
    if (!sl_database_real(report->database, column, &real) || (n_present++ > 0 && real == 0))
      continue;
    found = column >= REAL
                ? (SlArgument){{.real = real}, .type = SL_ARGUMENT_REAL}
                : (SlArgument){{sl_database_integer(report->database, column, 0)},
                               .type = column == UNSIGNED ? SL_ARGUMENT_UNSIGNED : SL_ARGUMENT_INTEGER};
  }
  if (n_present == 1 || found.value.integer != 0)
    sl_arguments_add(arguments, "payload", found);
}

static void add_payloads(const SlNsysReport *report, SlCallArguments *arguments, GHashTable *schemas) {
  add_number(report, arguments);
  const char *json = sl_database_text(report->database, JSON);
  sl_arguments_add_text(arguments, "payload", json ? json : sl_nsys_string(report, JSON_ID));
  gsize size;
  const guint8 *blob = sl_database_bytes(report->database, BLOB, &size);
  sl_arguments_add_payload(arguments, schemas, blob, size);
}

static void add_range(SlNsysReport *report, SlRange extent, GHashTable *schemas) {
  SlDatabase *database = report->database;
  SlCallArguments arguments = {report->whole->run};
  const char *text = sl_database_text(database, TEXT);
  g_autofree char *name =
      sl_arguments_take_from_name(&arguments, text && *text ? text : sl_nsys_name(report, TEXT_ID));
  add_payloads(report, &arguments, schemas);
  gboolean is_nccl = g_str_has_prefix(name, "nccl") && g_ascii_isupper(name[strlen("nccl")]);
  guint32 region =
      sl_unordered_region(report->whole->run, name, is_nccl ? SL_ACTIVITY_GPU_API : SL_ACTIVITY_USER);
  SlNsysThread *thread = sl_nsys_thread(report);
  gint64 ending = sl_database_integer(database, ENDING_THREAD, 0);
  /* What another thread ends is not what this one was doing. */
  gboolean is_handed_over = ending && ending != sl_database_integer(database, SL_NSYS_OWNER, 0);
  SlLocation *location = is_handed_over ? sl_nsys_thread_labels(thread, "ranges") : thread->location;
  sl_nsys_note_call(report, thread, is_handed_over ? (SlRange){extent.from, extent.from} : extent);
  sl_location_call(location, extent, region);
  sl_arguments_attach(&arguments, location, extent.from, region);
}

/* Ranges that never ended come last, when the report's last time is known. */
void sl_nsys_read_nvtx(SlNsysReport *report) {
  SlDatabase *database = report->database;
  g_autoptr(GHashTable) schemas = sl_nsys_read_schemas(report);
  gboolean has_open = FALSE;
  for (guint round = 0; round <= (guint)has_open; round++)
    for (sl_database_scan(database, "NVTX_EVENTS", columns); sl_database_next(database);) {
      gint64 type = sl_database_integer(database, TYPE, PUSHED_RANGE);
      gboolean is_mark = type == MARK || type == IMPORTED_MARK;
      if (!is_mark && type != PUSHED_RANGE && type != STARTED_RANGE && type != IMPORTED_PUSHED &&
          type != IMPORTED_STARTED)
        continue;
      SlRange extent = {sl_nsys_time(report, SL_NSYS_START),
                        sl_nsys_time(report, is_mark ? SL_NSYS_START : SL_NSYS_END)};
      has_open |= extent.to == SL_NO_TIME;
      if ((extent.to == SL_NO_TIME) == (round == 1) && sl_nsys_accept(report, &extent))
        add_range(report, extent, schemas);
    }
}

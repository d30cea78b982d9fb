/* Adds the events of a file to its run. */
#include "importers/chrome/file.h"
#include "importers/gpu/gpu-memory.h"
#include "importers/text/known-names.h"
#include "importers/text/numbers.h"

/* What a text of the file is in the run. Ids are one higher, and 0 until they are needed. */
typedef struct {
  guint32 string, counter;
  guint32 regions[SL_PLACE_PROFILER + 1]; /* By the kind of place. */
  gboolean names_work;
} Meaning;

typedef struct {
  SlChromeFile *file;
  SlUnordered *run;
  SlChromePlacer placer;
  Meaning *meanings;
  SlArgument *arguments; /* Those of the file, with the strings of the run. */
} Adder;

static guint32 find_string(const Adder *adder, guint32 text) {
  Meaning *meaning = &adder->meanings[text];
  if (!meaning->string)
    meaning->string = sl_unordered_string(adder->run, sl_chrome_text(adder->file, text)) + 1;
  return meaning->string - 1;
}

static SlArgument *translate_arguments(const Adder *adder) {
  const GArray *values = sl_argument_log_values(adder->file->arguments);
  SlArgument *arguments = g_memdup2(values->data, values->len * sizeof *arguments);
  for (guint i = 0; i < values->len; i++) {
    arguments[i].name = find_string(adder, arguments[i].name);
    if (arguments[i].type == SL_ARGUMENT_TEXT)
      arguments[i].value.text = find_string(adder, arguments[i].value.text);
  }
  return arguments;
}

static SlActivity activity_of(const SlChromeEvent *event, SlChromePlaceKind kind, const char *name) {
  if (kind == SL_PLACE_PROFILER)
    return SL_ACTIVITY_MEASUREMENT;
  if (kind == SL_PLACE_STREAM) {
    gboolean is_copy = (event->category >= SL_WORD_COPY && event->category <= SL_WORD_OLD_FILL) ||
                       sl_is_gpu_copy(name) || g_str_has_prefix(name, "Memcpy") ||
                       g_str_equal(name, "Memset");
    return is_copy ? SL_ACTIVITY_GPU_COPY : SL_ACTIVITY_GPU_KERNEL;
  }
  gboolean is_runtime = event->category >= SL_WORD_RUNTIME && event->category <= SL_WORD_XPU_RUNTIME;
  return is_runtime || event->category == SL_WORD_SYNC ? SL_ACTIVITY_GPU_API : SL_ACTIVITY_USER;
}

/* A compiled operator, or a label, may have the very name of its kernel, but is no GPU work. */
static guint32 find_region(const Adder *adder, const SlChromeEvent *event, SlChromePlaceKind kind) {
  Meaning *meaning = &adder->meanings[event->name];
  if (!meaning->regions[kind]) {
    const char *name = event->name ? sl_chrome_text(adder->file, event->name) : "(unnamed)";
    g_autofree char *distinct =
        g_strconcat(name, meaning->names_work && kind != SL_PLACE_STREAM ? " (host)" : "", NULL);
    meaning->regions[kind] = sl_unordered_region(adder->run, distinct, activity_of(event, kind, name)) + 1;
  }
  return meaning->regions[kind] - 1;
}

static void add_device_sync(Adder *adder, const SlChromeEvent *event, SlTicks time) {
  const SlChromeFile *file = adder->file;
  const SlChromePlace *place = sl_chrome_place(file, event);
  SlLocation *own = sl_chrome_stream_named(&adder->placer, sl_chrome_text(file, place->thread));
  SlDeviceSync sync = {event->correlation, .time = time};
  if (event->name == SL_WORD_STREAM_SYNC) {
    sync.awaited_stream = own;
  } else if (event->name == SL_WORD_EVENT_SYNC || event->name == SL_WORD_STREAM_WAIT) {
    g_autofree char *id =
        g_strdup_printf("%" G_GINT64_FORMAT, sl_chrome_integer(file, event, SL_WORD_AWAITED_STREAM));
    sync.has_event = TRUE;
    sync.event_record = (guint64)sl_chrome_integer(file, event, SL_WORD_EVENT_RECORD);
    sync.awaited_stream = sl_chrome_stream_named(&adder->placer, id);
    sync.waiting_stream = event->name == SL_WORD_STREAM_WAIT ? own : NULL;
  }
  if (event->name == SL_WORD_CONTEXT_SYNC ||
      (sync.awaited_stream && (own || event->name != SL_WORD_STREAM_WAIT)))
    sl_draft_device_sync(sl_chrome_process_of(&adder->placer, place), &sync);
}

static void add_details(Adder *adder, const SlChromeEvent *event, SlLocation *location, SlRange extent,
                        guint32 region) {
  const SlChromeFile *file = adder->file;
  SlChromePlaceKind kind = sl_chrome_place(file, event)->kind;
  for (guint i = 0; i < event->n_lists; i++) {
    const SlArgumentList *list =
        &g_array_index(sl_argument_log_lists(file->arguments), SlArgumentList, event->first_list + i);
    sl_location_arguments(location, extent.from, region, adder->arguments + list->first, list->count);
  }
  if (event->phase != 'X')
    return;
  if (event->correlation && kind <= SL_PLACE_STREAM)
    sl_location_correlate(location, extent, region, event->correlation);
  if (event->category == SL_WORD_SYNC)
    add_device_sync(adder, event, extent.from);
  const SlRegion *defined =
      sl_definitions_region(sl_import_definitions(sl_unordered_import(adder->run)), region);
  gint64 bytes =
      defined->activity == SL_ACTIVITY_GPU_COPY ? sl_chrome_integer(file, event, SL_WORD_BYTES) : -1;
  if (bytes >= 0)
    sl_location_named_copy(location, extent, defined->name, (guint64)bytes);
}

/* An instant is a call of no length. One that stands alone, as the profiler's own do, makes no thread. */
static void add_call(Adder *adder, const SlChromeEvent *event, SlRange extent) {
  SlChromePlace *place = sl_chrome_place(adder->file, event);
  gboolean is_label = event->phase == 'i' && (!place->has_calls || place->kind == SL_PLACE_STREAM);
  SlLocation *location = is_label ? sl_draft_labels(sl_chrome_main_process(&adder->placer),
                                                    adder->file->is_pytorch ? "Profiler" : "Instant events")
                                  : sl_chrome_location_of(&adder->placer, place);
  guint32 region = find_region(adder, event, is_label ? SL_PLACE_THREAD : place->kind);
  if (event->phase == 'B')
    sl_location_enter(location, extent.from, region);
  else if (event->phase == 'r')
    sl_location_resumed_call(location, extent, region);
  else if (event->phase == 'b')
    sl_location_call_aside(location, extent, region, event->series);
  else
    sl_location_call(location, extent, region);
  add_details(adder, event, location, extent, region);
}

static void add_counter(Adder *adder, const SlChromeEvent *event, SlTicks time) {
  Meaning *meaning = &adder->meanings[event->name];
  if (!meaning->counter) {
    SlCounter counter = {sl_chrome_text(adder->file, event->name),
                         event->category == SL_WORD_MEMORY ? "B" : "", SL_COUNTER_ABSOLUTE,
                         SL_COUNTER_UNTIL_NEXT};
    meaning->counter = sl_unordered_counter(adder->run, &counter) + 1;
  }
  SlDraft *process = sl_chrome_process_of(&adder->placer, sl_chrome_place(adder->file, event));
  SlLocation *source = event->gpu ? sl_gpu_memory_source(process, sl_chrome_text(adder->file, event->gpu))
                                  : sl_draft_counter_source(process, "Counters");
  sl_location_counter(source, time, meaning->counter - 1, event->value);
}

/* Work that was never stamped stays at 0, where it is recognised. */
static SlRange absolute_extent(const Adder *adder, const SlChromeEvent *event) {
  SlTicks base = adder->file->base;
  gboolean is_unstamped = event->extent.from == 0 &&
                          adder->placer.span.from > sl_range_length(adder->placer.span) &&
                          adder->placer.span.from <= adder->placer.span.to &&
                          sl_chrome_place(adder->file, event)->kind != SL_PLACE_THREAD;
  if (is_unstamped || event->extent.to > SL_LATEST_NANOSECOND - base)
    base = 0;
  return (SlRange){event->extent.from + base, event->extent.to + base};
}

static void add_event(Adder *adder, const SlChromeEvent *event) {
  SlRange extent = absolute_extent(adder, event);
  if (event->phase == 'E')
    sl_location_leave(sl_chrome_location_of(&adder->placer, sl_chrome_place(adder->file, event)), extent.from,
                      SL_NONE);
  else if (event->phase == 'C')
    add_counter(adder, event, extent.from);
  else if (event->phase != 's' && event->phase != 'e')
    add_call(adder, event, extent);
}

void sl_chrome_add_file(SlChromeFile *file, SlChromeRun *run) {
  g_autofree Meaning *meanings = g_new0(Meaning, sl_texts_count(file->texts));
  Adder adder = {file, run->unordered, .meanings = meanings};
  sl_unordered_set_source(run->unordered, file->path);
  sl_chrome_define_groups(file, run);
  sl_chrome_placer_init(&adder.placer, file, run);
  adder.arguments = translate_arguments(&adder);
  const SlChromeEvent *events = (const SlChromeEvent *)file->events->data;
  for (guint i = 0; i < file->events->len; i++)
    if (events[i].phase == 'X' && sl_chrome_place(file, &events[i])->kind == SL_PLACE_STREAM)
      meanings[events[i].name].names_work = TRUE;
  for (guint i = 0; i < file->events->len && !sl_unordered_has_failed(run->unordered); i++)
    add_event(&adder, &events[i]);
  g_free(adder.arguments);
  sl_chrome_placer_clear(&adder.placer);
}

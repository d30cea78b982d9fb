#include "importers/chrome/file.h"

/* A process without a rank, and the time that its files cover so far. */
typedef struct {
  SlDraft *process;
  SlRange span;
} Window;

void sl_chrome_placer_init(SlChromePlacer *placer, SlChromeFile *file, SlChromeRun *run) {
  *placer = (SlChromePlacer){file,
                             run,
                             SL_NO_SPAN,
                             SL_NONE,
                             g_hash_table_new(NULL, NULL),
                             g_hash_table_new(g_str_hash, g_str_equal)};
  for (guint i = 0; i < file->events->len; i++) {
    const SlChromeEvent *event = &g_array_index(file->events, SlChromeEvent, i);
    const SlChromePlace *place = sl_chrome_place(file, event);
    if (place->kind == SL_PLACE_THREAD && place->has_calls && event->phase != 's') {
      placer->span = sl_span_union(placer->span, event->extent);
      placer->main_pid = placer->main_pid == SL_NONE ? place->process : placer->main_pid;
    }
  }
  for (guint i = 0; i < file->places->len; i++) {
    SlChromePlace *place = &g_array_index(file->places, SlChromePlace, i);
    placer->main_pid = placer->main_pid == SL_NONE ? place->process : placer->main_pid;
    if (place->kind == SL_PLACE_STREAM)
      g_hash_table_insert(placer->streams, (gpointer)sl_chrome_text(file, place->thread), place);
  }
}

void sl_chrome_placer_clear(SlChromePlacer *placer) {
  g_hash_table_unref(placer->processes);
  g_hash_table_unref(placer->streams);
}

static SlDraft *new_process(const SlChromePlacer *placer, guint32 pid) {
  g_autofree char *shown = g_filename_display_name(placer->file->path);
  g_autofree char *key = g_strconcat(shown, "\n", sl_chrome_text(placer->file, pid), NULL);
  return sl_unordered_process(placer->run->unordered, key);
}

/* PyTorch writes a file for each profiling window. Containers share pids too, but run at the same time. */
static SlDraft *continued_process(const SlChromePlacer *placer, guint32 pid) {
  const SlChromeFile *file = placer->file;
  g_autofree char *key = g_strconcat(sl_chrome_text(file, file->host), "\n", sl_chrome_text(file, pid), NULL);
  GArray *windows = g_hash_table_lookup(placer->run->windows, key);
  if (!windows) {
    windows = g_array_new(FALSE, FALSE, sizeof(Window));
    g_hash_table_insert(placer->run->windows, g_steal_pointer(&key), windows);
  }
  SlRange span = {placer->span.from + file->base, placer->span.to + file->base};
  SlDraft *process = NULL;
  for (guint i = 0; i < windows->len && !process; i++) {
    process = g_array_index(windows, Window, i).process;
    for (guint other = 0; other < windows->len && process; other++) {
      const Window *window = &g_array_index(windows, Window, other);
      if (window->process == process && window->span.from < span.to && span.from < window->span.to)
        process = NULL;
    }
  }
  Window window = {process ? process : new_process(placer, pid), span};
  g_array_append_val(windows, window);
  return window.process;
}

static SlDraft *find_process(SlChromePlacer *placer, guint32 pid) {
  const SlChromeFile *file = placer->file;
  SlDraft *process = g_hash_table_lookup(placer->processes, GUINT_TO_POINTER(pid));
  if (process)
    return process;
  if (file->rank != SL_NONE)
    process = sl_unordered_rank(placer->run->unordered, file->rank);
  else if ((file->is_pytorch || file->is_one_process) && placer->span.from <= placer->span.to)
    process = continued_process(placer, pid);
  else
    process = new_process(placer, pid);
  const char *name = sl_chrome_given_name(file, &(SlChromePlace){pid}, FALSE);
  if (*name && file->rank == SL_NONE && !file->has_exact_times)
    sl_draft_set_name(process, name);
  if (file->host != SL_WORD_EMPTY)
    sl_draft_set_node(process, sl_chrome_text(file, file->host));
  g_hash_table_insert(placer->processes, GUINT_TO_POINTER(pid), process);
  return process;
}

SlDraft *sl_chrome_main_process(SlChromePlacer *placer) {
  return find_process(placer, placer->main_pid);
}

SlDraft *sl_chrome_process_of(SlChromePlacer *placer, const SlChromePlace *place) {
  gboolean is_own = !placer->file->is_one_process && place->kind != SL_PLACE_PROFILER;
  return find_process(placer, is_own ? place->process : placer->main_pid);
}

static SlLocation *find_thread(const SlChromeFile *file, SlDraft *process, const SlChromePlace *place) {
  /* Where several pids make one process, their tids may coincide. */
  const char *tid = sl_chrome_text(file, place->thread), *name = sl_chrome_given_name(file, place, TRUE);
  /* A negative id of PyTorch is a large one that overflowed. Its later versions drop the sign. */
  const char *unsigned_tid = tid + (file->is_pytorch && *tid == '-');
  g_autofree char *id = g_strjoin("\n", unsigned_tid, sl_chrome_text(file, place->process), NULL);
  g_autofree char *numbered =
      g_strconcat(g_ascii_isdigit(tid[*tid == '-']) ? "Thread " : "", *tid ? tid : "Thread 0", NULL);
  SlLocation *thread = sl_draft_thread(process, id);
  sl_location_set_name(thread, *name ? name : numbered);
  return thread;
}

SlLocation *sl_chrome_location_of(SlChromePlacer *placer, SlChromePlace *place) {
  if (place->location)
    return place->location;
  const SlChromeFile *file = placer->file;
  SlDraft *process = sl_chrome_process_of(placer, place);
  if (place->kind == SL_PLACE_THREAD)
    return place->location = find_thread(file, process, place);
  if (place->kind == SL_PLACE_PROFILER)
    return place->location = sl_draft_labels(process, "Profiler");
  const char *device = sl_chrome_text(file, place->device), *id = sl_chrome_text(file, place->thread);
  const char *name = sl_chrome_given_name(file, place, TRUE);
  if (place->kind == SL_PLACE_STREAM_LABELS && !g_hash_table_contains(placer->streams, id)) {
    g_autofree char *title =
        g_strdup_printf("GPU %s, %s", device, *name && !file->is_pytorch ? name : "labels");
    return place->location = sl_draft_labels(process, title);
  }
  SlLocation *stream = sl_draft_stream(process, device, id);
  return place->location = place->kind == SL_PLACE_STREAM ? stream : sl_location_labels(stream);
}

SlLocation *sl_chrome_stream_named(SlChromePlacer *placer, const char *id) {
  SlChromePlace *place = g_hash_table_lookup(placer->streams, id);
  return place ? sl_chrome_location_of(placer, place) : NULL;
}

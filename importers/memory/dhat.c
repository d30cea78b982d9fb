/* The JSON of Valgrind's DHAT, version 2: totals for each allocating stack, then the table of frames. */
#include "importers/memory/recording.h"

#include "core/error.h"
#include "core/i18n.h"
#include "importers/text/json.h"
#include "importers/text/numbers.h"

static const SlProblemKind bad_site = {
    "bad_dhat_site", N_("An allocation site has a total that is no count, and was left out.")};
static const SlProblemKind missing_frame = {
    "missing_dhat_frame", N_("A stack refers to a frame that the file lacks. It is shown as “???”.")};

typedef struct {
  SlHeapSite totals;
  guint first_frame, end_frame; /* In `stacks`. */
  gboolean is_bad;
} Site;

typedef struct {
  char *function, *file; /* The file is NULL where unknown. */
  char *title;           /* "make_grid (grid.c:12)" */
  guint32 line;
  gboolean is_allocator, is_library;
} Frame;

typedef struct {
  GArray *sites, *stacks, *frames;
  guint64 version, pid;
  char *mode;
} Profile;

/* The text behind the address reads "function (file:line)" or "function (in object)". */
static Frame parse_frame(const char *text) {
  const char *colon = g_str_has_prefix(text, "0x") ? strstr(text, ": ") : NULL;
  text = colon ? colon + 2 : text;
  const char *place = g_str_has_suffix(text, ")") ? g_strrstr(text, " (") : NULL;
  Frame frame = {place ? g_strndup(text, (gsize)(place - text)) : g_strdup(text), .line = SL_NONE};
  const char *line = place && !g_str_has_prefix(place, " (in ") ? strrchr(place, ':') : NULL;
  if (line) {
    frame.file = g_strndup(place + 2, (gsize)(line - place - 2));
    frame.line = (guint32)g_ascii_strtoull(line + 1, NULL, 10);
  }
  gboolean is_named = !g_str_equal(frame.function, "???");
  if (!is_named && place && strchr(place, '/')) {
    g_free(frame.function);
    frame.function = g_strconcat("??? (in ", strrchr(place, '/') + 1, NULL);
  }
  frame.title = g_strdup(line ? text : frame.function);
  frame.is_allocator = place && (strstr(place, "vgpreload_") || strstr(place, "vg_replace_malloc"));
  gssize head = (gssize)strcspn(frame.function, "(<");
  frame.is_library =
      g_strstr_len(frame.function, head, "std::") || g_strstr_len(frame.function, head, "__gnu_cxx::");
  return frame;
}

static void clear_frame(gpointer data) {
  Frame *frame = data;
  g_free(frame->function);
  g_free(frame->file);
  g_free(frame->title);
}

static gboolean parse_count(const char *text, guint64 *value) {
  gint64 count;
  if (sl_parse_scaled(text, '.', 1, &count) != SL_NUMBER_EXACT || count < 0)
    return FALSE;
  *value = (guint64)count;
  return TRUE;
}

static void on_begin(const SlJsonPath *path, gpointer data) {
  Profile *profile = data;
  Site site = {{.bytes_read = SL_UNKNOWN_BYTES}, profile->stacks->len, profile->stacks->len};
  if (path->depth == 2 && g_str_equal(path->keys[0], "pps"))
    g_array_append_val(profile->sites, site);
}

static void set_total(Site *site, const char *key, const char *text) {
  SlHeapSite *totals = &site->totals;
  const struct {
    const char *key;
    guint64 *value;
  } fields[] = {
      {"tb", &totals->allocated_bytes}, {"tbk", &totals->blocks},
      {"mb", &totals->peak_bytes},      {"gb", &totals->bytes_at_peak},
      {"eb", &totals->leaked_bytes},    {"rb", &totals->bytes_read},
      {"wb", &totals->bytes_written},   {"tl", (guint64 *)&totals->lifetimes},
  };
  for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
    if (g_str_equal(key, fields[i].key))
      site->is_bad |= !parse_count(text, fields[i].value);
}

static void set_header(Profile *profile, const char *key, const char *text) {
  if (g_str_equal(key, "dhatFileVersion"))
    parse_count(text, &profile->version);
  else if (g_str_equal(key, "pid"))
    parse_count(text, &profile->pid);
  else if (g_str_equal(key, "mode") && !profile->mode)
    profile->mode = g_utf8_make_valid(text, -1);
}

static void on_value(const SlJsonPath *path, const char *text, gpointer data) {
  Profile *profile = data;
  if (path->depth == 1) {
    set_header(profile, path->keys[0], text);
  } else if (path->depth == 2 && g_str_equal(path->keys[0], "ftbl")) {
    Frame frame = parse_frame(text);
    g_array_append_val(profile->frames, frame);
  } else if (path->depth > 2 && g_str_equal(path->keys[0], "pps") && profile->sites->len > 0) {
    Site *site = &g_array_index(profile->sites, Site, profile->sites->len - 1);
    guint64 frame = G_MAXUINT64;
    if (path->depth == 3)
      set_total(site, path->keys[2], text);
    if (path->depth != 4 || !g_str_equal(path->keys[2], "fs"))
      return;
    parse_count(text, &frame);
    site->end_frame = g_array_append_val(profile->stacks, frame)->len;
  }
}

static const Frame *frame_at(const Profile *profile, guint position) {
  static const Frame unknown = {"???", NULL, "???", SL_NONE};
  guint64 index = g_array_index(profile->stacks, guint64, position);
  return index < profile->frames->len ? &g_array_index(profile->frames, Frame, index) : &unknown;
}

/* DHAT updates a site's peak only while the whole heap is at a new high, so it can even be 0. */
static void raise_peak(SlHeapSite *totals) {
  guint64 mean_block = totals->blocks ? totals->allocated_bytes / totals->blocks : 0;
  totals->peak_bytes = MAX(MAX(totals->peak_bytes, totals->leaked_bytes), mean_block);
}

/* The stack begins with whoever asked for the memory: not malloc, nor a C++ container on its behalf. */
static void add_site(SlRecording *recording, const Profile *profile, Site site, GArray *heap_sites) {
  guint first = site.first_frame;
  while (first + 1 < site.end_frame &&
         (frame_at(profile, first)->is_allocator || frame_at(profile, first)->is_library))
    first++;
  g_autoptr(GString) frames = g_string_new(first < site.end_frame ? "" : "???");
  g_autoptr(GString) callpath = g_string_new(frames->str);
  for (guint i = first; i < site.end_frame; i++) {
    g_string_append_printf(frames, "%s%s", i > first ? "\n" : "", frame_at(profile, i)->title);
    g_string_append_printf(callpath, "%s%s", i > first ? ";" : "",
                           frame_at(profile, site.end_frame - 1 - (i - first))->function);
    if (g_array_index(profile->stacks, guint64, i) >= profile->frames->len)
      sl_problems_add(sl_import_problems(recording->import), &missing_frame, 1);
  }
  const Frame *caller = first < site.end_frame ? frame_at(profile, first) : NULL;
  site.totals.frames = sl_definitions_add_string(recording->definitions, frames->str);
  site.totals.callpath = sl_definitions_add_string(recording->definitions, callpath->str);
  site.totals.file =
      caller && caller->file ? sl_definitions_add_string(recording->definitions, caller->file) : SL_NONE;
  site.totals.line = caller ? caller->line : SL_NONE;
  raise_peak(&site.totals);
  g_array_append_val(heap_sites, site.totals);
  recording->n_events++;
}

static gboolean add_profile(SlRecording *recording, const Profile *profile, const char *path,
                            GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  if (profile->version != 2)
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("%s is not in version 2 of DHAT's format, which Valgrind writes from 3.17 on."), name);
  if (!profile->mode || !g_str_has_suffix(profile->mode, "heap"))
    return sl_fail(error, SL_ERROR_UNREADABLE, _("%s is no heap profile. Run DHAT with --mode=heap."), name);
  /* A profile is a whole process, and names no host. So one whose pid is taken comes from another. */
  SlProcessId id = {FALSE, (guint32)profile->pid, sl_recording_host(recording, "")};
  if (sl_recording_process(recording, id)->heap_sites->len > 0)
    id.host = sl_recording_host(recording, path);
  SlRecordedProcess *process = sl_recording_process(recording, id);
  for (guint i = 0; i < profile->sites->len; i++) {
    Site site = g_array_index(profile->sites, Site, i);
    if (site.is_bad)
      sl_problems_add_detailed(sl_import_problems(recording->import), &bad_site, 1, "%s: pps[%u]", name, i);
    else
      add_site(recording, profile, site, process->heap_sites);
  }
  return TRUE;
}

gboolean sl_read_dhat(SlRecording *recording, const char *path, GError **error) {
  static const SlJsonHandler handler = {.begin = on_begin, .value = on_value};
  g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
  g_autoptr(GArray) stacks = g_array_new(FALSE, FALSE, sizeof(guint64));
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(Frame));
  g_array_set_clear_func(frames, clear_frame);
  Profile profile = {sites, stacks, frames};
  gboolean is_read = sl_json_read(path, &handler, &profile, recording->import, error) &&
                     add_profile(recording, &profile, path, error);
  g_free(profile.mode);
  return is_read;
}

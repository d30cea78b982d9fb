#include "app/opening/run-names.h"

#include "store/cache/home.h"
#include "store/trace/process-store.h"

/* The names in the path, from the file upwards. The run's own is left out. */
static GStrv list_folders(const char *path, const char *name) {
  g_autofree char *absolute = g_canonicalize_filename(path, NULL), *shown = g_filename_display_name(absolute);
  g_auto(GStrv) parts = g_strsplit(shown + 1, G_DIR_SEPARATOR_S, -1);
  guint count = g_strv_length(parts);
  while (count > 0 && !g_str_equal(parts[--count], name))
    ;
  GStrv folders = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++)
    folders[i] = g_strdup(parts[count - 1 - i]);
  return folders;
}

/* Appends the folders that set the run apart from its `rivals`, and leaves those that none does. */
static void append_folders(GString *marks, const GPtrArray *folders, guint run, GArray *rivals) {
  const char *const *own = folders->pdata[run];
  for (guint level = 0; own[level] && rivals->len > 0; level++) {
    guint before = rivals->len;
    for (guint i = rivals->len; i-- > 0;) {
      GStrv other = folders->pdata[g_array_index(rivals, guint, i)];
      if (level >= g_strv_length(other) || !g_str_equal(other[level], own[level]))
        g_array_remove_index_fast(rivals, i);
    }
    if (rivals->len < before)
      g_string_append_printf(marks, "%s%s", marks->len > 0 ? ", " : "", own[level]);
  }
}

static char *name_apart(const GPtrArray *traces, const GPtrArray *folders, guint run) {
  const char *name = ((const SlTrace *)traces->pdata[run])->name;
  g_autoptr(GArray) rivals = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint other = 0; other < traces->len; other++)
    if (other != run && g_str_equal(name, ((const SlTrace *)traces->pdata[other])->name))
      g_array_append_val(rivals, other);
  g_autoptr(GString) marks = g_string_new(NULL);
  append_folders(marks, folders, run, rivals);
  if (rivals->len > 0)
    g_string_append_printf(marks, "%s%u", marks->len > 0 ? ", " : "", run + 1);
  return marks->len > 0 ? g_strdup_printf("%s (%s)", name, marks->str) : NULL;
}

void sl_name_runs_apart(GPtrArray *traces, const GPtrArray *paths) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < traces->len; i++)
    g_ptr_array_add(folders,
                    list_folders(((GStrv)paths->pdata[i])[0], ((const SlTrace *)traces->pdata[i])->name));
  for (guint i = 0; i < traces->len; i++)
    g_ptr_array_add(names, name_apart(traces, folders, i));
  for (guint i = 0; i < traces->len; i++) {
    if (!names->pdata[i])
      continue;
    g_autoptr(SlTrace) namesake = traces->pdata[i];
    SlTraceParts parts = sl_trace_parts(namesake);
    parts.name = names->pdata[i];
    traces->pdata[i] = sl_trace_assemble(&parts);
    sl_trace_share_home(traces->pdata[i], namesake);
  }
}

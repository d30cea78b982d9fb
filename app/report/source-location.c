#include "app/report/source-location.h"

#include "core/i18n.h"
#include "views/inspection/inspection.h"

static gboolean has_line(const SlRegion *region) {
  return region->file && region->first_line > 0;
}

static gboolean is_call(guint32 path) {
  return path != SL_NONE && path != SL_ROOT_PATH;
}

/* A library's function has no lines, so the innermost caller that has any stands for it. */
static char *locate_region(const SlTrace *trace, const SlRegion *region, guint32 path) {
  if (has_line(region))
    return g_strdup_printf(_("%s begins at %s:%u."), region->name, region->file, region->first_line);
  for (; is_call(path); path = trace->paths[path].parent) {
    const SlRegion *caller = sl_trace_path_region(trace, path);
    if (has_line(caller))
      return g_strdup_printf(_("%s is called within %s, which begins at %s:%u."), region->name, caller->name,
                             caller->file, caller->first_line);
  }
  return g_strdup_printf(_("The trace has no file and line for %s."), region->name);
}

static void append_path(GString *text, const SlTrace *trace, guint32 path) {
  g_autofree char *location = locate_region(trace, sl_trace_path_region(trace, path), path);
  g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", location);
  if (trace->paths[path].depth < 2)
    return;
  g_autoptr(GString) stack = g_string_new(sl_trace_path_region(trace, path)->name);
  while (is_call(path = trace->paths[path].parent))
    g_string_prepend(g_string_prepend(stack, " › "), sl_trace_path_region(trace, path)->name);
  g_string_append_c(text, ' ');
  g_string_append_printf(text, _("Call path: %s"), stack->str);
}

static char *locate_variable(const SlReportSource *source, const char *name) {
  SlRequest request = {source->diagnosis->trace, source->diagnosis->scope.filter, NULL, SL_NOWHERE,
                       .job = source->job};
  request.focus.variable = name;
  g_autoptr(SlInspection) inspection = sl_inspect(&request, NULL);
  if (inspection && inspection->file)
    return g_strdup_printf(_("The line that weighs most for %s is %s:%u."), name, inspection->file,
                           inspection->first_line);
  /* Memory without a name is called after the function that allocates it. */
  for (guint32 path = 1; path < request.trace->n_paths; path++)
    if (g_str_equal(sl_trace_path_region(request.trace, path)->name, name))
      return locate_region(request.trace, sl_trace_path_region(request.trace, path), path);
  return g_strdup_printf(_("The trace has no file and line for %s."), name);
}

char *sl_describe_source(const SlReportSource *source, const SlFinding *finding) {
  const SlTrace *trace = source->diagnosis->trace;
  const SlPlace *place = &finding->place;
  if (place->variable)
    return locate_variable(source, place->variable);
  g_autofree char *own =
      !is_call(place->path) && place->region != SL_NONE
          ? locate_region(trace, sl_definitions_region(trace->definitions, place->region), SL_NONE)
          : NULL;
  GString *text = g_string_new(own);
  if (is_call(place->path))
    append_path(text, trace, place->path);
  if (is_call(finding->cause_path) && finding->cause_path != place->path)
    append_path(text, trace, finding->cause_path);
  return g_string_free(text, text->len == 0);
}

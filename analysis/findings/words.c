#include "analysis/findings/words.h"

#include "core/error.h"
#include "core/i18n.h"
#include "store/trace/names.h"
#include "table/format.h"
#include "table/text.h"

#include <math.h>

double sl_number_in_row(const SlTable *rows, guint row, const char *name) {
  guint column = sl_table_find_column(rows, name);
  if (column == SL_NONE || sl_table_cell(rows, row, column).is_empty)
    return NAN;
  SlColumnKind kind = sl_table_column(rows, column)->kind;
  SlCell cell = sl_table_cell(rows, row, column);
  return sl_column_holds_names(kind) ? NAN : sl_column_holds_reals(kind) ? cell.real : (double)cell.integer;
}

static char *name_region(const SlTrace *trace, guint32 region, gboolean begins_sentence) {
  enum { MOST_CHARACTERS = 80 };
  if (region == SL_NONE)
    return g_strdup(begins_sentence ? _("The code between the recorded calls")
                                    : _("the code between the recorded calls"));
  g_autofree char *name = sl_format_name(sl_definitions_region(trace->definitions, region)->name);
  g_autofree char *start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_CHARACTERS));
  return g_strconcat(start, g_str_equal(start, name) ? "" : "…", NULL);
}

/* " in " and the function of the program that makes the call; or "". */
static char *name_caller(const SlTrace *trace, guint32 path) {
  while (path != SL_NONE && trace->paths[path].depth > 1) {
    path = trace->paths[path].parent;
    const SlRegion *region = sl_trace_path_region(trace, path);
    if (region->activity != SL_ACTIVITY_USER || g_str_has_prefix(region->name, "!$omp"))
      continue;
    g_autofree char *caller = name_region(trace, trace->paths[path].region, FALSE);
    return g_strdup_printf(_(" in %s"), caller);
  }
  return g_strdup("");
}

/* NULL for any other name. */
static char *name_location(const SlTrace *trace, const SlPlace *place, const char *name) {
  gboolean wants_thread = g_str_equal(name, "thread_name");
  if (!wants_thread && !g_str_equal(name, "process_name"))
    return NULL;
  if (wants_thread && place->thread != SL_NONE)
    return sl_thread_label(&trace->threads[place->thread]);
  return place->process != SL_NONE ? sl_process_label(&trace->processes[place->process])
                                   : g_strdup(_("an unknown process"));
}

/* NULL if the name stands for nothing. */
static char *look_up(const SlWordSource *source, const char *name, gboolean begins_sentence) {
  const SlTrace *trace = sl_table_trace(source->rows);
  const SlPlace *place = sl_table_place(source->rows, source->row);
  guint column = sl_table_find_column(source->rows, name);
  if (g_str_equal(name, "gain") || (g_str_equal(name, "change") && column == SL_NONE))
    return g_strdup_printf("{%s}", name);
  if (g_str_equal(name, "region"))
    return name_region(trace, place->region, begins_sentence);
  if (g_str_equal(name, "in_caller"))
    return name_caller(trace, place->path);
  if (g_str_equal(name, "site")) {
    g_autofree char *region = name_region(trace, place->region, begins_sentence),
                    *caller = name_caller(trace, place->path);
    return g_strconcat(region, caller, NULL);
  }
  if (g_str_equal(name, "share"))
    return sl_format_percent(source->share);
  if (column == SL_NONE)
    return name_location(trace, place, name);
  /* {thread} is the number, as in "thread {thread}"; {thread_name} is the name. */
  SlCell cell = sl_table_cell(source->rows, source->row, column);
  return sl_table_column(source->rows, column)->kind == SL_COLUMN_ID && !cell.is_empty
             ? g_strdup_printf("%" G_GINT64_FORMAT, cell.integer)
             : sl_table_format_cell(source->rows, source->row, column);
}

/* Phrases hold no phrases, so `phrases` is NULL within one. */
static gboolean append_words(GString *text, const char *wording, const SlWordSource *source,
                             GHashTable *phrases, GError **error) {
  for (const char *open, *close; (open = strchr(wording, '{')) && (close = strchr(open, '}'));
       wording = close + 1) {
    g_string_append_len(text, wording, open - wording);
    g_autofree char *name = g_strndup(open + 1, close - open - 1),
                    *value = look_up(source, name, text->len == 0 || g_str_has_suffix(text->str, ". "));
    if (!value)
      return sl_fail(error, SL_ERROR_USAGE, _("Its words use {%s}, but its query has no such column."), name);
    if (!phrases || g_hash_table_size(phrases) == 0 || !g_str_has_suffix(name, "_phrase"))
      g_string_append(text, value);
    else if (!g_hash_table_contains(phrases, value))
      return sl_fail(error, SL_ERROR_USAGE, _("It has no line “Phrase.%s=”, which its column %s asks for."),
                     value, name);
    else if (!append_words(text, g_hash_table_lookup(phrases, value), source, NULL, error))
      return FALSE;
  }
  g_string_append(text, wording);
  return TRUE;
}

char *sl_words_fill_in(const char *wording, const SlWordSource *source, GError **error) {
  GString *text = g_string_new(NULL);
  return g_string_free(text, !append_words(text, wording, source, source->phrases, error));
}

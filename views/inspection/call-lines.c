#include "views/inspection/call-lines.h"

/* NULL where the name is not that of a function. It may have a type, a scope, parameters or CUDA's version.
 */
static GRegex *new_call_pattern(const char *callee) {
  g_autoptr(GRegex) function = g_regex_new("(\\w+?)(?:_v\\d+)*(?:<[^(]*>)?(?:\\(|$)", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_str_has_prefix(callee, "!$") || !g_regex_match(function, callee, 0, &match))
    return NULL;
  /* Fortran knows no case. */
  g_autofree char *name = g_match_info_fetch(match, 1),
                  *pattern = g_strdup_printf(
                      "^(?!\\s*(?://|/\\*|\\* |! |# ))(?:(?!//).)*\\b%s\\s*(?:<[^;()]*>\\s*)?\\(", name);
  return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

GArray *sl_find_call_lines(const SlInspection *inspection, const char *text) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(guint32));
  g_autoptr(GRegex) call = text && inspection->callee ? new_call_pattern(inspection->callee) : NULL;
  if (!call)
    return found;
  /* Most tracers record only the line on which a function begins. */
  g_autoptr(GRegex) end =
      g_regex_new("^}|^\\s*end\\s*(subroutine|function|program)\\b", G_REGEX_CASELESS, 0, NULL);
  gboolean knows_end = inspection->last_line > inspection->first_line;
  guint32 last = knows_end                   ? inspection->last_line
                 : inspection->next_line > 0 ? inspection->next_line - 1
                                             : G_MAXUINT32;
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (guint32 number = 1; number <= last && lines[number - 1]; number++) {
    if (number < inspection->first_line)
      continue;
    if (g_regex_match(call, lines[number - 1], 0, NULL))
      g_array_append_val(found, number);
    if (!knows_end && g_regex_match(end, lines[number - 1], 0, NULL))
      break;
  }
  return found;
}

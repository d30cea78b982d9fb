#include "importers/gpu/call-arguments.h"

void sl_arguments_add(SlCallArguments *arguments, const char *name, SlArgument value) {
  value.name = sl_unordered_string(arguments->run, name);
  if (arguments->count < SL_MOST_CALL_ARGUMENTS)
    arguments->all[arguments->count++] = value;
}

void sl_arguments_add_count(SlCallArguments *arguments, const char *name, gint64 count) {
  if (count >= 0)
    sl_arguments_add(arguments, name, (SlArgument){{count}, .type = SL_ARGUMENT_INTEGER});
}

void sl_arguments_add_text(SlCallArguments *arguments, const char *name, const char *text) {
  if (!text || !*text)
    return;
  SlArgument value = {.type = SL_ARGUMENT_TEXT};
  value.value.text = sl_unordered_string(arguments->run, text);
  sl_arguments_add(arguments, name, value);
}

void sl_arguments_add_extents(SlCallArguments *arguments, const char *name, gint64 x, gint64 y, gint64 z) {
  if (x < 0)
    return;
  g_autofree char *text =
      g_strdup_printf("[%lld, %lld, %lld]", (long long)x, (long long)MAX(y, 1), (long long)MAX(z, 1));
  sl_arguments_add_text(arguments, name, text);
}

typedef struct {
  const char *marker, *name;
} Suffix;

/* Where the first of the suffixes begins, or the end of the text. */
static const char *find_suffix(const char *text, const Suffix **found) {
  static const Suffix suffixes[] = {{", seq = ", "Sequence number"},
                                    {", op_id = ", "op_id"},
                                    {", sizes = ", "Input Dims"},
                                    {", stashed seq = ", "stashed seq"},
                                    {", input_op_ids = ", "input_op_ids"}};
  for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
    for (*found = suffixes; *found < suffixes + G_N_ELEMENTS(suffixes); ++*found)
      if (strncmp(comma, (*found)->marker, strlen((*found)->marker)) == 0)
        return comma;
  return strchr(text, '\0');
}

char *sl_arguments_take_from_name(SlCallArguments *arguments, const char *name) {
  const Suffix *next = NULL;
  const char *stem_end = find_suffix(name, &next);
  for (const char *at = stem_end; *at;) {
    const Suffix *suffix = next;
    const char *value = at + strlen(suffix->marker);
    at = find_suffix(value, &next);
    g_autofree char *text = g_strndup(value, (gsize)(at - value));
    gint64 number;
    if (g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &number, NULL))
      sl_arguments_add_count(arguments, suffix->name, number);
    else
      sl_arguments_add_text(arguments, suffix->name, text);
  }
  return g_strndup(name, (gsize)(stem_end - name));
}

/* GOption does not serve here: it names the process, prints help and exits. */
#include "app/extension/arguments.h"

#include "app/opening/opening.h"
#include "core/error.h"
#include "core/i18n.h"

static const SlOptionSpec *find_spec(const GPtrArray *specs, const char *name) {
  for (guint i = 0; i < specs->len; i++)
    for (const SlOptionSpec *spec = specs->pdata[i]; spec && spec->name; spec++)
      if (g_str_equal(spec->name, name))
        return spec;
  return NULL;
}

static gboolean read_option(const char *word, const GPtrArray *specs, SlOptions *options, GError **error) {
  g_auto(GStrv) parts = g_strsplit(word, "=", 2);
  const char *name = parts[0], *value = parts[1], *earlier = sl_options_get(options, name);
  const SlOptionSpec *spec = find_spec(specs, name);
  if (!spec)
    return sl_fail(error, SL_ERROR_USAGE, _("There is no option --%s here."), name);
  if (spec->kind == SL_OPTION_FLAG && value)
    return sl_fail(error, SL_ERROR_USAGE, _("--%s takes no value."), name);
  if (spec->kind != SL_OPTION_FLAG && !value)
    return sl_fail(error, SL_ERROR_USAGE, _("Write --%s=VALUE, as one argument."), name);
  if (value && spec->kind != SL_OPTION_FILE && !g_utf8_validate(value, -1, NULL))
    return sl_fail(error, SL_ERROR_USAGE, _("The value of --%s is not UTF-8."), name);
  g_autofree char *all = earlier && sl_option_repeats(spec) ? g_strjoin("\n", earlier, value, NULL) : NULL;
  sl_options_set(options, name, all ? all : value ? value : "true");
  return sl_options_validate(options, (const SlOptionSpec[]){*spec, {NULL}}, error);
}

GStrv sl_read_arguments(const char *const *words, const GPtrArray *specs, SlOptions *options,
                        GError **error) {
  g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
  for (; *words; words++)
    if (!g_str_has_prefix(*words, "--") || !(*words)[2])
      g_strv_builder_add(operands, *words);
    else if (!read_option(*words + 2, specs, options, error))
      return NULL;
  return g_strv_builder_end(operands);
}

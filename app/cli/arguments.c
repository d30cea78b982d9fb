#include "app/cli/arguments.h"

#include "analysis/iterations/iterations.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "core/error.h"
#include "core/i18n.h"
#include "importers/registry.h"
#include "views/figure-options.h"
#include "views/filter-options.h"

/* One option, and the place where GOption leaves its value. */
typedef struct {
  const SlOptionSpec *spec;
  char *placeholder, *help;
  gboolean is_on;
  GStrv values;
} Slot;

static void free_slot(gpointer data) {
  Slot *slot = data;
  g_free(slot->placeholder);
  g_free(slot->help);
  g_strfreev(slot->values);
  g_free(slot);
}

static char *describe_value(const SlOptionSpec *spec) {
  switch (spec->kind) {
  case SL_OPTION_FLAG:
    return NULL;
  case SL_OPTION_INTEGER:
    return g_strdup("N");
  case SL_OPTION_REGION:
    return g_strdup(_("REGION"));
  case SL_OPTION_FILE:
    return g_strdup(_("FILE"));
  case SL_OPTION_CHOICE:
    return g_strdup(_("CHOICE"));
  default:
    return g_strdelimit(g_utf8_strup(_(spec->title), -1), " ", '_');
  }
}

static char *describe_option(const SlOptionSpec *spec) {
  GString *help = g_string_new(spec->help ? _(spec->help) : _(spec->title));
  if (spec->kind != SL_OPTION_CHOICE)
    return g_string_free(help, FALSE);
  g_string_append_printf(help, _(": %s (default)"), spec->choices->value);
  for (const SlChoice *choice = spec->choices + 1; choice->value; choice++)
    g_string_append_printf(help, ", %s", choice->value);
  return g_string_free(help, FALSE);
}

static gboolean has_name(gconstpointer slot, gconstpointer name) {
  return g_str_equal(((const Slot *)slot)->spec->name, name);
}

static void add_options(GOptionGroup *group, const SlOptionSpec *specs, GPtrArray *slots) {
  for (const SlOptionSpec *spec = specs; spec && spec->name; spec++) {
    /* Several importers may offer the same option. */
    if (g_ptr_array_find_with_equal_func(slots, spec->name, has_name, NULL))
      continue;
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){spec, describe_value(spec), describe_option(spec)};
    g_ptr_array_add(slots, slot);
    gboolean is_flag = spec->kind == SL_OPTION_FLAG;
    /* File names are passed on as they are, where strings would be refused in the C locale. */
    const GOptionEntry entries[] = {
        {spec->name, g_str_equal(spec->name, "output") ? 'o' : 0, G_OPTION_FLAG_NONE,
         is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
         is_flag ? (gpointer)&slot->is_on : (gpointer)&slot->values, slot->help, slot->placeholder},
        {NULL},
    };
    g_option_group_add_entries(group, entries);
  }
}

static void add_import_options(GOptionContext *context, GPtrArray *slots) {
  GOptionGroup *group = g_option_group_new("import", _("Import Options:"),
                                           _("Show the options for reading a trace"), NULL, NULL);
  add_options(group, sl_import_options, slots);
  for (const SlImporter *const *importer = sl_importers(); *importer; importer++)
    add_options(group, (*importer)->options, slots);
  g_option_context_add_group(context, group);
}

static GOptionContext *make_context(const SlCommand *command, const SlView *view, GPtrArray *slots) {
  /* GOption's usage line has nothing between the program's name and the options. */
  g_autofree char *call = g_strjoin(" ", "slackline-cli", command->name,
                                    command->takes & SL_TAKES_FIGURE && view ? view->name : NULL, NULL);
  g_set_prgname(call);
  GOptionContext *context = g_option_context_new(_(command->usage));
  g_option_context_set_summary(context, _(command->summary));
  GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, NULL, NULL);
  add_options(group, command->options, slots);
  add_options(group, view ? view->options : NULL, slots);
  add_options(group, command->takes & SL_TAKES_TABLE ? sl_table_options : NULL, slots);
  add_options(group, command->takes & SL_TAKES_FIGURE ? sl_figure_options : NULL, slots);
  add_options(group, command->takes & SL_TAKES_FILTER ? sl_filter_options : NULL, slots);
  add_options(group, command->takes & SL_TAKES_FILTER ? sl_iteration_limit_options : NULL, slots);
  add_options(group, command->takes & SL_TAKES_DERIVE ? sl_derive_options : NULL, slots);
  g_option_context_set_main_group(context, group);
  if (command->takes & SL_TAKES_IMPORT)
    add_import_options(context, slots);
  return context;
}

static gboolean store_option(const Slot *slot, SlOptions *options, GError **error) {
  const SlOptionSpec *spec = slot->spec;
  if (slot->is_on)
    sl_options_set(options, spec->name, "true");
  if (!slot->values)
    return TRUE;
  g_autofree char *joined = g_strjoinv("\n", slot->values);
  if (spec->kind != SL_OPTION_FILE && !g_utf8_validate(joined, -1, NULL))
    return sl_fail(error, SL_ERROR_USAGE, _("The value of --%s is not UTF-8."), spec->name);
  sl_options_set(options, spec->name,
                 sl_option_repeats(spec) ? joined : slot->values[g_strv_length(slot->values) - 1]);
  return sl_options_validate(options, (const SlOptionSpec[]){*spec, {NULL}}, error);
}

GStrv sl_parse_arguments(const SlCommand *command, const SlView *view, char **words, SlOptions *options,
                         GError **error) {
  g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(free_slot);
  g_autoptr(GOptionContext) context = make_context(command, view, slots);
  g_auto(GStrv) operands = NULL;
  const GOptionEntry rest[] = {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands}, {NULL}};
  g_option_context_add_main_entries(context, rest, NULL);

  g_auto(GStrv) unparsed = g_strdupv(words);
  g_autoptr(GError) cause = NULL;
  if (!g_option_context_parse_strv(context, &unparsed, &cause)) {
    sl_fail(error, SL_ERROR_USAGE, "%s.", cause->message);
    return NULL;
  }
  for (guint i = 0; i < slots->len; i++)
    if (!store_option(slots->pdata[i], options, error))
      return NULL;
  if (!operands)
    operands = g_new0(char *, 1);
  if (g_strv_length(operands) < command->least_operands) {
    sl_fail(error, SL_ERROR_USAGE, _("“%s” needs %s"), command->name, _(command->usage));
    return NULL;
  }
  return g_steal_pointer(&operands);
}

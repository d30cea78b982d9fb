/* `recipes` and `render`: the figures that a project keeps. */
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "app/opening/run-names.h"
#include "app/project/project-file.h"
#include "app/report/recipe-figure.h"
#include "core/error.h"
#include "core/i18n.h"
#include "views/paint/paint.h"

#include <errno.h>

static char *describe_options(const SlOptions *options) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_auto(GStrv) names = sl_options_names(options);
  for (GStrv name = names; *name; name++) {
    g_auto(GStrv) values = sl_options_get_list(options, *name);
    if (!*values)
      g_strv_builder_add(words, *name);
    for (GStrv value = values; *value; value++) {
      g_autofree char *word = g_strconcat(*name, "=", *value, NULL);
      g_strv_builder_add(words, word);
    }
  }
  g_auto(GStrv) all = g_strv_builder_end(words);
  return g_strjoinv(", ", all);
}

static gboolean run_recipes(const SlInvocation *invocation, GError **error) {
  static const SlColumn columns[] = {
      {"recipe", N_("Recipe"), SL_COLUMN_TEXT},
      {"view", N_("View"), SL_COLUMN_TEXT},
      {"options", N_("Options"), SL_COLUMN_TEXT},
  };
  if (invocation->operands[1])
    return sl_fail(error, SL_ERROR_USAGE, _("“recipes” takes one project."));
  g_autoptr(SlProject) project = sl_project_load(invocation->operands[0], error);
  if (!project)
    return FALSE;
  g_autoptr(SlTable) table = sl_table_new(NULL, columns, G_N_ELEMENTS(columns));
  for (guint i = 0; i < project->recipes->len; i++) {
    const SlRecipe *recipe = project->recipes->pdata[i];
    g_autofree char *options = describe_options(recipe->options);
    sl_table_add_row(table, NULL);
    sl_table_put_text(table, recipe->name);
    sl_table_put_text(table, recipe->view);
    sl_table_put_text(table, options);
  }
  return sl_cli_print_table(table, invocation->options, error);
}

const SlCommand sl_recipes_command = {
    .name = "recipes",
    .usage = N_("PROJECT"),
    .summary = N_("List the figures that a project keeps"),
    .least_operands = 1,
    .takes = SL_TAKES_TABLE,
    .run = run_recipes,
};

static const SlChoice formats[] = {{"svg", N_("SVG")}, {"pdf", N_("PDF")}, {"png", N_("PNG")}, {NULL}};

typedef struct {
  const SlInvocation *invocation;
  SlProject *project;
  gboolean has_other_trace;
  GPtrArray *recorded; /* SlTrace for the first runs of the project: as many as were needed so far. */
} Rendering;

static gboolean read_runs(Rendering *rendering, guint count, GError **error) {
  g_autoptr(SlOptions) options = sl_options_copy(sl_project_settings(rendering->project, SL_SCOPE_OPEN));
  sl_options_merge(options, rendering->invocation->options);
  g_auto(SlOpening) opening = {0};
  if (!sl_opening_read(&opening, options, error))
    return FALSE;
  while (rendering->recorded->len < count) {
    SlTrace *trace = sl_open_trace(rendering->project->runs->pdata[rendering->recorded->len], &opening.open,
                                   rendering->invocation->job, error);
    if (!trace)
      return FALSE;
    g_ptr_array_add(rendering->recorded, trace);
  }
  sl_name_runs_apart(rendering->recorded, rendering->project->runs);
  return TRUE;
}

static gboolean draw_recipe(Rendering *rendering, const SlRecipe *recipe, const char *path, GError **error) {
  const SlView *view = sl_recipe_view(recipe, error);
  if (!view || !read_runs(rendering, view->compares_runs ? rendering->project->runs->len : 1, error))
    return FALSE;
  g_autoptr(SlOptions) options = sl_options_copy(recipe->options);
  /* Attached samples were recorded with the project's own trace. */
  if (rendering->has_other_trace)
    sl_options_set(options, "attach", NULL);
  sl_options_merge(options, rendering->invocation->options);
  g_autoptr(SlScene) scene =
      sl_recipe_draw(view, options, rendering->recorded, rendering->invocation->job, error);
  return scene && sl_figure_save(scene, path, error);
}

static const char *output_folder(const SlInvocation *invocation) {
  const char *folder = sl_options_get(invocation->options, "output");
  return folder ? folder : ".";
}

static gboolean may_write(const Rendering *rendering, const char *path, GError **error) {
  for (guint run = 0; run < rendering->project->runs->len; run++)
    if (!sl_check_output(path, rendering->project->runs->pdata[run], error))
      return FALSE;
  return TRUE;
}

static gboolean render_recipe(Rendering *rendering, const SlRecipe *recipe, GError **error) {
  const SlInvocation *invocation = rendering->invocation;
  /* Escaped, so that no name leads out of the folder and no two share a file. */
  g_autofree char *stem = g_uri_escape_string(recipe->name, " ,+=()", TRUE);
  const char *suffix = formats[sl_options_get_choice(invocation->options, "format", formats)].value;
  g_autofree char *name = g_strconcat(stem, ".", suffix, NULL);
  g_autofree char *path = g_build_filename(output_folder(invocation), name, NULL);
  g_autofree char *shown = g_filename_display_name(path), *line = g_strconcat(shown, "\n", NULL);
  return may_write(rendering, path, error) && draw_recipe(rendering, recipe, path, error) &&
         sl_cli_print(line, error);
}

static GPtrArray *choose_recipes(const SlProject *project, const char *lines, GError **error) {
  g_autoptr(GPtrArray) chosen = g_ptr_array_new();
  if (!lines)
    g_ptr_array_extend(chosen, project->recipes, NULL, NULL);
  g_auto(GStrv) names = g_strsplit(lines ? lines : "", "\n", -1);
  for (GStrv name = names; *name; name++) {
    SlRecipe *recipe = sl_project_find_recipe(project, *name);
    if (!recipe) {
      sl_fail(error, SL_ERROR_USAGE, _("The project has no recipe “%s”."), *name);
      return NULL;
    }
    g_ptr_array_add(chosen, recipe);
  }
  if (!chosen->len)
    sl_fail(error, SL_ERROR_UNREADABLE,
            _("There is no recipe to draw. Keep one in the window's export dialog."));
  return chosen->len ? g_steal_pointer(&chosen) : NULL;
}

static gboolean prepare(Rendering *rendering, GError **error) {
  const char *missing = sl_project_missing_path(rendering->project, 0);
  if (missing && !rendering->has_other_trace) {
    g_autofree char *name = g_filename_display_name(missing);
    return sl_fail(error, SL_ERROR_UNREADABLE,
                   _("The trace of this project is no longer at “%s”. Name it after the project."), name);
  }
  const char *folder = output_folder(rendering->invocation);
  if (!may_write(rendering, folder, error) || !read_runs(rendering, 1, error))
    return FALSE;
  const SlTrace *trace = rendering->recorded->pdata[0];
  sl_cli_warn_of_problems(trace, trace->problems);
  g_autofree char *name = g_filename_display_name(folder);
  return g_mkdir_with_parents(folder, 0777) == 0 ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("The folder “%s” cannot be made: %s."), name,
                 g_strerror(errno));
}

static gboolean run_render(const SlInvocation *invocation, GError **error) {
  g_autoptr(SlProject) project = sl_project_load(invocation->operands[0], error);
  g_autoptr(GPtrArray) recipes =
      project ? choose_recipes(project, sl_options_get(invocation->options, "recipe"), error) : NULL;
  if (!recipes)
    return FALSE;
  g_autoptr(GPtrArray) recorded = g_ptr_array_new_with_free_func((GDestroyNotify)sl_trace_unref);
  Rendering rendering = {invocation, project, invocation->operands[1] != NULL, recorded};
  if (rendering.has_other_trace)
    sl_project_set_trace(project, invocation->operands + 1);
  if (!prepare(&rendering, error))
    return FALSE;
  guint n_failed = 0;
  for (guint i = 0; i < recipes->len; i++) {
    const SlRecipe *recipe = recipes->pdata[i];
    g_autoptr(GError) cause = NULL;
    if (render_recipe(&rendering, recipe, &cause))
      continue;
    if (!sl_job_continue(invocation->job, error))
      return FALSE;
    sl_cli_tell(recipe->name, cause->message);
    n_failed++;
  }
  return !n_failed ||
         sl_fail(error, SL_ERROR_UNREADABLE, _("Not drawn: %u of %u recipes."), n_failed, recipes->len);
}

static const SlOptionSpec render_options[] = {
    {"output", N_("Folder"), N_("The folder for the figures; without it, the current one"), SL_OPTION_FILE},
    {"recipe", N_("Name"), N_("Draw only this recipe; repeatable"), SL_OPTION_TEXT},
    {"format", N_("Format"), N_("The kind of file"), SL_OPTION_CHOICE, formats},
    {NULL},
};

const SlCommand sl_render_command = {
    .name = "render",
    .usage = N_("PROJECT [TRACE…]"),
    .summary = N_("Draw a project's recipes, from its own trace or another"),
    .least_operands = 1,
    .takes = SL_TAKES_TRACE | SL_TAKES_FILTER | SL_TAKES_FIGURE,
    .options = render_options,
    .run = run_render,
};

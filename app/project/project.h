/* A project: what a user has made around a trace. Plain data, which project-file.h reads and writes. */
#pragma once

#include "core/options.h"
#include "store/trace/ticks.h"

typedef struct {
  SlRange range;      /* In ticks since the first event. */
  char *title, *note; /* Never NULL. */
} SlProjectMark;

/* A figure that can be drawn again: a view, and the options that `slackline-cli export` would be given. */
typedef struct {
  char *name, *view;
  SlOptions *options;
} SlRecipe;

typedef struct {
  GPtrArray *runs;    /* GStrv: the absolute paths of one trace. The first is the project's own; the
                       * others are compared with it. */
  GTree *settings;    /* From a scope, such as the name of a view, to its SlOptions. */
  GArray *marks;      /* SlProjectMark */
  GPtrArray *recipes; /* SlRecipe, with distinct names. */
} SlProject;

/* The scope that holds the options with which the trace is opened. */
#define SL_SCOPE_OPEN "open"
/* The one that holds those with which it is changed once read. */
#define SL_SCOPE_DERIVE "derive"
/* The one that holds the zoom, the range and what was picked. */
#define SL_SCOPE_PLACES "selection"
/* The one that holds the sl_figure_options of exports. */
#define SL_SCOPE_FIGURE "figure"

SlProject *sl_project_new(void);
void sl_project_free(SlProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlProject, sl_project_free)

/* These copy their arguments. */
void sl_project_add_run(SlProject *project, const char *const *paths);
/* Replaces the first run. */
void sl_project_set_trace(SlProject *project, const char *const *paths);
void sl_project_add_mark(SlProject *project, SlRange range, const char *title, const char *note);
/* Replaces the recipe of the same name, if there is one. */
SlRecipe *sl_project_keep_recipe(SlProject *project, const char *name, const char *view,
                                 const SlOptions *options);
void sl_project_set_settings(SlProject *project, const char *scope, const SlOptions *options);

/* Never NULL: a new scope starts empty. */
SlOptions *sl_project_settings(SlProject *project, const char *scope);
/* NULL if there is none of that name. */
SlRecipe *sl_project_find_recipe(const SlProject *project, const char *name);
/* The first path of the run that does not exist, or NULL. */
const char *sl_project_missing_path(const SlProject *project, guint run);

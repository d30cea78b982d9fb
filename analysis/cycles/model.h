/* A model is data: a tree of causes, each with a formula for its share of the cycles. docs/cpi-stack.md gives
 * the format. */
#pragma once

#include "analysis/formulas/parser.h"

typedef struct {
  char *name, *title, *share;
  char *kind;     /* What rules know it by, such as "memory". May be NULL. */
  guint32 parent; /* An earlier part, or SL_NONE. */
} SlModelPart;

typedef struct {
  char *name, *title, *source, *record;
  char *needs; /* A counter that only its processors have. May be NULL. */
  gboolean is_built_in;
  GPtrArray *formulas; /* SlNamedFormula */
  GArray *parts;       /* SlModelPart */
} SlCpiModel;

/* A model, as far as the counters of a trace fill it. */
typedef struct {
  SlCpiModel model;
  GPtrArray *shares;  /* SlFormula for each part; NULL where counters are lacking. */
  guint n_measured;   /* 0 also where the cycles are lacking. */
  GPtrArray *missing; /* The names of those counters. */
} SlModelFit;

typedef struct {
  GPtrArray *fits;  /* SlModelFit, the best first. */
  GPtrArray *notes; /* Why files of the user had to be left out. */
} SlModelFits;

/* The built-in models and those of the user's folder or, unless it is NULL, only the one in `path`. Fails
 * with SL_ERROR_USAGE where that is wrong. For workers. */
SlModelFits *sl_model_fits_new(const SlTrace *trace, const char *path, GError **error);
void sl_model_fits_free(SlModelFits *fits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlModelFits, sl_model_fits_free)

/* The one of that name, or with NULL the best. Fails with SL_ERROR_NOT_MEASURABLE where it measures nothing,
 * or where the counters do not tell the processor. */
const SlModelFit *sl_model_fits_choose(const SlModelFits *fits, const char *name, GError **error);
/* Joined by commas. NULL if it lacks none. */
char *sl_model_fit_missing(const SlModelFit *fit);

/* Named options as text. The command line, the window's controls and saved recipes all make the same. */
#pragma once

#include <glib.h>

typedef enum {
  SL_OPTION_FLAG,
  SL_OPTION_CHOICE,
  SL_OPTION_INTEGER,
  SL_OPTION_TEXT,
  SL_OPTION_REGION, /* Text that names a region; the window offers a list. */
  SL_OPTION_FILE,
} SlOptionKind;

typedef struct {
  const char *value; /* Stable, for scripts. */
  const char *title; /* Marked with N_(). */
} SlChoice;

/* Lists of these end with a NULL name, as lists of choices end with a NULL value. */
typedef struct {
  const char *name;         /* "by" makes --by. */
  const char *title, *help; /* Marked with N_(). */
  SlOptionKind kind;
  const SlChoice *choices; /* The first is the default. */
  gint64 minimum, maximum; /* Of an integer. */
} SlOptionSpec;

typedef struct SlOptions SlOptions;

SlOptions *sl_options_new(void);
SlOptions *sl_options_copy(const SlOptions *options);
void sl_options_free(SlOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlOptions, sl_options_free)

/* A NULL value unsets the option. A flag is on when it is set at all. */
void sl_options_set(SlOptions *options, const char *name, const char *value);
/* Sets each option that is set in `more`, which may be NULL. */
void sl_options_merge(SlOptions *options, const SlOptions *more);
/* Checks choices and integers against `specs`. Fails with SL_ERROR_USAGE. */
gboolean sl_options_validate(const SlOptions *options, const SlOptionSpec *specs, GError **error);

/* In all of these, `options` may be NULL. */
/* NULL where it is not set. */
const char *sl_options_get(const SlOptions *options, const char *name);
gint64 sl_options_get_integer(const SlOptions *options, const char *name, gint64 otherwise);
/* The index of the value among `choices`; 0 where it is not set. */
guint sl_options_get_choice(const SlOptions *options, const char *name, const SlChoice *choices);
/* The items of an option that is given several times, which are kept one a line. */
GStrv sl_options_get_list(const SlOptions *options, const char *name);
/* The names that are set, sorted. */
GStrv sl_options_names(const SlOptions *options);
gboolean sl_options_equal(const SlOptions *a, const SlOptions *b);
gboolean sl_options_agree_on(const SlOptions *a, const SlOptions *b, const char *name);

/* An option's value for `list` without `items`, or with them once at its end. NULL for an empty list. */
char *sl_list_change(GStrv list, const char *const *items, gboolean adds);
/* The same with `item` added, or removed if it is there. */
char *sl_list_toggle(GStrv list, const char *item);

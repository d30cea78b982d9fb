/* A command of slackline-cli. Each view with a table is one already; the others are listed in commands.c. */
#pragma once

#include "views/view.h"

/* The groups of options that commands share. */
typedef enum {
  SL_TAKES_IMPORT = 1 << 0, /* How to read a trace: the importers' options, --no-cache, --load-*. */
  SL_TAKES_DERIVE = 1 << 1, /* How to change it once read: --hide. */
  SL_TAKES_FILTER = 1 << 2, /* --from, --to, --processes, --phase, --cluster */
  SL_TAKES_TABLE = 1 << 3,  /* --format, --top */
  SL_TAKES_FIGURE = 1 << 4, /* Size, font, title and theme. */
  SL_TAKES_TRACE = SL_TAKES_IMPORT | SL_TAKES_DERIVE,
} SlTakes;

typedef struct {
  const char *const *operands; /* NULL-terminated. */
  const SlOptions *options;    /* Validated. A text given several times is joined by line feeds. */
  const SlView *view;          /* The view that the command is made from, or NULL. */
  SlJob *job;                  /* Its progress is shown, and Ctrl-C cancels it. */
} SlInvocation;

typedef struct {
  const char *name;
  const char *usage, *summary; /* Marked with N_(). The usage names the operands: "TRACE…". */
  guint least_operands;
  SlTakes takes;
  const SlOptionSpec *options; /* Its own. May be NULL. One named "output" is also -o. */
  const SlView *view;          /* The view whose table it prints, and whose options it takes. May be NULL. */
  /* Prints through output.h. SL_ERROR_USAGE makes the exit status 2, any other error 1. */
  gboolean (*run)(const SlInvocation *invocation, GError **error);
} SlCommand;

/* NULL-terminated. A command here replaces the one made from a view of the same name. */
extern const SlCommand *const sl_commands[];
/* NULL if none of that name is listed. */
const SlCommand *sl_command_find(const char *name);

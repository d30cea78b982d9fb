/* Where the files that come with the program lie. A program in its build folder uses only those of its tree,
 * and any other only the installed ones, so that two versions never mix. */
#pragma once

typedef struct {
  const char *examples, *schemas, *translations;
  const char *manual; /* Holds README.md and docs/. */
} SlOwnFolders;

const SlOwnFolders *sl_own_folders(void);

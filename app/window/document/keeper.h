/* Keeps a document's project: restores it on opening, and saves it soon after each change. Until the user
 * names a file for it, the project lives in their data folder, under a name made from the trace's paths. */
#pragma once

#include "app/window/document/document.h"

#define SL_TYPE_KEEPER (sl_keeper_get_type())
G_DECLARE_FINAL_TYPE(SlKeeper, sl_keeper, SL, KEEPER, GObject)

/* Opens a new document. `paths` are absolute: a project file, or the files of one run. `open_options`, unless
 * NULL, replace those that the project has. */
SlKeeper *sl_keeper_new(const char *const *paths, const SlOptions *open_options);
/* Saves what is unsaved and closes the document. */
void sl_keeper_close(SlKeeper *self);

SlDocument *sl_keeper_document(SlKeeper *self);
/* The project file that the user opened or named, or else the trace's files. */
const char *const *sl_keeper_paths(SlKeeper *self);
gboolean sl_keeper_has_named_file(SlKeeper *self);
/* From now on the project is saved there. */
void sl_keeper_save_as(SlKeeper *self, const char *path);

/* Opening failed with G_IO_ERROR_NOT_FOUND, and the trace that it missed is now at `paths`. */
void sl_keeper_relocate(SlKeeper *self, const char *const *paths);

/* Only its recipes are kept up to date. Call sl_keeper_touch() after changing them. */
SlProject *sl_keeper_project(SlKeeper *self);
void sl_keeper_touch(SlKeeper *self);

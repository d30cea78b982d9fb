/* One open trace: reads it in a job and gives it to its selection. It follows two sets of options that the
 * selection keeps: SL_SCOPE_OPEN, whose change reads the trace again, and SL_SCOPE_DERIVE.
 *
 * Signals:
 *   "state-changed" ()
 *   "notice" (const char *message)   something that the user should hear of, though the trace stays open */
#pragma once

#include "app/project/project.h"
#include "views/widgets/selection/selection.h"

#define SL_TYPE_DOCUMENT (sl_document_get_type())
G_DECLARE_FINAL_TYPE(SlDocument, sl_document, SL, DOCUMENT, GObject)

SlDocument *sl_document_new(void);
SlSelection *sl_document_selection(SlDocument *self);

/* `runs` holds a GStrv for each run, as in a project: the first is shown and the others are compared with
 * it. Runs that are open already are not read again. */
void sl_document_open(SlDocument *self, GPtrArray *runs);
/* Reads all runs again. */
void sl_document_reload(SlDocument *self);
/* For what goes wrong before the trace can be read. */
void sl_document_fail(SlDocument *self, const GError *error);
/* Stops its work for good. */
void sl_document_close(SlDocument *self);

/* As last given; empty before that. */
GPtrArray *sl_document_runs(SlDocument *self);
/* Those of the first run; NULL before there is one. */
const char *const *sl_document_paths(SlDocument *self);
/* The whole trace before anything is derived from it; NULL while it is read, or if that failed. */
const SlTrace *sl_document_recorded(SlDocument *self);
/* Why there is no trace, or NULL. G_IO_ERROR_CANCELLED where the user stopped the reading. */
const GError *sl_document_error(SlDocument *self);

void sl_document_notify(SlDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* FALSE, with a notice, where writing to `path` would change one of the runs. */
gboolean sl_document_may_write(SlDocument *self, const char *path);

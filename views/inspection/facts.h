/* Fills an inspection. Facts go into the last section. */
#pragma once

#include "views/inspection/inspection.h"

SlInspection *sl_inspection_new(void);
/* Both may be NULL. */
void sl_inspection_add_section(SlInspection *inspection, const char *heading, const char *note);
/* Takes `value`. `place` is where a click leads, or NULL. */
void sl_inspection_add_fact(SlInspection *inspection, const char *title, char *value, const SlPlace *place);
void sl_inspection_add_time(SlInspection *inspection, const char *title, const SlTrace *trace,
                            SlTicks duration, const SlPlace *place);

/* Each of these adds a section, if the call at `call` has any. */
void sl_inspection_add_arguments(SlInspection *inspection, const SlTrace *trace, const SlPlace *call);
void sl_inspection_add_launches(SlInspection *inspection, const SlTrace *trace, const SlPlace *call);
/* The waits, messages and collectives of the call at `call`. FALSE if cancelled. */
gboolean sl_inspection_add_partners(SlInspection *inspection, const SlRequest *request, const SlPlace *call,
                                    GError **error);
/* The time that passes the request's filter, by activity and in the leading regions. FALSE if cancelled. */
gboolean sl_inspection_add_time_spent(SlInspection *inspection, const SlRequest *request, GError **error);

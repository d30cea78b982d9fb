/* The parts of the profile view. */
#pragma once

#include "analysis/profile/callers.h"
#include "views/view.h"

typedef enum { SL_BY_CALLPATH, SL_BY_CALLER, SL_BY_REGION, SL_BY_LOCATION } SlProfileShape;

SlTable *sl_profile_table(const SlRequest *request, SlProfileShape shape, GError **error);
gboolean sl_profile_figure(const SlRequest *request, SlProfileShape shape, SlScene *scene, GError **error);
/* The same, split by the values of an argument of the calls. */
SlTable *sl_split_profile_table(const SlRequest *request, const char *argument, GError **error);
gboolean sl_split_profile_figure(const SlRequest *request, const char *argument, SlScene *scene,
                                 GError **error);

/* TRUE for a path at the top that is a profiler's own span: it has a length, but none of the run's time. */
gboolean sl_profile_is_own_span(const SlTrace *trace, const SlProfile *profile, guint32 path);
/* A sentence on the time outside any call, or NULL where there is hardly any. */
char *sl_profile_describe_outside(const SlTrace *trace, const SlProfile *profile);

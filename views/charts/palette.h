/* Which colour means what, in every view. Neighbours differ in lightness too, for colour-blind readers. */
#pragma once

#include "store/trace/trace.h"
#include "views/scene/scene.h"

/* User code is blue, MPI red, OpenMP amber, I/O violet, GPU work green. */
SlColour sl_palette_activity(const SlScene *scene, SlActivity activity);
/* The user's choice, or a shade of its activity; in MPI, of messages, collectives, polling or setting up.
 * That follows from its name, unless a region with more time has it. SL_NONE is no call. For workers. */
SlColour sl_palette_region(const SlScene *scene, const SlTrace *trace, guint32 id);
/* For a scene of several runs: the others take this one's colours. */
void sl_palette_fix_regions(SlScene *scene, const SlTrace *trace);
/* That of the region on top. */
SlColour sl_palette_path(const SlScene *scene, const SlTrace *trace, guint32 path);
/* `pattern` is a wait pattern's number. */
SlColour sl_palette_pattern(guint pattern);
/* For clusters, variables, runs and other series, the most important first. SL_NONE is a neutral grey. */
SlColour sl_palette_category(guint32 index);
/* For amounts, from 0 to 1. The more, the further from the scene's background. */
typedef SlColour (*SlRamp)(double fraction);
SlRamp sl_palette_sequential(const SlScene *scene);
/* For differences, from -1 (blue) to 1 (red). */
SlColour sl_palette_diverging(double fraction);
/* What is there, but not the subject: "other", "unknown", work beside waiting. */
SlColour sl_palette_muted(const SlScene *scene);
/* Behind the name of a row that stands out. */
SlColour sl_palette_outlier(void);
/* The lines that mark waiting. */
SlColour sl_palette_hatch(void);
/* The same, but light on a dark colour. */
SlColour sl_palette_hatch_on(SlColour ground);

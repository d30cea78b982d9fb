/* What every clustering does with its labels: sorts by them, numbers them and names them. */
#pragma once

#include "store/trace/trace.h"

/* Sorts the indices from 0 to count - 1 by their labels, which are below `n_labels`. Those with label L end
 * up from starts[L] to starts[L + 1]. The caller frees both arrays. */
guint32 *sl_sort_by_label(const guint32 *labels, guint32 count, guint32 n_labels, guint32 **starts);

/* A new number for each label, from 0 for the heaviest. */
guint32 *sl_number_by_weight(const double *weights, guint32 n_labels);

/* Its region's name, or a translated word for the time outside calls. */
const char *sl_path_short_name(const SlTrace *trace, guint32 path);
/* Appends that name, without its parameters and cut short where it is as long as those of C++ templates. */
void sl_path_append_brief_name(GString *text, const SlTrace *trace, guint32 path);
/* How much a change of its time says, from 0 to 1. A change in a runtime is most often waiting: the echo of a
 * change in someone's computation. */
double sl_path_telling_weight(const SlTrace *trace, guint32 path);

/* Words that stand for rows in the options that list rows:
 *
 *   outliers        those that stand out within the request's range
 *   finding         those that the first finding of the whole run involves
 *   finding:RULE    the same for the worst finding of that rule
 *   a layer's word  such as "why" */
#pragma once

#include "views/view.h"

/* Replaces the words in the option `name` of `options` by numbers. `layers` holds SlPreparedLayer. For
 * workers only. Fails where a word stands for no row, and then leaves the option as it is. */
gboolean sl_row_words_replace(SlOptions *options, const char *name, const SlRequest *request,
                              const GArray *layers, GError **error);

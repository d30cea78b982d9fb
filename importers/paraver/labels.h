/* The names that a .pcf file gives to states, event types and values, and a .row file to nodes and threads.
 */
#pragma once

#include "store/trace/import.h"

typedef struct SlPrvLabels SlPrvLabels;

extern const SlProblemKind sl_prv_missing_labels;

SlPrvLabels *sl_prv_labels_new(void);
void sl_prv_labels_free(SlPrvLabels *labels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlPrvLabels, sl_prv_labels_free)

gboolean sl_prv_labels_read_pcf(SlPrvLabels *labels, const char *path, SlImport *import, GError **error);
gboolean sl_prv_labels_read_row(SlPrvLabels *labels, const char *path, SlImport *import, GError **error);

/* Each gives NULL where there is no label. Nodes and threads count from 0. */
const char *sl_prv_state_label(const SlPrvLabels *labels, guint32 state);
const char *sl_prv_type_label(const SlPrvLabels *labels, guint32 type);
const char *sl_prv_value_label(const SlPrvLabels *labels, guint32 type, guint64 value);
/* Of a value other than 0, which is the end. */
gboolean sl_prv_has_value_labels(const SlPrvLabels *labels, guint32 type);
const char *sl_prv_node_label(const SlPrvLabels *labels, guint index);
const char *sl_prv_thread_label(const SlPrvLabels *labels, guint index);

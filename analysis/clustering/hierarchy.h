/* Clusters points once for every cluster count, and says which count tells classes from noise. */
#pragma once

#include "store/trace/ticks.h"

enum { SL_N_FEATURES = 16, SL_USUAL_CAPACITY = 32, SL_MOST_CLUSTERS = 256 };

/* The first is the point's size, such as its duration. All are scaled so that the mean size is 1. */
typedef struct {
  float at[SL_N_FEATURES];
} SlFeatures;

/* One of the finest clusters. With fewer clusters than its `rank`, it is a part of its parent. */
typedef struct {
  guint32 parent;    /* An earlier leaf; SL_NONE for the first. */
  guint32 rank;      /* From 1. */
  float cost;        /* Of merging it with its parent. */
  gboolean is_class; /* It differs from its parent by more than noise. These have the lowest ranks. */
} SlLeaf;

/* Appends at most `capacity` leaves to `leaves`, and gives each point's index in that array. There must be a
 * point. Linear in the points, which should come in their natural order. */
void sl_hierarchy_build(const SlFeatures *points, guint32 count, guint capacity, GArray *leaves,
                        guint32 *leaf_of_point);

/* Numbers the clusters that there are at `limit` from 0, in the order of the leaves. Returns how many. */
guint32 sl_hierarchy_cut(const GArray *leaves, guint32 limit, guint32 *cluster_of_leaf);

/* For the builder, which looks up a path for every enter. */
#pragma once

#include "store/trace/call-tree.h"

typedef struct {
  guint32 parent, region;
  guint32 child; /* The root in a free slot. */
} SlChildSlot;

/* A hash table that is at most half full. */
typedef struct {
  SlChildSlot *slots;
  gsize mask;
} SlChildren;

struct SlCallTree {
  GArray *paths;
  SlChildren children;
};

/* The slot of this child, or the free one where it belongs. */
static inline SlChildSlot *sl_children_find(SlChildren children, guint32 parent, guint32 region) {
  guint64 key =
      parent * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + region * G_GUINT64_CONSTANT(0xc2b2ae3d27d4eb4f);
  for (gsize place = key >> 32;; place++) {
    SlChildSlot *slot = &children.slots[place & children.mask];
    if (G_LIKELY(slot->parent == parent && slot->region == region) || slot->child == SL_ROOT_PATH)
      return slot;
  }
}

/* PyTorch spreads its time over thousands of tiny operators. A holder is the code that a user can act on: the
 * innermost annotation, module, function or kernel that holds a large part of some time. */
#pragma once

#include "store/trace/trace.h"

typedef struct {
  guint32 path, thread;
  double ticks;
  SlRange worst;
} SlWeight;

typedef enum {
  SL_HOLDER_REGION,
  SL_HOLDER_BACKWARD, /* The operators of the autograd engine. Its path is that of the heaviest. */
  SL_HOLDER_KERNELS,  /* Many, of which none stands out. Likewise. */
  SL_HOLDER_CALLS,    /* The same on the host. */
  SL_HOLDER_REST,     /* Outside any call. */
} SlHolderKind;

typedef struct {
  SlWeight weight; /* With the thread and time of its heaviest part. */
  SlHolderKind kind;
  double most; /* That part. */
} SlHolder;

/* Divides the SlWeight of each process among SlHolder. Reorders `found`. With `limits`, a path that is
 * marked there holds all that reaches it. */
GArray *sl_find_holders(const SlTrace *trace, GArray *found, const guint8 *limits);

/* For each path, whether it is the outermost call that fetches a batch of training data. */
guint8 *sl_find_data_loaders(const SlTrace *trace);

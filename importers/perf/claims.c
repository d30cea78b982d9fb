#include "importers/perf/claims.h"

struct SlClaims {
  const SlTrace *trace;
  const SlPerfRecording *recording;
  guint32 *of_traced, *of_sampled; /* For each region of either: the number of its name, or SL_NONE. */
  guint8 *is_in_mpi;               /* For each path. */
  gboolean traces_mpi;
};

/* A tracer may write "void solve(int)" where perf has "solve" or "solve.constprop.0". */
static char *bare_name(const char *name) {
  g_autofree char *start = g_strndup(name, strcspn(name, "(."));
  const char *blank = strrchr(g_strchomp(start), ' ');
  return g_strdup(blank ? blank + 1 : start);
}

static guint32 number_of(GHashTable *names, const char *name, gboolean adds) {
  g_autofree char *bare = bare_name(name);
  guint32 number = GPOINTER_TO_UINT(g_hash_table_lookup(names, bare)) - 1;
  if (number == SL_NONE && adds && *bare) {
    number = g_hash_table_size(names);
    g_hash_table_insert(names, g_steal_pointer(&bare), GUINT_TO_POINTER(number + 1));
  }
  return number;
}

SlClaims *sl_claims_new(const SlTrace *trace, const SlPerfRecording *recording) {
  SlClaims *claims = g_new(SlClaims, 1);
  *claims = (SlClaims){trace, recording, g_new(guint32, trace->definitions->regions->len),
                       g_new(guint32, recording->definitions->regions->len), g_new0(guint8, trace->n_paths)};
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint32 path = 1; path < trace->n_paths; path++) {
    const SlRegion *region = sl_trace_path_region(trace, path);
    claims->of_traced[trace->paths[path].region] = number_of(names, region->name, TRUE);
    claims->is_in_mpi[path] =
        claims->is_in_mpi[trace->paths[path].parent] || region->activity == SL_ACTIVITY_MPI;
    claims->traces_mpi |= claims->is_in_mpi[path];
  }
  for (guint32 id = 0; id < recording->definitions->regions->len; id++)
    claims->of_sampled[id] = number_of(names, sl_definitions_region(recording->definitions, id)->name, FALSE);
  return claims;
}

void sl_claims_free(SlClaims *claims) {
  g_free(claims->of_traced);
  g_free(claims->of_sampled);
  g_free(claims->is_in_mpi);
  g_free(claims);
}

gboolean sl_claim_of_frame(const SlClaims *claims, guint32 frame, SlClaim *claim) {
  const SlCodeTree *tree = claims->recording->tree;
  const SlCodeNode *top = sl_code_tree_node(tree, sl_code_tree_node(tree, frame)->shown);
  *claim = (SlClaim){SL_NONE, SL_MAYBE_IN_MPI};
  for (const SlCodeNode *node = top; node->depth > 0 && claim->function == SL_NONE;
       node = sl_code_tree_node(tree, node->parent))
    claim->function = claims->of_sampled[node->region];
  if (claims->traces_mpi &&
      sl_definitions_region(claims->recording->definitions, top->region)->activity == SL_ACTIVITY_MPI)
    claim->mpi = SL_IN_MPI;
  else if (claims->traces_mpi && !top->is_library)
    claim->mpi = SL_NOT_IN_MPI;
  return claim->function != SL_NONE || claim->mpi != SL_MAYBE_IN_MPI;
}

gboolean sl_claim_holds(const SlClaims *claims, SlClaim claim, guint32 path) {
  if (claim.mpi == (claims->is_in_mpi[path] ? SL_NOT_IN_MPI : SL_IN_MPI))
    return FALSE;
  const SlPath *paths = claims->trace->paths;
  while (claim.function != SL_NONE && path != SL_ROOT_PATH &&
         claims->of_traced[paths[path].region] != claim.function)
    path = paths[path].parent;
  return claim.function == SL_NONE || path != SL_ROOT_PATH;
}

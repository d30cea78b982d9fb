#include "analysis/clustering/hierarchy.h"

#include "analysis/clustering/condense.h"
#include "core/statistics.h"

enum { NOISE_SAMPLES = 255, NOISE_NEIGHBOURS = 4, RECURRING_MEMBERS = 5 };

static const double least_difference = 0.1; /* Of two classes, as a share of their size. */
static const double least_weight = 0.01;    /* What a rare class must add to the mean point. */

typedef struct {
  SlFeatures centre;
  guint32 members; /* 0 once it is merged away. */
  double scatter;  /* The sum of squared distances from the centre. */
  guint nearest;
} Node;

typedef struct {
  Node *nodes;
  guint n_nodes;
  float *distances; /* n_nodes × n_nodes */
  guint32 n_points;
  double noise;
} Tree;

static double squared_distance(const SlFeatures *a, const SlFeatures *b) {
  float sums[4] = {0};
  for (guint i = 0; i < SL_N_FEATURES; i += 4)
    for (guint j = 0; j < 4; j++)
      sums[j] += (a->at[i + j] - b->at[i + j]) * (a->at[i + j] - b->at[i + j]);
  return sums[0] + sums[1] + sums[2] + sums[3];
}

/* One of a point's last few neighbours is most often of its own class, however classes alternate or drift. */
static double estimate_noise(const SlFeatures *points, guint32 count) {
  double samples[NOISE_SAMPLES];
  guint n_samples = count > NOISE_NEIGHBOURS ? MIN(count - NOISE_NEIGHBOURS, NOISE_SAMPLES) : 0;
  for (guint i = 0; i < n_samples; i++) {
    guint32 at = NOISE_NEIGHBOURS + (guint32)((guint64)i * (count - NOISE_NEIGHBOURS) / n_samples);
    samples[i] = INFINITY;
    for (guint back = 1; back <= NOISE_NEIGHBOURS; back++)
      samples[i] = fmin(samples[i], squared_distance(&points[at], &points[at - back]));
  }
  return n_samples > 0 ? sqrt(sl_median(samples, n_samples)) : least_difference * points[0].at[0];
}

static void join(Node *node, const SlFeatures *centre, guint32 members, double scatter) {
  double weight = (double)members / (node->members + members);
  node->scatter += scatter + squared_distance(&node->centre, centre) * node->members * weight;
  node->members += members;
  for (guint i = 0; i < SL_N_FEATURES; i++)
    node->centre.at[i] += (centre->at[i] - node->centre.at[i]) * (float)weight;
}

/* Numbers the condensed clusters in the order of their first points. */
static void gather(Tree *tree, const SlFeatures *points, guint capacity, guint32 *node_of_point) {
  g_autofree guint *numbers = g_new0(guint, capacity);
  for (guint32 i = 0; i < tree->n_points; i++) {
    guint *number = &numbers[node_of_point[i]];
    if (*number == 0)
      *number = ++tree->n_nodes;
    node_of_point[i] = *number - 1;
    join(&tree->nodes[*number - 1], &points[i], 1, 0);
  }
}

static double radius(const Tree *tree, const Node *node) {
  return fmax(tree->noise, sqrt(node->scatter / node->members));
}

/* The halves of one even or bell-shaped cloud are at most 1.8 times their radii apart; chance adds to that
 * where points are few. */
static gboolean are_classes(const Tree *tree, const Node *a, const Node *b) {
  double distance = sqrt(squared_distance(&a->centre, &b->centre));
  guint32 fewer = MIN(a->members, b->members), both = a->members + b->members;
  return distance >= least_difference * fminf(a->centre.at[0], b->centre.at[0]) &&
         distance >= (2.2 + 8 / sqrt(both)) * (radius(tree, a) + radius(tree, b)) &&
         (fewer >= RECURRING_MEMBERS || fewer * distance >= least_weight * tree->n_points);
}

static float *distance_at(const Tree *tree, guint a, guint b) {
  return &tree->distances[a * tree->n_nodes + b];
}

static void find_nearest(Tree *tree, guint index) {
  guint nearest = index;
  for (guint other = 0; other < tree->n_nodes; other++)
    if (*distance_at(tree, index, other) < *distance_at(tree, index, nearest))
      nearest = other;
  tree->nodes[index].nearest = nearest;
}

static void measure_from(Tree *tree, guint index, guint n_others) {
  const Node *node = &tree->nodes[index];
  for (guint i = 0; i < n_others; i++)
    *distance_at(tree, index, i) = *distance_at(tree, i, index) =
        i != index && node->members && tree->nodes[i].members
            ? sl_manhattan(&node->centre, &tree->nodes[i].centre)
            : INFINITY;
}

static float merging_cost(const Tree *tree, guint index) {
  const Node *node = &tree->nodes[index];
  return *distance_at(tree, index, node->nearest) *
         sl_size_penalty(node->members + tree->nodes[node->nearest].members);
}

/* The node that is cheapest to merge with its nearest neighbour, or SL_NONE. */
static guint choose(const Tree *tree, gboolean only_noise) {
  guint chosen = SL_NONE;
  float least = INFINITY;
  for (guint i = 0; i < tree->n_nodes; i++) {
    const Node *node = &tree->nodes[i];
    if (node->members == 0)
      continue;
    float cost = merging_cost(tree, i);
    if ((chosen == SL_NONE || cost < least) &&
        !(only_noise && are_classes(tree, node, &tree->nodes[node->nearest]))) {
      least = cost;
      chosen = i;
    }
  }
  return chosen;
}

static void merge(Tree *tree, guint kept, guint gone) {
  Node *nodes = tree->nodes;
  join(&nodes[kept], &nodes[gone].centre, nodes[gone].members, nodes[gone].scatter);
  nodes[gone].members = 0;
  measure_from(tree, gone, tree->n_nodes);
  measure_from(tree, kept, tree->n_nodes);
  for (guint i = 0; i < tree->n_nodes; i++) {
    if (nodes[i].members == 0)
      continue;
    if (i == kept || nodes[i].nearest == kept || nodes[i].nearest == gone)
      find_nearest(tree, i);
    else if (*distance_at(tree, i, kept) < *distance_at(tree, i, nodes[i].nearest))
      nodes[i].nearest = kept;
  }
}

/* All that is noise merges before any two classes do. */
static void merge_all(Tree *tree, SlLeaf *leaves, guint32 first) {
  for (guint i = 0; i < tree->n_nodes; i++)
    measure_from(tree, i, i + 1);
  for (guint i = 0; i < tree->n_nodes; i++)
    find_nearest(tree, i);
  gboolean only_noise = TRUE;
  for (guint remaining = tree->n_nodes; remaining > 1; remaining--) {
    guint chosen = choose(tree, only_noise);
    if (chosen == SL_NONE) {
      only_noise = FALSE;
      chosen = choose(tree, only_noise);
    }
    guint kept = MIN(chosen, tree->nodes[chosen].nearest), gone = MAX(chosen, tree->nodes[chosen].nearest);
    leaves[gone] = (SlLeaf){first + kept, remaining, merging_cost(tree, chosen), !only_noise};
    merge(tree, kept, gone);
  }
  leaves[0] = (SlLeaf){SL_NONE, 1, INFINITY, TRUE};
}

void sl_hierarchy_build(const SlFeatures *points, guint32 count, guint capacity, GArray *leaves,
                        guint32 *leaf_of_point) {
  capacity = MIN(capacity, count);
  g_autofree Node *nodes = g_new0(Node, capacity);
  g_autofree float *distances = g_new(float, (gsize)capacity *capacity);
  Tree tree = {nodes, 0, distances, count, estimate_noise(points, count)};
  sl_condense(points, count, capacity, leaf_of_point);
  gather(&tree, points, capacity, leaf_of_point);
  guint32 first = leaves->len;
  g_array_set_size(leaves, first + tree.n_nodes);
  merge_all(&tree, &g_array_index(leaves, SlLeaf, first), first);
  for (guint32 i = 0; i < count; i++)
    leaf_of_point[i] += first;
}

guint32 sl_hierarchy_cut(const GArray *leaves, guint32 limit, guint32 *cluster_of_leaf) {
  guint32 count = 0;
  for (guint i = 0; i < leaves->len; i++) {
    const SlLeaf *leaf = &g_array_index(leaves, SlLeaf, i);
    cluster_of_leaf[i] =
        leaf->parent == SL_NONE || leaf->rank <= limit ? count++ : cluster_of_leaf[leaf->parent];
  }
  return count;
}

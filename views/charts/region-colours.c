/* Each activity has a family of shades, and a region's name picks one. */
#include "analysis/sync/call-kinds.h"
#include "views/charts/palette.h"

#include "analysis/timeline/thread-metrics.h"

#include <math.h>

enum { MOST_LEADERS = 24, LEAST_DISTANCE = 60 };

typedef struct {
  const guint32 *shades; /* The first stands for the whole activity. */
  guint count;
} Family;

#define FAMILY(...) \
  { (const guint32[]){__VA_ARGS__}, G_N_ELEMENTS(((const guint32[]){__VA_ARGS__})) }

static const Family families[SL_N_ACTIVITIES] = {
    [SL_ACTIVITY_USER] =
        FAMILY(0x5b9bd5, 0x2f6db3, 0x9cc7ec, 0x3aa08f, 0x8fd3c1, 0x1f7a70, 0x6fb36a, 0xb5dba0, 0x3d8547,
               0x4cb8d4, 0x274f87, 0x7f9fe0, 0xb9e2ea, 0x2589ad, 0x93b94e, 0x5673c4, 0x62c79b),
    [SL_ACTIVITY_MPI] = FAMILY(0xd6483f, 0xf0713a, 0xc8401a, 0xf5824e, 0xe0562a, 0xc2571c), /* Messages. */
    [SL_ACTIVITY_OPENMP] = FAMILY(0xf2b134, 0xd98f12, 0xf8d477, 0xb87a14, 0xeec04f),
    [SL_ACTIVITY_THREADS] = FAMILY(0xb5793a, 0x8f5c28, 0xd3a36b, 0xe0bd90),
    [SL_ACTIVITY_IO] = FAMILY(0x8a5fc0, 0x64409c, 0xb598de, 0x7f72d8, 0xd0bdec),
    [SL_ACTIVITY_MEMORY] = FAMILY(0xdc9cc8, 0xc277ad, 0xecc4df),
    [SL_ACTIVITY_GPU_API] = FAMILY(0xc9c454, 0xa39e35, 0xe2de8e, 0x827d26, 0xd8c878),
    [SL_ACTIVITY_GPU_KERNEL] = FAMILY(0x23956a, 0x14664a, 0x62c08f, 0x4c9a3c, 0x97d3a4, 0x138a8a, 0x7fb440),
    [SL_ACTIVITY_GPU_COPY] = FAMILY(0x5fd0dc, 0x2ba6b8, 0x9be2e8),
    [SL_ACTIVITY_MEASUREMENT] = FAMILY(0x70757d),
    [SL_ACTIVITY_CCL] = FAMILY(0xc2334d, 0x8e1f3a, 0xe8798a, 0xe05a47, 0xf0a8ae),
};

/* MPI calls of other purposes than messages. The four differ in lightness or in yellow against blue, which
 * readers who confuse red and green can see. */
static const Family collectives = FAMILY(0x8e2a86, 0x6c2276, 0xa0369e, 0x7c1f72, 0x8c2c96);
static const Family polls = FAMILY(0xffd2ae, 0xffddb8, 0xfcc9a4);
static const Family setting_up = FAMILY(0x979399, 0x8c898f, 0xa09ca2);

/* These keep their shade from one run to the next, and none shares it by chance. */
static const struct {
  const char *name;
  guint shade;
} common_mpi_calls[] = {{"Wait", 0},      {"Send", 1},    {"Recv", 2},  {"Isend", 3},   {"Irecv", 5},
                        {"Allreduce", 0}, {"Barrier", 1}, {"Bcast", 2}, {"Reduce", 3},  {"Alltoall", 4},
                        {"Test", 0},      {"Iprobe", 1},  {"Init", 0},  {"Finalize", 1}};

static const Family *family_of(const SlRegion *region) {
  static const Family *const by_purpose[] = {[SL_MPI_STARTUP] = &setting_up,
                                             [SL_MPI_SETUP] = &setting_up,
                                             [SL_MPI_COLLECTIVE] = &collectives,
                                             [SL_MPI_MESSAGE] = &families[SL_ACTIVITY_MPI],
                                             [SL_MPI_POLL] = &polls,
                                             [SL_MPI_OTHER] = &families[SL_ACTIVITY_MPI]};
  return region->activity == SL_ACTIVITY_MPI ? by_purpose[sl_mpi_purpose(region)]
                                             : &families[region->activity];
}

SlColour sl_palette_activity(const SlScene *scene, SlActivity activity) {
  if (activity == SL_ACTIVITY_NONE)
    return sl_scene_theme(scene)->band;
  return families[activity].count ? SL_RGB(families[activity].shades[0]) : sl_palette_muted(scene);
}

static SlColour named_shade(const SlRegion *region) {
  const Family *family = family_of(region);
  if (g_str_has_prefix(region->name, "MPI_"))
    for (guint i = 0; i < G_N_ELEMENTS(common_mpi_calls); i++)
      if (g_str_has_prefix(region->name + strlen("MPI_"), common_mpi_calls[i].name))
        return SL_RGB(family->shades[common_mpi_calls[i].shade % family->count]);
  /* Similar names have similar hashes; multiplying scatters them. */
  return SL_RGB(family->shades[((g_str_hash(region->name) * 0x9e3779b1U) >> 12) % family->count]);
}

/* To the nearest of `leaders`' colours, weighted roughly as the eye does. */
static double distance_to(GHashTable *leaders, SlColour colour) {
  double least = INFINITY;
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, leaders);
  for (gpointer other = NULL; g_hash_table_iter_next(&iter, NULL, &other);) {
    static const double weights[] = {2, 4, 3};
    double sum = 0;
    for (guint i = 0; i < G_N_ELEMENTS(weights); i++)
      sum += weights[i] *
             pow(sl_colour_channel(colour, 8 * i) - sl_colour_channel(GPOINTER_TO_UINT(other), 8 * i), 2);
    least = MIN(least, 255 * sqrt(sum));
  }
  return least;
}

/* Once the family's own shades are taken, paler and darker ones follow, unless lightness has a meaning. */
static SlColour freest_shade(GHashTable *leaders, const Family *family, gboolean may_tint) {
  static const SlColour tints[] = {SL_TRANSPARENT, SL_RGB(0xffffff), SL_RGB(0)};
  SlColour best = SL_TRANSPARENT;
  double most = -1;
  for (guint tint = 0; tint < (may_tint ? G_N_ELEMENTS(tints) : 1) && most < LEAST_DISTANCE; tint++)
    for (guint i = 0; i < family->count; i++) {
      SlColour shade = sl_colour_mix(SL_RGB(family->shades[i]), tints[tint], tint ? 0.35 : 0);
      double distance = distance_to(leaders, shade);
      if (distance > most) {
        most = distance;
        best = shade;
      }
    }
  return best;
}

/* The regions with the most time fill the picture, and must be told apart. Of two whose names pick nearly
 * the same shade, the lesser gives way. */
static gpointer colour_leaders(const SlTrace *trace, const char *variant, SlJob *job, GError **error) {
  const GArray *ranking = sl_region_ranking_get(trace, NULL, NULL);
  GHashTable *leaders = g_hash_table_new(g_str_hash, g_str_equal);
  for (int gives_way = FALSE; gives_way <= TRUE; gives_way++)
    for (guint i = 0; i < MIN(ranking->len, MOST_LEADERS); i++) {
      const SlRegion *region = sl_definitions_region(trace->definitions, g_array_index(ranking, guint32, i));
      const Family *family = family_of(region);
      if (family->count == 0 || g_hash_table_contains(leaders, region->name))
        continue;
      SlColour shade = gives_way ? freest_shade(leaders, family, region->activity != SL_ACTIVITY_MPI)
                                 : named_shade(region);
      if (gives_way || distance_to(leaders, shade) >= LEAST_DISTANCE)
        g_hash_table_insert(leaders, (gpointer)region->name, GUINT_TO_POINTER(shade));
    }
  return leaders;
}

static GHashTable *leaders_of(const SlTrace *trace) {
  static const SlAnalysis analysis = {colour_leaders, (GDestroyNotify)g_hash_table_unref};
  return (GHashTable *)sl_trace_analyse(trace, &analysis, NULL, NULL, NULL);
}

void sl_palette_fix_regions(SlScene *scene, const SlTrace *trace) {
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, leaders_of(trace));
  for (gpointer name = NULL, colour = NULL; g_hash_table_iter_next(&iter, &name, &colour);)
    if (!sl_scene_chosen_colour(scene, name))
      sl_scene_choose_colour(scene, name, GPOINTER_TO_UINT(colour));
}

SlColour sl_palette_region(const SlScene *scene, const SlTrace *trace, guint32 id) {
  if (id == SL_NONE)
    return sl_palette_activity(scene, SL_ACTIVITY_NONE);
  const SlRegion *region = sl_definitions_region(trace->definitions, id);
  SlColour colour = sl_scene_chosen_colour(scene, region->name);
  if (!colour)
    colour = GPOINTER_TO_UINT(g_hash_table_lookup(leaders_of(trace), region->name));
  if (colour)
    return colour;
  return families[region->activity].count ? named_shade(region)
                                          : sl_palette_activity(scene, region->activity);
}

SlColour sl_palette_path(const SlScene *scene, const SlTrace *trace, guint32 path) {
  return sl_palette_region(scene, trace, trace->paths[path].region);
}

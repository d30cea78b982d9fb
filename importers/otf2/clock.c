/* Analyses add up ticks over threads in 64 bits. A clock that is too fine for that, as a simulator's
 * femtoseconds are, is read with fewer digits. */
#include "core/i18n.h"
#include "core/parallel.h"
#include "importers/otf2/events.h"

/* Up to this rate, which no processor reaches, the sums hold decades. */
#define FINEST_SAFE_RATE G_GUINT64_CONSTANT(10000000000)
/* Leaves room for sums that count a moment several times. */
#define MOST_TICKS 0x1p58

static const SlProblemKind coarsened_clock = {
    "coarsened_clock",
    N_("The clock is too fine for the run's time to be added up, and was read with fewer digits.")};

typedef struct {
  const SlOtf2Archive *archive;
  const SlOtf2Handlers *handlers;
  SlOtf2Stamps *stamps; /* By location. */
  gboolean wants_last;
} Search;

static void search_location(guint index, guint worker, gpointer data) {
  const Search *search = data;
  SlOtf2Stream stream = {search->archive, .stamps = {G_MAXUINT64, 0}, .stops_at_first = !search->wants_last};
  sl_otf2_scan_location(search->archive, &g_array_index(search->archive->locations, SlOtf2Location, index),
                        search->handlers, &stream);
  search->stamps[index] = stream.stamps;
}

gboolean sl_otf2_find_stamps(const SlOtf2Archive *archive, gboolean wants_last, SlOtf2Stamps *stamps,
                             GError **error) {
  SlOtf2Handlers handlers = {0};
  sl_otf2_listen_for_times(&handlers);
  g_autofree SlOtf2Stamps *all = g_new(SlOtf2Stamps, archive->locations->len);
  Search search = {archive, &handlers, all, wants_last};
  if (!sl_parallel_for(archive->locations->len, search_location, &search, sl_import_job(archive->import),
                       error))
    return FALSE;
  *stamps = (SlOtf2Stamps){G_MAXUINT64, 0};
  for (guint i = 0; i < archive->locations->len; i++)
    *stamps = (SlOtf2Stamps){MIN(stamps->first, all[i].first), MAX(stamps->last, all[i].last)};
  return TRUE;
}

gboolean sl_otf2_fit_clock(SlOtf2Archive *archive, GError **error) {
  guint64 rate = archive->definitions->ticks_per_second;
  SlOtf2Stamps stamps;
  if (rate <= FINEST_SAFE_RATE)
    return TRUE;
  if (!sl_otf2_find_stamps(archive, TRUE, &stamps, error))
    return FALSE;
  double sum =
      stamps.first < stamps.last ? (double)(stamps.last - stamps.first) * archive->locations->len : 0;
  while (sum / (double)archive->stamps_per_tick > MOST_TICKS ||
         stamps.last / archive->stamps_per_tick > G_MAXINT64 / 2)
    archive->stamps_per_tick *= 10;
  if (archive->stamps_per_tick > 1) {
    rate = (rate - archive->stamps_per_tick / 2) / archive->stamps_per_tick + 1;
    sl_definitions_set_clock(archive->definitions, "otf2", rate);
    sl_problems_add_detailed(sl_import_problems(archive->import), &coarsened_clock, 1,
                             _("%llu ticks a second"), (unsigned long long)rate);
  }
  return TRUE;
}

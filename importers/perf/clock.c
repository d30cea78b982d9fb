#include "importers/perf/clock.h"

#include "core/statistics.h"

enum {
  FEWEST_WITNESSES = 30,
  MOST_WITNESSES = 2048,
  MOST_SHIFTS = 1 << 15,
  MOST_LOOKUPS = 1 << 22,
  SHIFTS_IN_A_PERIOD = 8,
};

#define LONGEST_SPAN (SL_FARTHEST_ATTACHED / 4)

/* Shares of the samples. A few always disagree: those in the tracer's own code, and in calls that it filters.
 */
static const double plainly_right = 0.02, most_in_a_fit = 0.1, plainly_wrong = 0.25;

typedef struct {
  SlTicks time; /* The trace's ticks since the file's first sample. */
  SlClaim claim;
} Witness;

typedef struct {
  const SlTrace *trace;
  const SlClaims *claims;
  const SlThread *traced;
  GArray *witnesses;
  SlRange span; /* Of the sampled thread, counted like the witnesses. */
  SlTicks period;
} Hearing;

/* Of the witnesses at one shift. Those outside the traced time are not heard. */
typedef struct {
  gint32 heard, agreeing;
} Votes;

/* Evenly spaced values of SlClockMatch's `start`. */
typedef struct {
  SlTicks first, step;
  guint count;
} Shifts;

static void call_witnesses(Hearing *hearing, const SlPerfThread *sampled) {
  const SlPerfSample *samples = (const SlPerfSample *)sampled->samples->data;
  guint count = sampled->samples->len;
  SlTicks zero = sampled->file->span.from;
  hearing->span = (SlRange){sl_perf_ticks(hearing->trace, samples[0].time - zero),
                            sl_perf_ticks(hearing->trace, samples[count - 1].time - zero)};
  for (guint i = 0; i < count; i += count / (4 * MOST_WITNESSES) + 1) {
    Witness witness = {sl_perf_ticks(hearing->trace, samples[i].time - zero)};
    if (samples[i].duration > 0)
      hearing->period = sl_perf_ticks(hearing->trace, samples[i].duration);
    if (sl_claim_of_frame(hearing->claims, samples[i].frame, &witness.claim))
      g_array_append_val(hearing->witnesses, witness);
  }
}

static void thin_out(GArray *witnesses, guint most) {
  for (guint i = 0; i < most && most < witnesses->len; i++)
    g_array_index(witnesses, Witness, i) =
        g_array_index(witnesses, Witness, (guint64)i * witnesses->len / most);
  g_array_set_size(witnesses, MIN(most, witnesses->len));
}

/* The first shift that puts the witness at `time` or later. */
static guint shift_at(Shifts shifts, const Witness *witness, SlTicks time) {
  __int128 beyond = (__int128)time - witness->time - shifts.first;
  return beyond <= 0 ? 0 : (guint)MIN((beyond + shifts.step - 1) / shifts.step, shifts.count);
}

/* Adds to the differences between the votes of neighbouring shifts. */
static void hear(const Hearing *hearing, const Witness *witness, Shifts shifts, Votes *changes) {
  const SlLane *lane = &hearing->traced->lanes[0];
  guint shift = shift_at(shifts, witness, hearing->traced->span.from);
  guint end = shift_at(shifts, witness, hearing->traced->span.to);
  changes[shift].heard++;
  changes[end].heard--;
  while (shift < end) {
    guint64 next = sl_lane_seek(lane, shifts.first + shift * shifts.step + witness->time + 1);
    guint until =
        next < lane->n_changes ? MIN(end, shift_at(shifts, witness, sl_lane_time(lane, next))) : end;
    if (sl_claim_holds(hearing->claims, witness->claim,
                       next > 0 ? sl_lane_path(lane, next - 1) : SL_ROOT_PATH)) {
      changes[shift].agreeing++;
      changes[until].agreeing--;
    }
    shift = until;
  }
}

static Votes *count_votes(const Hearing *hearing, Shifts shifts) {
  Votes *votes = g_new0(Votes, shifts.count + 1);
  for (guint i = 0; i < hearing->witnesses->len; i++)
    hear(hearing, &g_array_index(hearing->witnesses, Witness, i), shifts, votes);
  for (guint i = 1; i < shifts.count; i++)
    votes[i] = (Votes){votes[i - 1].heard + votes[i].heard, votes[i - 1].agreeing + votes[i].agreeing};
  return votes;
}

/* NaN where too few are heard. */
static double dissent_of(Votes votes, gint32 fewest) {
  return votes.heard < MAX(fewest, FEWEST_WITNESSES) ? NAN : 1 - (double)votes.agreeing / votes.heard;
}

static double dissent_at(const Hearing *hearing, SlTicks start) {
  g_autofree Votes *votes = count_votes(hearing, (Shifts){start, 1, 1});
  return dissent_of(*votes, 0);
}

/* Those that put the shorter of the two spans within the longer, or nearly so. */
static Shifts choose_shifts(const Hearing *hearing) {
  SlRange traced = hearing->traced->span;
  SlTicks together = traced.from - hearing->span.from, ending_together = traced.to - hearing->span.to;
  SlTicks slack = MIN(sl_range_length(traced), sl_range_length(hearing->span)) / 10;
  SlTicks width = ABS(together - ending_together) + 2 * slack;
  SlTicks step = MAX(hearing->period / SHIFTS_IN_A_PERIOD, width / MOST_SHIFTS) + 1;
  return (Shifts){MIN(together, ending_together) - slack, step, (guint)(width / step) + 1};
}

/* The shifts within three standard deviations of the best must lie in one valley, with both sides seen. A
 * loop that keeps perfect time has several, and samples that only say "in main" have none. */
static SlClockMatch judge(const Votes *votes, Shifts shifts) {
  gint32 most_heard = 0;
  for (guint i = 0; i < shifts.count; i++)
    most_heard = MAX(most_heard, votes[i].heard);
  g_autofree double *dissent = g_new(double, shifts.count);
  double least = INFINITY, most = 0;
  for (guint i = 0; i < shifts.count; i++) {
    dissent[i] = dissent_of(votes[i], most_heard / 2);
    least = fmin(least, dissent[i]);
    most = fmax(most, dissent[i]);
  }
  double tolerance = 3 * sqrt(least * most_heard + 1) / most_heard;
  if (!(least <= most_in_a_fit && most >= 4 * (least + tolerance)))
    return (SlClockMatch){SL_CLOCK_UNKNOWN};
  guint first = 0, last = shifts.count - 1;
  while (!(dissent[first] <= least + tolerance))
    first++;
  while (!(dissent[last] <= least + tolerance))
    last--;
  gboolean is_one_valley =
      first > 0 && last + 1 < shifts.count && !isnan(dissent[first - 1] + dissent[last + 1]);
  for (guint i = first; i <= last; i++)
    is_one_valley &= dissent[i] <= least + 2 * tolerance;
  return (SlClockMatch){is_one_valley ? SL_CLOCK_FITTED : SL_CLOCK_UNKNOWN,
                        shifts.first + (first + last) * shifts.step / 2, (last - first + 2) * shifts.step / 2,
                        1 - least};
}

static SlClockMatch fit(const Hearing *hearing) {
  Shifts shifts = choose_shifts(hearing);
  double rate =
      (double)hearing->traced->lanes[0].n_changes / (double)MAX(1, sl_range_length(hearing->traced->span));
  double lookups = 1 + shifts.count * fmin(1, rate * (double)shifts.step);
  thin_out(hearing->witnesses, (guint)(MOST_LOOKUPS / lookups));
  g_autofree Votes *votes = count_votes(hearing, shifts);
  return judge(votes, shifts);
}

/* The trace may count on perf's clock, or be of the time of day. SL_NO_TIME if neither overlaps the samples.
 */
static SlTicks find_stated_start(const Hearing *hearing, const SlPerfFile *file) {
  const SlTicks zeros[] = {0, file->epoch};
  SlRange traced = hearing->traced->span;
  for (guint i = 0; i < G_N_ELEMENTS(zeros) && zeros[i] != SL_NO_TIME; i++) {
    SlTicks start = sl_perf_ticks(hearing->trace, (__int128)zeros[i] + file->span.from);
    SlRange shared =
        sl_range_intersect(traced, (SlRange){start + hearing->span.from, start + hearing->span.to});
    if (shared.from <= shared.to &&
        sl_range_length(shared) >= MIN(sl_range_length(traced), sl_range_length(hearing->span)) / 2)
      return start;
  }
  return SL_NO_TIME;
}

SlClockMatch sl_clock_match(const SlClaims *claims, const SlTrace *trace, const SlPerfThread *sampled,
                            const SlThread *traced) {
  if (traced->span.from > traced->span.to || traced->span.from < -SL_FARTHEST_ATTACHED ||
      traced->span.to > SL_FARTHEST_ATTACHED || sl_range_length(traced->span) > LONGEST_SPAN ||
      sl_perf_ticks(trace, sl_range_length(sampled->file->span)) > LONGEST_SPAN)
    return (SlClockMatch){SL_CLOCK_UNKNOWN};
  g_autoptr(GArray) witnesses = g_array_new(FALSE, FALSE, sizeof(Witness));
  Hearing hearing = {trace, claims, traced, witnesses};
  call_witnesses(&hearing, sampled);
  thin_out(witnesses, MOST_WITNESSES);
  SlTicks stated = find_stated_start(&hearing, sampled->file);
  double dissent = stated == SL_NO_TIME ? NAN : dissent_at(&hearing, stated);
  if (sampled->file->clock && dissent <= plainly_right)
    return (SlClockMatch){SL_CLOCK_SHARED, stated};
  SlClockMatch fitted = fit(&hearing);
  if (fitted.evidence == SL_CLOCK_FITTED)
    return stated != SL_NO_TIME && ABS(stated - fitted.start) <= fitted.doubt
               ? (SlClockMatch){SL_CLOCK_SHARED, stated}
               : fitted;
  return (SlClockMatch){
      stated == SL_NO_TIME || dissent > plainly_wrong ? SL_CLOCK_UNKNOWN : SL_CLOCK_UNCONFIRMED, stated};
}

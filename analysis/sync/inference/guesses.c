/* A call that is much longer than the shortest of its path, and ends just after a possible partner begins,
 * has waited for that one. That this repeats between the same two sites tells it from chance. */
#include "analysis/sync/inference/sites.h"
#include "analysis/sync/sources/operations.h"

enum {
  MOST_GUESSES = 4,   /* For one hope. */
  MOST_LOOKS = 64,    /* At offers, for one hope. */
  LEAST_REPEATS = 3,  /* That are no chance. */
  MOST_RELATIONS = 8, /* Of one site. */
};

typedef enum { UNLIKELY, LIKELY, CLEAR } Likelihood;

typedef struct {
  SlRelation relation;
  guint32 hope;
  guint32 repeats;       /* Of its relation, among the process's guesses. */
  guint32 loose_repeats; /* The same with any lead. */
  guint32 n_hopes;       /* Of its site and pattern, that have any guess. */
  gboolean is_latest;    /* Of its hope. */
  const SlOffer *offer;
} Guess;

typedef struct {
  const SlSites *sites;
  const GArray *offers; /* Of all processes, by channel and time, but for those of recorded collectives. */
  SlResults *relations;
} Inference;

static Likelihood judge(const SlSites *sites, const SlHope *hope, SlTicks since, SlTicks offered) {
  const SlSyncCall *call = &sites->emitter->calls[hope->thread].calls[hope->call];
  double waited = (double)(offered - since), gap = (double)(call->leave - offered);
  if (waited <= 0)
    return UNLIKELY;
  if (call->n_polls > 0) {
    double period = (double)(call->enter - call->ready) / call->n_polls;
    if (gap > 3 * period + (double)(call->leave - call->enter) && gap * 8 > waited)
      return UNLIKELY;
    return waited >= 3 * period ? CLEAR : LIKELY;
  }
  if (gap * 8 <= waited)
    return CLEAR;
  double shortest = (double)sites->shortest[sl_sync_call_path(sites->emitter, hope->thread, hope->call)];
  return waited + gap >= 1.5 * shortest && gap <= MAX(waited, 2 * shortest) ? LIKELY : UNLIKELY;
}

/* A condition's wait holds a record of its mutex, which says nothing of the signal. */
static SlTicks unexplained_since(const SlEmitter *emitter, const SlHope *hope) {
  const SlSyncCall *call = &emitter->calls[hope->thread].calls[hope->call];
  return hope->pattern == SL_PATTERN_CONDITION_WAIT ? call->ready : call->since;
}

/* From the latest offer backwards. */
static void add_guesses(const Inference *inference, const SlHope *hope, guint32 index, GArray *guesses) {
  const SlSites *sites = inference->sites;
  const SlEmitter *emitter = sites->emitter;
  gsize count = inference->offers->len;
  const SlOffer *offers = sl_operation_offers(emitter, hope->channel, &count);
  offers = offers ? offers : (const SlOffer *)inference->offers->data;
  SlOffer end = {hope->channel, emitter->calls[hope->thread].calls[hope->call].leave};
  guint32 next = SL_FIRST_WHERE(i, 0, count, sl_offer_compare(&offers[i], &end) > 0);
  guint most = guesses->len + MOST_GUESSES;
  for (guint looks = 0; next-- > 0 && looks < MOST_LOOKS && guesses->len < most; looks++) {
    const SlOffer *offer = &offers[next];
    if (offer->channel != hope->channel || !judge(sites, hope, unexplained_since(emitter, hope), offer->time))
      return;
    Guess guess = {{hope->thread, sl_sync_call_path(emitter, hope->thread, hope->call), hope->pattern,
                    offer->thread, sl_sync_call_path(emitter, offer->thread, offer->call),
                    (gint32)(sites->threads[offer->thread].visits[offer->call] -
                             sites->threads[hope->thread].visits[hope->call])},
                   index,
                   .is_latest = guesses->len + MOST_GUESSES == most,
                   .offer = offer};
    if (offer->thread != hope->thread)
      g_array_append_val(guesses, guess);
  }
}

static int compare_guesses(gconstpointer a, gconstpointer b) {
  return sl_relation_compare(&(*(Guess *const *)a)->relation, &(*(Guess *const *)b)->relation);
}

static gboolean differ_in_lead_only(const Guess *a, const Guess *b) {
  SlRelation same = b->relation;
  same.lead = a->relation.lead;
  return sl_relation_compare(&a->relation, &same) == 0;
}

/* Sorts the pointers by their relation. */
static void count_repeats(GPtrArray *sorted) {
  g_ptr_array_sort(sorted, compare_guesses);
  Guess **guesses = (Guess **)sorted->pdata;
  for (guint first = 0, end, loose_first = 0, loose_end = 0; first < sorted->len; first = end) {
    if (first == loose_end) {
      loose_first = first;
      loose_end = SL_FIRST_WHERE(i, first, sorted->len, !differ_in_lead_only(guesses[first], guesses[i]));
    }
    end = SL_FIRST_WHERE(i, first, loose_end, guesses[i]->relation.lead > guesses[first]->relation.lead);
    for (guint i = first; i < end; i++) {
      guesses[i]->repeats = end - first;
      guesses[i]->loose_repeats = loose_end - loose_first;
    }
  }
}

static gboolean are_of_one_site(const Guess *a, const Guess *b) {
  return a->relation.thread == b->relation.thread && a->relation.path == b->relation.path &&
         a->relation.pattern == b->relation.pattern;
}

static void count_hopes(const GPtrArray *sorted) {
  Guess **guesses = (Guess **)sorted->pdata;
  for (guint first = 0, end; first < sorted->len; first = end) {
    guint32 count = 0;
    for (end = first; end < sorted->len && are_of_one_site(guesses[first], guesses[end]); end++)
      count += guesses[end]->is_latest;
    for (guint i = first; i < end; i++)
      guesses[i]->n_hopes = count;
  }
}

/* A send need not wait at all. Where ranks share cores, it ends just after whichever rank gives way. */
static gboolean has_steady_partner(const SlEmitter *emitter, const SlHope *hope, const Guess *guess) {
  gboolean is_in_doubt =
      hope->channel == sl_channel(SL_GIVES_ROOM, SL_NONE) &&
      !sl_sync_call_is(&emitter->calls[hope->thread].calls[hope->call], SL_CALL_SYNCHRONOUS);
  return !is_in_doubt || 2 * guess->loose_repeats >= guess->n_hopes;
}

/* Who gets a lock, a signal or a task's result next is decided anew each time. */
static gboolean keeps_partners(SlPattern pattern) {
  return !sl_pattern_blames_meanwhile(pattern) && pattern != SL_PATTERN_TASK_WAIT &&
         pattern != SL_PATTERN_CONDITION_WAIT;
}

static int compare_hopes(gconstpointer left, gconstpointer right) {
  const SlHope *a = left, *b = right;
  return a->thread != b->thread ? SL_COMPARE(a->thread, b->thread) : SL_COMPARE(a->call, b->call);
}

static guint64 weigh(const Guess *guess) {
  return 2 * (guint64)guess->repeats + guess->loose_repeats;
}

/* The latest of those that hold up, unless another repeats more often. NULL if there is none. */
static Guess *choose(const SlSites *sites, const SlHope *hope, Likelihood least, Guess *guesses,
                     guint count) {
  Guess *chosen = NULL;
  for (Guess *guess = guesses; guess != guesses + count; guess++) {
    Likelihood likelihood = judge(sites, hope, unexplained_since(sites->emitter, hope), guess->offer->time);
    gboolean keeps_step = guess->repeats >= LEAST_REPEATS && 2 * guess->repeats >= guess->loose_repeats;
    if (likelihood >= least && (likelihood == CLEAR || keeps_step) &&
        has_steady_partner(sites->emitter, hope, guess) &&
        (!chosen || (keeps_partners(hope->pattern) && 4 * weigh(guess) > 5 * weigh(chosen))))
      chosen = guess;
  }
  return chosen;
}

/* A call that is clearly explained needs no likely explanation besides. */
static Likelihood least_likelihood(const SlSites *sites, const SlHope *hopes, const Guess *first,
                                   const Guess *end) {
  const SlHope *own = &hopes[first->hope];
  for (const Guess *guess = first; guess != end && compare_hopes(&hopes[guess->hope], own) == 0; guess++)
    if (guess->hope != first->hope &&
        judge(sites, &hopes[guess->hope], unexplained_since(sites->emitter, &hopes[guess->hope]),
              guess->offer->time) == CLEAR)
      return CLEAR;
  return LIKELY;
}

static int compare_strengths(gconstpointer left, gconstpointer right) {
  const Guess *a = *(Guess *const *)left, *b = *(Guess *const *)right;
  if (a->relation.thread != b->relation.thread)
    return SL_COMPARE(a->relation.thread, b->relation.thread);
  return a->relation.path != b->relation.path ? SL_COMPARE(a->relation.path, b->relation.path)
                                              : SL_COMPARE(b->repeats, a->repeats);
}

static void keep_relations(GPtrArray *chosen, GArray *relations) {
  count_repeats(chosen);
  g_ptr_array_sort(chosen, compare_strengths);
  Guess **guesses = (Guess **)chosen->pdata;
  for (guint i = 0, n_kept = 0, most = 0; i < chosen->len; i += guesses[i]->repeats) {
    const SlRelation *relation = &guesses[i]->relation, *before = i > 0 ? &guesses[i - 1]->relation : NULL;
    if (!before || before->thread != relation->thread || before->path != relation->path) {
      n_kept = 0;
      most = guesses[i]->repeats;
    }
    if (guesses[i]->repeats >= MAX(LEAST_REPEATS, most / MOST_RELATIONS) &&
        keeps_partners(relation->pattern) && n_kept++ < MOST_RELATIONS)
      g_array_append_vals(relations, relation, 1);
  }
}

static void infer_process(const SlProcess *process, gpointer data) {
  const Inference *inference = data;
  const SlEmitter *emitter = inference->sites->emitter;
  GArray *sorted = emitter->clues->hopes[process->index];
  g_array_sort(sorted, compare_hopes);
  const SlHope *hopes = (const SlHope *)sorted->data;
  g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Guess));
  for (guint32 i = 0; i < sorted->len; i++)
    add_guesses(inference, &hopes[i], i, found);
  Guess *guesses = (Guess *)found->data;
  g_autoptr(GPtrArray) some = g_ptr_array_sized_new(found->len);
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add(some, &guesses[i]);
  count_repeats(some);
  count_hopes(some);

  g_ptr_array_set_size(some, 0);
  for (guint first = 0, end; first < found->len; first = end) {
    for (end = first; end < found->len && guesses[end].hope == guesses[first].hope;)
      end++;
    const SlHope *hope = &hopes[guesses[first].hope];
    Likelihood least = least_likelihood(inference->sites, hopes, &guesses[first], &guesses[found->len]);
    Guess *guess = choose(inference->sites, hope, least, &guesses[first], end - first);
    if (!guess)
      continue;
    const SlThread *threads = emitter->trace->threads;
    const SlOffer *offer = guess->offer;
    SlSyncCall *call = &emitter->calls[hope->thread].calls[hope->call];
    sl_emit(emitter, sl_edge_of_sync_call(&threads[hope->thread], call, hope->pattern),
            sl_sync_call_start(&threads[offer->thread], &emitter->calls[offer->thread].calls[offer->call]),
            sl_inferred_flags(hope->pattern));
    call->since = MAX(call->since, offer->time);
    g_ptr_array_add(some, guess);
  }
  GArray *relations = g_array_new(FALSE, FALSE, sizeof(SlRelation));
  keep_relations(some, relations);
  sl_results_put(inference->relations, process->index, &relations);
}

/* The first table of all processes, joined. */
static GArray *join_tables(const SlTrace *trace, const SlResults *results) {
  GArray *all = sl_results_copy(results, 0, 0);
  for (guint32 i = 1; i < trace->n_processes; i++) {
    gsize count;
    gconstpointer items = sl_results_get(results, i, 0, &count);
    g_array_append_vals(all, items, (guint)count);
  }
  return all;
}

/* All offers, sorted. Leaves `offers` NULL where nobody hopes for any. */
static gboolean gather_offers(const SlEmitter *emitter, GArray **offers, GError **error) {
  static const SlResultKind kind = {"offers", {sizeof(SlOffer), sizeof(guint)}, .is_passing = TRUE};
  const SlClues *clues = emitter->clues;
  g_autoptr(SlResults) shared = sl_results_begin(emitter->trace, &kind, NULL);
  for (guint32 i = emitter->own.first; i < emitter->own.end; i++) {
    sl_results_put(shared, i,
                   (GArray *[]){clues->offers[i], sl_table_of_one(&clues->hopes[i]->len, sizeof(guint))});
    clues->offers[i] = g_array_new(FALSE, FALSE, sizeof(SlOffer));
  }
  if (!sl_results_finish(shared, error))
    return FALSE;
  for (guint32 i = 0; i < clues->n_processes && !*offers; i++)
    if (*(const guint *)sl_results_get(shared, i, 1, NULL) > 0)
      *offers = join_tables(emitter->trace, shared);
  if (*offers)
    g_array_sort(*offers, sl_offer_compare);
  return TRUE;
}

gboolean sl_infer_edges(const SlEmitter *emitter, SlJob *job, GError **error) {
  static const SlResultKind kind = {"relations", {sizeof(SlRelation)}, .is_passing = TRUE};
  g_autoptr(GArray) offers = NULL;
  if (!gather_offers(emitter, &offers, error))
    return FALSE;
  if (!offers)
    return TRUE;
  g_autoptr(SlSites) sites = sl_sites_new(emitter, job, error);
  g_autoptr(SlResults) found = sl_results_begin(emitter->trace, &kind, NULL);
  if (!sites ||
      !sl_for_own_processes(emitter->trace, infer_process, &(Inference){sites, offers, found}, job, error) ||
      !sl_results_finish(found, error))
    return FALSE;
  g_autoptr(GArray) relations = join_tables(emitter->trace, found);
  return sl_emit_relations(sites, relations, job, error);
}

#include "tests/support/traces.h"

typedef struct {
  GString *script;
  SlTicks now;
} Rank;

typedef struct {
  GRand *random;
  Rank *ranks;
  guint n_ranks;
  guint *n_pieces; /* Not NULL where each piece of work has a name of its own. */
} Run;

static SlTicks pause_up_to(const Run *run, int most) {
  return g_rand_int_range(run->random, 0, most + 1);
}

static void G_GNUC_PRINTF(3, 4) say(Rank *rank, SlTicks pause, const char *format, ...) {
  rank->now += pause;
  g_string_append_printf(rank->script, "%" G_GINT64_FORMAT " ", rank->now);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(rank->script, format, arguments);
  va_end(arguments);
  g_string_append_c(rank->script, '\n');
}

static void compute(const Run *run, Rank *rank, guint depth) {
  static const char *const names[] = {"solve", "relax", "pack", "refine"};
  if (run->n_pieces) {
    say(rank, 0, "enter work%c%c", 'a' + *run->n_pieces / 26, 'a' + *run->n_pieces % 26);
    say(rank, 1000 + pause_up_to(run, 1000000), "leave");
    ++*run->n_pieces;
    return;
  }
  say(rank, pause_up_to(run, 10), "enter %s", names[pause_up_to(run, G_N_ELEMENTS(names) - 1)]);
  for (SlTicks n_calls = depth < 3 ? pause_up_to(run, 2) : 0; n_calls > 0; n_calls--)
    compute(run, rank, depth + 1);
  say(rank, pause_up_to(run, 100), "leave");
}

static void pass_blocking(const Run *run) {
  guint from = (guint)pause_up_to(run, (int)run->n_ranks - 1);
  guint to = (from + 1 + (guint)pause_up_to(run, (int)run->n_ranks - 2)) % run->n_ranks;
  Rank *sender = &run->ranks[from], *receiver = &run->ranks[to];
  gboolean is_synchronous = g_rand_boolean(run->random);
  say(sender, 1, "enter %s", is_synchronous ? "MPI_Ssend" : "MPI_Send");
  say(sender, 1, "send %u 1", to);
  say(receiver, 1, "enter MPI_Recv");
  receiver->now = MAX(receiver->now, sender->now);
  if (is_synchronous)
    sender->now = receiver->now;
  say(sender, 1 + pause_up_to(run, 5), "leave");
  say(receiver, 1 + pause_up_to(run, 5), "receive %u 1", from);
  say(receiver, 1, "leave");
}

static void pass_round_ring(const Run *run) {
  g_autofree SlTicks *sent = g_new(SlTicks, run->n_ranks);
  for (guint i = 0; i < run->n_ranks; i++) {
    Rank *rank = &run->ranks[i];
    say(rank, 1, "enter MPI_Irecv");
    say(rank, 1, "post 1");
    say(rank, 1, "leave");
    say(rank, 1, "enter MPI_Isend");
    say(rank, 1, "send %u 2 2", (i + 1) % run->n_ranks);
    sent[i] = rank->now;
    say(rank, 1, "leave");
    compute(run, rank, 2);
  }
  for (guint i = 0; i < run->n_ranks; i++) {
    Rank *rank = &run->ranks[i];
    guint left = (i + run->n_ranks - 1) % run->n_ranks;
    say(rank, 1, "enter MPI_Waitall");
    rank->now = MAX(rank->now, sent[left]);
    say(rank, 1 + pause_up_to(run, 5), "receive %u 2 1", left);
    say(rank, 0, "sent 2");
    say(rank, 1, "leave");
  }
}

/* `record` is NULL for a call without one. */
static void meet(const Run *run, const char *call, const char *record) {
  SlTicks last = 0;
  for (guint i = 0; i < run->n_ranks; i++) {
    say(&run->ranks[i], 1, "enter %s", call);
    last = MAX(last, run->ranks[i].now);
  }
  for (guint i = 0; i < run->n_ranks; i++) {
    run->ranks[i].now = last + 1 + pause_up_to(run, 5);
    if (record)
      say(&run->ranks[i], 0, "%s", record);
    say(&run->ranks[i], 1, "leave");
  }
}

static void take_step(const Run *run) {
  static const char *const collectives[][2] = {{"MPI_Barrier", "barrier"},
                                               {"MPI_Allreduce", "nxn"},
                                               {"MPI_Bcast", "broadcast 0"},
                                               {"MPI_Reduce", "reduce 0"},
                                               {"MPI_Scan", "scan"}};
  for (guint i = 0; i < run->n_ranks; i++) {
    say(&run->ranks[i], 1, "enter step");
    compute(run, &run->ranks[i], 0);
  }
  for (SlTicks n_messages = run->n_ranks > 1 ? pause_up_to(run, 3) : 0; n_messages > 0; n_messages--)
    pass_blocking(run);
  if (g_rand_boolean(run->random))
    pass_round_ring(run);
  gsize choice = (gsize)pause_up_to(run, 2 * G_N_ELEMENTS(collectives));
  if (choice < G_N_ELEMENTS(collectives))
    meet(run, collectives[choice][0], collectives[choice][1]);
  for (guint i = 0; i < run->n_ranks; i++)
    say(&run->ranks[i], 1, "leave step");
}

static SlTrace *make_run(guint32 seed, guint n_processes, guint n_steps, guint *n_pieces) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autofree Rank *ranks = g_new0(Rank, n_processes);
  Run run = {random, ranks, n_processes, n_pieces};
  for (guint i = 0; i < n_processes; i++) {
    ranks[i].script = g_string_new(NULL);
    say(&ranks[i], 0, "enter main");
  }
  for (guint step = 0; step < n_steps; step++)
    take_step(&run);
  meet(&run, "MPI_Finalize", NULL);

  g_autoptr(GString) script = g_string_new(NULL);
  for (guint i = 0; i < n_processes; i++) {
    say(&ranks[i], 1, "leave main");
    g_autofree char *records = g_string_free(ranks[i].script, FALSE);
    g_string_append_printf(script, "thread %u.0\n%s", i, records);
  }
  return test_script_trace(script->str);
}

SlTrace *test_random_trace(guint32 seed, guint n_processes, guint n_steps) {
  return make_run(seed, n_processes, n_steps, NULL);
}

SlTrace *test_random_pieces(guint32 seed, guint n_processes, guint n_steps) {
  return make_run(seed, n_processes, n_steps, &(guint){0});
}

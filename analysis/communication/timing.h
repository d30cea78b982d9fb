/* How long single messages were under way. That is known only where the receiver was already waiting for the
 * message, and nothing else can have held its call up. docs/communication.md gives the rules. */
#pragma once

#include "analysis/matching/matching.h"

/* `range` is the transfer. Called for measurable messages only. */
typedef void (*SlTransferVisitor)(const SlMessage *message, SlRange range, gpointer data);

/* Visits the messages that `thread` receives. Its memory follows the partners, not its messages. */
void sl_visit_transfers(const SlTrace *trace, const SlMatching *matching, const SlThread *thread,
                        SlTransferVisitor visit, gpointer data);

/* Sizes fall into four bins from one power of two to the next. Bin 0 holds empty messages. */
enum { SL_N_SIZE_BINS = 1 + 4 * 64 };

static inline guint sl_size_bin(guint64 bytes) {
  guint power = g_bit_storage(bytes) - 1;
  return bytes == 0 ? 0 : 1 + 4 * power + ((power < 2 ? bytes << (2 - power) : bytes >> (power - 2)) & 3);
}

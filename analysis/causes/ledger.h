/* Adds up delay costs by cause and by the wait that they began with. */
#pragma once

#include "analysis/causes/costs.h"
#include "analysis/causes/delay.h"

typedef struct SlLedger SlLedger;

/* Fills the causes and effects of `costs`. */
SlLedger *sl_ledger_new(const SlTrace *trace, const SlWaits *waits, SlCosts *costs);
/* Completes and sorts them, and frees the ledger. */
void sl_ledger_close(SlLedger *ledger);

/* What one tick of the partner's excess costs. */
typedef struct {
  double short_term, long_term;
} SlPrice;

void sl_ledger_charge(SlLedger *ledger, const SlWait *wait, const SlDelay *delay, const SlExcess *excesses,
                      guint count, SlPrice price);

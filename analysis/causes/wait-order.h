/* The waits of all threads in one order, in which each comes after those that may have caused it. */
#pragma once

#include "analysis/waits/waits.h"

/* Fills `order` with all waits, by their end. One that ends at the same tick as its partner's comes later. */
void sl_order_waits(const SlTrace *trace, const SlWaits *waits, const SlWait **order);

/* The delay of a wait that involves a GPU or gloo. Between ranks, the two lead-ups are compared. Within one,
 * the cause is what the partner's lead-up holds meanwhile. */
#pragma once

#include "analysis/causes/delay.h"

typedef struct SlLeadUpMeter SlLeadUpMeter;

SlLeadUpMeter *sl_lead_up_meter_new(const SlTrace *trace, const SlWaits *waits);
void sl_lead_up_meter_free(SlLeadUpMeter *meter);

/* As sl_delay_measure(). `meeting` counts only for a wait in MPI. */
SlDelay sl_lead_up_measure(SlLeadUpMeter *meter, const SlWait *wait, SlMeeting meeting, GArray *excesses);

/* Adds the thread's waiting within `stretch` to the delay and its excesses. */
void sl_delay_add_waiting(SlDelay *delay, const SlWaits *waits, const SlThread *thread, SlRange stretch,
                          GArray *excesses);

/* It also holds for a wait in MPI for a rank that has been waiting for its GPU. */
gboolean sl_wait_has_lead_up(const SlTrace *trace, const SlWaits *waits, const SlWait *wait,
                             SlMeeting meeting);

analysis_sources += files(
  'chain.c', 'costs.c', 'critical-path.c', 'critical-profile.c', 'delay.c', 'ledger.c', 'meetings.c', 'wait-order.c',
  'holders.c', 'lead-up.c', 'lead-up-delay.c',
)

analysis_sources += files(
  'balance.c', 'clock-repair.c', 'clock-shift.c', 'confinement.c', 'dropping.c', 'host-clocks.c', 'prediction.c',
  'rank-clocks.c', 'replay.c', 'scenario.c', 'schedule.c', 'work-clock.c',
)

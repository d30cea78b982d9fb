analysis_sources += files(
  'balance.c', 'clock-repair.c', 'confinement.c', 'dropping.c', 'host-clocks.c', 'prediction.c', 'replay.c', 'scenario.c',
  'schedule.c', 'work-clock.c',
)

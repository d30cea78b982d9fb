analysis_sources += files(
  'balance.c', 'clock-repair.c', 'confinement.c', 'dropping.c', 'prediction.c', 'replay.c', 'scenario.c',
  'schedule.c', 'work-clock.c',
)

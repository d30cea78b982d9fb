analysis_sources += files(
  'speeds.c',
  'timing.c',
  'traffic.c',
  'transfers.c',
)

analysis_sources += files(
  'activity-shares.c',
  'call-columns.c',
  'counter-columns.c',
  'involved.c',
  'outliers.c',
  'rare-calls.c',
  'search.c',
  'thread-metrics.c',
  'wait-columns.c',
)

analysis_sources += files(
  'anomalies.c', 'counter-curve.c', 'counter-values.c', 'difference.c', 'excerpt.c', 'forest.c',
  'iterations.c', 'lane-sweep.c', 'limit.c', 'match.c', 'measure.c', 'naming.c', 'parts.c', 'true-error.c',
)

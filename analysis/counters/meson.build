analysis_sources += files(
  'derived.c',
  'meter-kinds.c',
  'modes.c',
  'steps.c',
  'totals.c',
)

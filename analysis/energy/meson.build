analysis_sources += files(
  'charging.c',
  'counting.c',
  'energy.c',
  'meters.c',
  'sharing.c',
)

analysis_sources += files(
  'activities.c',
  'callers.c',
  'calls.c',
  'durations.c',
  'hiding.c',
  'longest-call.c',
  'metrics.c',
  'profile.c',
  'profiler.c',
  'split.c',
)

analysis_sources += files(
  'condense.c', 'groups.c', 'hierarchy.c', 'labels.c', 'sparse-profiles.c', 'process-profiles.c',
)

views_sources += files(
  'changes.c',
  'compare-view.c',
  'flame-difference.c',
  'pair.c',
  'pair-figure.c',
  'phases.c',
  'runs.c',
  'scaling-view.c',
  'timelines-view.c',
)

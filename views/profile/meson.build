views_sources += files(
  'durations-view.c',
  'extras.c',
  'flame.c',
  'profile-figure.c',
  'profile-table.c',
  'profile-view.c',
  'split.c',
)

views_sources += files(
  'energy-view.c',
  'meters-table.c',
  'wording.c',
)

views_sources += files(
  'communication-view.c',
  'links.c',
  'matrix.c',
  'sizes.c',
  'transfers-figure.c',
  'transfers-table.c',
)

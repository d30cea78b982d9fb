views_sources += files(
  'cpi-figure.c',
  'cpi-view.c',
  'roofline-view.c',
  'rows.c',
)

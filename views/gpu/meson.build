views_sources += files(
  'common.c',
  'gpu-figure.c',
  'gpu-view.c',
)

views_sources += files(
  'common.c',
  'gpu-figure.c',
  'gpu-view.c',
  'idle-view.c',
  'kernels-view.c',
  'launch-layer.c',
  'launches-view.c',
  'memory-view.c',
)

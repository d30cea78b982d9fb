analysis_sources += files(
  'gpu-time.c',
  'kernels.c',
  'launches.c',
)

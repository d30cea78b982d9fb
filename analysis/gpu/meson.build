analysis_sources += files(
  'gpu-time.c',
  'idling.c',
  'kernel-totals.c',
  'kernels.c',
  'launches.c',
  'memory.c',
  'queues.c',
)

analysis_sources += files(
  'collectives.c', 'finalize.c', 'instance.c', 'matching.c', 'messages.c', 'queues.c', 'slices.c', 'threads.c',
  'alignment.c', 'devices.c', 'ccl-calls.c', 'ccl-collectives.c', 'ccl-pairs.c', 'roles.c', 'series.c', 'startup.c', 'stored.c',
)

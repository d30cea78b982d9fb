analysis_sources += files(
  'call-kinds.c', 'calls.c', 'emitter.c', 'gates.c', 'graph.c', 'kinds.c', 'unexplained.c',
  'checks.c', 'edge-order.c', 'making.c', 'sources/operations.c',
  'inference/clues.c', 'inference/guesses.c', 'inference/sites.c',
  'sources/collectives.c', 'sources/devices.c', 'sources/locks.c', 'sources/messages.c', 'sources/progress.c',
  'sources/rma.c', 'sources/tasks.c', 'sources/teams.c', 'sources/thread-lives.c',
  'sources/unrecorded-collectives.c', 'sources/unrecorded-partners.c',
  'sources/ccl.c', 'sources/device-waits.c', 'sources/handovers.c',
)

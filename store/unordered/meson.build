analysis_sources += files('finish.c', 'lanes.c', 'launches.c', 'pairing.c', 'replay.c', 'sort.c', 'location.c',
  'numbered.c', 'stamps.c', 'unordered.c')

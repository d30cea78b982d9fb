importers_sources += files('attach.c', 'building.c', 'claims.c', 'clock.c', 'files.c', 'pairing.c', 'perf-data.c',
  'perf-importer.c', 'processes.c', 'recording.c', 'sample-fields.c', 'sample-start.c', 'script.c', 'stacks.c')

importers_sources += files('building.c', 'files.c', 'perf-data.c', 'perf-importer.c', 'processes.c', 'recording.c',
  'sample-fields.c', 'sample-start.c', 'script.c', 'stacks.c')

importers_sources += files('cuda.c', 'mpi.c', 'nsys-importer.c', 'nvtx.c', 'payloads.c', 'report.c', 'synchronisation.c',
  'system.c')

importers_sources += files('communicators.c', 'mpi-calls.c')

importers_sources += files('call-arguments.c', 'gpu-memory.c')

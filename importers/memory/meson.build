importers_sources += files('attach.c', 'bitcode.c', 'cells.c', 'dhat.c', 'levels.c', 'memory.c', 'recording.c', 'samples.c', 'symbols.c', 'tables.c')
importers_requires += dependency('libelf', include_type: 'system')

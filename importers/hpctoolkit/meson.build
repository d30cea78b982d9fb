importers_sources += files('contexts.c', 'file.c', 'hpctoolkit-importer.c', 'threads.c')

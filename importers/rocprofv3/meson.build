importers_sources += files('recording.c', 'rocprofv3-importer.c')

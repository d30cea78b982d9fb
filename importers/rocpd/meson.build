importers_sources += files('events.c', 'rocpd-importer.c')

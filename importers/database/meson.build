importers_sources += files('database.c', 'id-table.c')

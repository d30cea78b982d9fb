analysis_sources += files('csv.c', 'exact.c', 'format.c', 'json.c', 'sorting.c', 'table.c', 'text.c')

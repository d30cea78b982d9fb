analysis_sources += files('csv.c', 'exact.c', 'format.c', 'grid.c', 'json.c', 'markdown.c', 'sorting.c', 'table.c', 'text.c')

importers_sources += files('csv-cells.c', 'csv-header.c', 'csv-layout.c', 'csv-reader.c', 'folder.c', 'input.c', 'json.c',
  'json-strings.c', 'json-values.c',
  'known-names.c', 'lines.c', 'numbers.c')
importers_requires += cc.find_library('csv')

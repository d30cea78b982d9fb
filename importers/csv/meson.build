importers_sources += files('argument-rows.c', 'csv-importer.c', 'definition-rows.c', 'dialects.c', 'escapes.c',
  'event-rows.c', 'event-table.c', 'gpu-rows.c', 'launchers.c', 'mapping.c', 'places.c', 'preview.c',
  'remembered.c', 'row.c', 'row-types.c', 'table-set.c')
importers_sources += files('inference/evidence.c', 'inference/inference.c', 'inference/peers.c',
  'inference/places.c')
importers_sources += files('writing/calls.c', 'writing/moment-rows.c', 'writing/moments.c', 'writing/sheet.c',
  'writing/thread.c', 'writing/writer.c')

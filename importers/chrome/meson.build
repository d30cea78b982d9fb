importers_sources += files('adding.c', 'asynchronous.c', 'chrome-importer.c', 'collectives.c', 'events.c', 'file.c',
  'flows.c', 'frames.c', 'places.c', 'record.c', 'texts.c')

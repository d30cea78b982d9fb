importers_sources += files(
  'anchor.c',
  'call-events.c',
  'communicators.c',
  'definitions.c',
  'message-events.c',
  'thread-events.c',
  'file-survey.c',
  'locations.c',
  'measurement-events.c',
  'measures.c',
  'otf2-importer.c',
  'regions.c',
  'time-only-events.c',
  'window-events.c',
)
importers_requires += dependency('otf2', include_type: 'system')

views_sources += files(
  'call-details.c',
  'facts.c',
  'inspection.c',
  'partners.c',
  'source-file.c',
  'time-spent.c',
)

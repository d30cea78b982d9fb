views_sources += files(
  'variable.c',
  'call-details.c',
  'facts.c',
  'inspection.c',
  'partners.c',
  'time-spent.c',
)

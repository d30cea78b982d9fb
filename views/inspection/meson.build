views_sources += files(
  'variable.c',
  'call-details.c',
  'call-lines.c',
  'facts.c',
  'inspection.c',
  'partners.c',
  'time-spent.c',
)

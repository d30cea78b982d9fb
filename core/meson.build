analysis_sources += files(
  'source-file.c',
  'error.c',
  'id-map.c',
  'job.c',
  'listing.c',
  'number-ranges.c',
  'options.c',
  'output-file.c',
  'parallel.c',
  'statistics.c',
)

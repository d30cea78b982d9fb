analysis_sources += files(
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

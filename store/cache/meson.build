analysis_sources += files('cache.c', 'checks.c', 'directory.c', 'index-file.c', 'layout-checks.c',
  'record-checks.c', 'regions.c', 'source-stamp.c')

analysis_sources += files('cache.c', 'checks.c', 'directory.c', 'index-file.c', 'layout-checks.c',
  'migration.c', 'record-checks.c', 'regions.c', 'source-stamp.c')
analysis_sources += files('home.c', 'manifest.c', 'result-file.c', 'results.c', 'shards.c')

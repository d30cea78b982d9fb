analysis_sources += files('locality.c', 'lookup.c', 'path-times.c', 'summary.c', 'waits.c')

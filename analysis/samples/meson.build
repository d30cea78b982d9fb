analysis_sources += files('lines.c', 'samples.c')

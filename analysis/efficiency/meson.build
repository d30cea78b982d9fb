analysis_sources += files('capacity.c', 'efficiency.c', 'factors.c', 'useful-time.c')

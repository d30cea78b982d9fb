analysis_sources += files('alignment.c', 'comparison.c', 'elapsed.c', 'scaling.c')

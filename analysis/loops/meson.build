analysis_sources += files('candidates.c', 'loop.c', 'main-period.c', 'markers.c', 'numbered.c', 'periods.c', 'sequence.c', 'stays.c', 'steps.c', 'survey.c')

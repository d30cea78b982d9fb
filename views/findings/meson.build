views_sources += files('evidence-view.c', 'query-view.c', 'rules-view.c', 'search-view.c', 'summary.c')

views_sources += files('lines-view.c')

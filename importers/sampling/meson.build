importers_sources += files('code-tree.c')

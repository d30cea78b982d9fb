window_sources += files(
  'column-grid.c',
  'import-dialog.c',
  'part-dialog.c',
  'table-jobs.c',
)

widgets_sources += files(
  'job-list.c',
  'selection.c',
  'zoom-history.c',
)

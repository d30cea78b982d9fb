widgets_sources += files(
  'pane-spec.c',
  'result-frame.c',
  'row-picking.c',
  'view-pane.c',
  'view-task.c',
)

widgets_sources += files(
  'pane-spec.c',
  'result-frame.c',
  'view-pane.c',
  'view-task.c',
)

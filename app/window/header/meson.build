window_sources += files(
  'adjust-popover.c',
  'attach-button.c',
  'marks-popover.c',
  'problems-button.c',
  'runs-button.c',
)

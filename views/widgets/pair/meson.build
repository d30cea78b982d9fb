widgets_sources += files(
  'pair-input.c',
  'pair-view.c',
)

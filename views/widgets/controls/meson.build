widgets_sources += files(
  'file-choice.c',
  'flat-button.c',
  'option-bar.c',
  'option-control.c',
  'region-button.c',
  'variable-list.c',
)

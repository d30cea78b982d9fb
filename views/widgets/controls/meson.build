widgets_sources += files(
  'file-choice.c',
  'flat-button.c',
  'option-bar.c',
  'option-control.c',
  'region-button.c',
  'tab-order.c',
  'variable-list.c',
)

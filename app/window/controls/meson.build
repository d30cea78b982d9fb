window_sources += files(
  'formula-button.c',
  'iteration-controls.c',
  'iteration-limit.c',
  'message-class-form.c',
  'wait-controls.c',
  'whatif-panel.c',
)

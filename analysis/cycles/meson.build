analysis_sources += files(
  'count-rows.c',
  'model.c',
  'pieces.c',
  'roofline.c',
  'slow-variables.c',
  'stack.c',
)

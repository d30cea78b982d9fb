analysis_sources += files(
  'count-cells.c',
  'count-rows.c',
  'model.c',
  'pieces.c',
  'roofline.c',
  'slow-variables.c',
  'stack.c',
)

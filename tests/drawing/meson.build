drawing_support = files('frames.c')

unit_tests += {
  'painters': files('test-painters.c') + drawing_support,
  'timeline-columns': files('test-columns.c'),
  'timeline': files('test-timeline.c') + drawing_support,
  'timeline-choosing': files('test-choosing.c') + drawing_support,
  'timeline-colours': files('test-colours.c') + drawing_support,
  'timeline-rows': files('test-rows.c') + drawing_support,
}

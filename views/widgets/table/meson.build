widgets_sources += files(
  'cell-view.c',
  'row-order.c',
  'table-columns.c',
  'table-rows.c',
  'table-sorting.c',
  'table-view.c',
)

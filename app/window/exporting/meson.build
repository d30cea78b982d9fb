window_sources += files(
  'export-dialog.c',
  'figure-form.c',
  'recipe-list.c',
  'recipes.c',
  'saving.c',
  'table-export.c',
)

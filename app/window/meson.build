window_sources = files(
  'adjust-popover.c',
  'application.c',
  'attach-button.c',
  'column-grid.c',
  'document.c',
  'examples.c',
  'export-dialog.c',
  'figure-form.c',
  'import-dialog.c',
  'iteration-controls.c',
  'iteration-limit.c',
  'job-bar.c',
  'keeper.c',
  'limit-bar.c',
  'loading.c',
  'marks-popover.c',
  'message-class-form.c',
  'page-book.c',
  'pages.c',
  'part-dialog.c',
  'preferences.c',
  'problems-button.c',
  'project-queue.c',
  'recipe-list.c',
  'recipes.c',
  'rows.c',
  'runs-button.c',
  'saving.c',
  'table-export.c',
  'table-jobs.c',
  'view-actions.c',
  'view-state.c',
  'wait-controls.c',
  'welcome.c',
  'whatif-panel.c',
  'window-actions.c',
  'window.c',
  'workspace.c',
)
subdir('findings')
window_requires = [opening, own_files, report, project_file, widgets, resources]

# So that the program also runs from the build folder.
built_schemas = custom_target(input: f'../../data/@application_id@.gschema.xml', output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data'])

window = declare_dependency(
  link_with: static_library('window', window_sources, built_schemas, dependencies: window_requires),
  dependencies: window_requires,
)

slackline = executable('slackline', out_of_memory, 'main.c', dependencies: window, install: true)

window_sources = files(
  'application.c',
  'examples.c',
  'focus-return.c',
  'preferences.c',
  'rows.c',
  'welcome.c',
  'window-actions.c',
  'window.c',
)
subdir('controls')
subdir('document')
subdir('exporting')
subdir('findings')
subdir('header')
subdir('importing')
subdir('manual')
subdir('workspace')
window_requires = [opening, own_files, report, project_file, widgets, resources,
  dependency('md4c', include_type: 'system')]

# So that the program also runs from the build folder.
built_schemas = custom_target(input: f'../../data/@application_id@.gschema.xml', output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@',
    meson.project_source_root() / 'data'])

window = declare_dependency(
  link_with: static_library('window', window_sources, built_schemas, dependencies: window_requires,
    c_pch: '../../build-aux/precompiled/with-gtk.h'),
  dependencies: window_requires,
)

slackline = executable('slackline', out_of_memory, 'main.c', dependencies: window, install: true)

analysis_sources += files(
  'call-tables.c',
  'cells.c',
  'counter-tables.c',
  'cycle-tables.c',
  'data-tables.c',
  'database.c',
  'derived-rows.c',
  'derived-tables.c',
  'energy-tables.c',
  'examples.c',
  'export.c',
  'gpu-tables.c',
  'graph-tables.c',
  'iteration-tables.c',
  'message-tables.c',
  'places.c',
  'result.c',
  'sample-tables.c',
  'schema.c',
  'stall-tables.c',
  'virtual-table.c',
  'wait-tables.c',
)
analysis_requires += dependency('sqlite3', include_type: 'system')

resource_folder = meson.project_source_root() / 'resources'
analysis_sources += import('gnome').compile_resources('built-in', resource_folder / 'built-in.gresource.xml',
  source_dir: resource_folder, c_name: 'sl_built_in')

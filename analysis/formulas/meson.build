analysis_sources += files(
  'deriving.c',
  'formula.c',
  'parser.c',
  'vocabulary.c',
)

formula_folder = meson.project_source_root() / 'resources'
analysis_sources += import('gnome').compile_resources('built-in', formula_folder / 'formulas.gresource.xml',
  source_dir: formula_folder, c_name: 'sl_formulas')

data_folder = get_option('datadir')
completions_folder = data_folder / 'bash-completion' / 'completions'

install_subdir('examples', install_dir: data_folder / meson.project_name(),
  exclude_files: ['hybrid/expected.csv', 'lammps/expected.csv', 'pipeline/expected.csv'])
install_subdir('../resources/models', install_dir: data_folder / meson.project_name())
doc_folder = data_folder / 'doc' / meson.project_name()
install_subdir('../docs', install_dir: doc_folder)
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', install_dir: doc_folder)
install_data('examples/README.md', install_dir: doc_folder / 'data/examples')
install_data('completion.bash', rename: 'slackline-cli', install_dir: completions_folder)
custom_target(input: 'man/slackline-cli.1.in', output: '@BASENAME@', capture: true,
  command: [find_program('../build-aux/make-man-page'), slackline_cli, '@INPUT@'],
  install: true, install_dir: get_option('mandir') / 'man1')

if has_blame
  install_man('man/slackline-blame.1')
endif

if not get_option('gui')
  subdir_done()
endif

i18n = import('i18n')
install_man('man/slackline.1')
install_data('completion.bash', rename: 'slackline', install_dir: completions_folder)
install_data(f'../resources/icons/@application_id@.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_data(f'@application_id@.mime.xml', rename: f'@application_id@.xml', install_dir: data_folder / 'mime/packages')
install_data(f'@application_id@.gschema.xml', install_dir: data_folder / 'glib-2.0/schemas')

# The launcher names the program in full, since the prefix need not be on the desktop's PATH.
launcher = configure_file(input: f'@application_id@.desktop.in', output: '@PLAINNAME@',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')})
i18n.merge_file(input: launcher, output: f'@application_id@.desktop', type: 'desktop', po_dir: '../po',
  install: true, install_dir: data_folder / 'applications')
i18n.merge_file(input: f'@application_id@.metainfo.xml.in', output: f'@application_id@.metainfo.xml', po_dir: '../po',
  install: true, install_dir: data_folder / 'metainfo')

import('gnome').post_install(glib_compile_schemas: true, update_desktop_database: true,
  update_mime_database: true, gtk_update_icon_cache: true)

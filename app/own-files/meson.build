folders = configuration_data()
folders.set_quoted('SL_SOURCE_DIR', meson.project_source_root())
folders.set_quoted('SL_BUILD_DIR', meson.project_build_root())
folders.set_quoted('SL_BIN_DIR', get_option('prefix') / get_option('bindir'))
folders.set_quoted('SL_DATA_DIR', get_option('prefix') / get_option('datadir'))
folders.set_quoted('SL_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'folders.h', configuration: folders)

own_files = declare_dependency(
  link_with: static_library('own-files', 'own-files.c', 'process.c', include_directories: root_include, dependencies: gio),
)

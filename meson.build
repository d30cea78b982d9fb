project('slackline', 'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'buildtype=debugoptimized', 'warning_level=2'],
)

cc = meson.get_compiler('c')
application_id = 'org.slackline.Slackline'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="slackline"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  # Callbacks have fixed signatures, and tables leave trailing fields zero.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wvla',
  '-Wformat-security',
  language: 'c',
)

config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('SL_VERSION', meson.project_version())
config.set_quoted('SL_APPLICATION_ID', application_id)
configure_file(output: 'config.h', configuration: config)

root_include = include_directories('.')
gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
libm = cc.find_library('m')

# The floors up to analysis/ make one library, which analysis/meson.build declares.
analysis_sources = []
analysis_requires = [gio, libm]
subdir('core')
subdir('store')
subdir('table')
subdir('sql')
subdir('analysis')
subdir('importers')
subdir('views')
subdir('resources')
subdir('app')
subdir('data')
subdir('po')
subdir('tests')

subdir('matching')
subdir('sync')
subdir('waits')
subdir('loops')
subdir('clustering')
subdir('iterations')
subdir('bursts')
subdir('folding')
subdir('comparison')
subdir('causes')
subdir('replay')
subdir('efficiency')
subdir('info')
subdir('profile')
subdir('counters')
subdir('formulas')
subdir('cycles')
subdir('energy')
subdir('cores')
subdir('timeline')
subdir('communication')
subdir('io')
subdir('samples')
subdir('gpu')
subdir('variables')
subdir('findings')

analysis = declare_dependency(
  link_with: static_library('analysis', analysis_sources, c_pch: '../build-aux/precompiled/with-glib.h',
    include_directories: root_include, dependencies: analysis_requires),
  include_directories: root_include,
  dependencies: analysis_requires,
)

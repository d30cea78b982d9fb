# Everything here but widgets/ builds without GTK, so that figures export with no display.
views_sources = files('catalog.c', 'figure-options.c', 'filter-options.c')
views_requires = [analysis, dependency('pangocairo', include_type: 'system'), libm]

subdir('scene')
subdir('paint')
subdir('charts')
subdir('timeline')
subdir('waits')
subdir('iterations')
subdir('bursts')
subdir('comparison')
subdir('causes')
subdir('efficiency')
subdir('whatif')
subdir('profile')
subdir('communication')
subdir('io')
subdir('samples')
subdir('gpu')
subdir('variables')
subdir('counters')
subdir('cycles')
subdir('energy')
subdir('cores')
subdir('inspection')
subdir('findings')
subdir('report')

views = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: views_requires,
    c_pch: '../build-aux/precompiled/with-pango.h'),
  dependencies: views_requires,
)

if get_option('gui')
  subdir('widgets')
endif

widgets_sources = []
subdir('controls')
subdir('figure')
subdir('inspector')
subdir('pair')
subdir('pane')
subdir('selection')
subdir('table')
subdir('timeline')

widgets_requires = [views, dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')]
widgets_requires += dependency('gtksourceview-5', include_type: 'system')

widgets = declare_dependency(
  link_with: static_library('widgets', widgets_sources, dependencies: widgets_requires,
    c_pch: '../../build-aux/precompiled/with-gtk.h'),
  dependencies: widgets_requires,
)

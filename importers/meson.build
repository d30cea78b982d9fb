importers_sources = files('attaching.c', 'foreign.c', 'index-files.c', 'open.c', 'registry.c')
importers_requires = [analysis]

subdir('otf2')
subdir('text')
subdir('mpi')
subdir('gpu')
subdir('database')
subdir('csv')
subdir('nsys')
subdir('rocpd')
subdir('rocprofv3')
subdir('paraver')
subdir('chrome')
subdir('remora')
subdir('memory')
subdir('sampling')
subdir('perf')
subdir('hpctoolkit')

code_digest = custom_target(output: 'code-digest.h', capture: true,
  build_always_stale: true, command: [find_program('../build-aux/digest-code'), meson.project_source_root()])

importers = declare_dependency(
  link_with: static_library('importers', importers_sources, code_digest, dependencies: importers_requires,
    c_pch: '../build-aux/precompiled/with-glib.h'),
  dependencies: importers_requires,
)

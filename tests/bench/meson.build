# Programs for tests/bench/run, as name: dependencies. No test runs them.
otf2_alone = [dependency('otf2', include_type: 'system')]
bench_programs = {
  'access-synth': [dependency('glib-2.0', include_type: 'system')],
  'csv-floor': [cc.find_library('csv')],
  'frame': [importers, views],
  'otf2-floor': otf2_alone,
  'profile': [importers, views],
  'reopen': [importers],
  'yajl-floor': [dependency('yajl', include_type: 'system')],
}

foreach name, dependencies : bench_programs
  executable(name, name + '.c', dependencies: dependencies)
endforeach
executable('otf2-synth',
  files('synth/irregular.c', 'synth/otf2-synth.c', 'synth/stencil.c', 'synth/threads.c'),
  include_directories: root_include,
  dependencies: otf2_alone,
)

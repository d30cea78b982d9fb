subdir('support')

# Each folder adds its test programs here, as name: sources.
unit_tests = {}
subdir('table')
subdir('cli')
subdir('profile')
subdir('counters')
subdir('drawing')
subdir('trace')
subdir('otf2')
subdir('cache')
subdir('waits')
subdir('findings')
subdir('formats')
subdir('fuzz')
subdir('variables')
subdir('iterations')
subdir('gpu')
subdir('gpu-graph')

foreach name, sources : unit_tests
  test(name, executable('test-' + name, sources, dependencies: test_support),
    env: test_environment, depends: test_programs, protocol: 'tap', timeout: 300)
endforeach

subdir('project')
subdir('extension')
subdir('bench')
subdir('races')

if get_option('gui')
  subdir('window')
endif

window_harness_requires = [window, test_support, dependency('gtk4-x11', include_type: 'system'),
  dependency('x11')]
window_harness = declare_dependency(
  link_with: static_library('window-harness', 'desktop.c', 'harness.c', 'input.c', 'openbox.c', 'results.c', 'weston.c',
    dependencies: window_harness_requires),
  dependencies: window_harness_requires,
)

window_tests = [
  'choosing',
  'counters',
  'desktop',
  'findings',
  'import',
  'iterations',
  'keeping',
  'keyboard',
  'layout',
  'pages',
  'timeline',
  'variables',
  'waits',
]

foreach name : window_tests
  test('window-' + name, executable('test-window-' + name, 'test-' + name + '.c', dependencies: window_harness),
    env: test_environment, depends: test_programs, protocol: 'tap', timeout: 600, suite: 'window')
endforeach

# For tests/bench/run.
executable('bench-window', '../bench/window.c', dependencies: window_harness)

unit_tests += {
  'cache': files('test-cache.c'),
  'forged': files('test-forged.c', '../fuzz/index-seal.c'),
  'results': files('test-results.c'),
}

if mpi.found()
  test('shards', executable('test-shards', 'test-shards.c', dependencies: test_support),
    env: test_environment, depends: [test_programs, slackline_index], protocol: 'tap', timeout: 300)
endif

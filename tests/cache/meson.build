unit_tests += {
  'cache': files('test-cache.c'),
  'forged': files('test-forged.c', '../fuzz/index-seal.c'),
}

unit_tests += {
  'cli': files('test-cli.c'),
  'locale': files('test-locale.c'),
  'outputs': files('test-outputs.c'),
  'refusals': files('test-refusals.c', 'failing-calls.c'),
  'wrong-calls': files('test-wrong-calls.c', 'failing-calls.c'),
}

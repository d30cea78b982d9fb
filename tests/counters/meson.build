unit_tests += {
  'counters': files('main.c', 'test-formulas.c'),
}

unit_tests += {
  'counters': files('main.c', 'test-cycles.c', 'test-energy.c', 'test-formulas.c'),
}

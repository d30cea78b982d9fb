unit_tests += {
  'otf2-recorded': files('test-recorded.c'),
  'otf2-damaged': files('test-damaged.c'),
  'otf2-decoder': files('test-decoder.c', 'every-record.c', 'writing.c'),
  'otf2-quirks': files('test-quirks.c', 'writing.c'),
  'otf2-measures': files('test-measures.c', 'writing.c'),
  'otf2-calls': files('test-calls.c', 'writing.c'),
  'otf2-devices': files('test-devices.c', 'writing.c'),
}

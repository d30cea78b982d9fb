unit_tests += {'gpu': files('test-gpu.c')}

unit_tests += {'gpu-graph': files('test-gpu-graph.c', 'simulation.c')}

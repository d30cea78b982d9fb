foreach name : ['columns', 'convert', 'databases', 'dialects', 'gpu-json', 'hpctoolkit', 'importers', 'json', 'limits',
  'paraver', 'perf', 'sampled-runs', 'tables']
  unit_tests += {'formats-' + name: files('inputs.c', 'test-' + name + '.c')}
endforeach

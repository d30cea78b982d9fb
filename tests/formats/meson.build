foreach name : ['columns', 'convert', 'databases', 'dialects', 'gpu-json', 'importers', 'json', 'limits', 'paraver', 'tables']
  unit_tests += {'formats-' + name: files('inputs.c', 'test-' + name + '.c')}
endforeach

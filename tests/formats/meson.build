foreach name : ['columns', 'convert', 'databases', 'dialects', 'importers', 'limits', 'paraver', 'tables']
  unit_tests += {'formats-' + name: files('inputs.c', 'test-' + name + '.c')}
endforeach

foreach name : ['columns', 'convert', 'dialects', 'importers', 'limits', 'tables']
  unit_tests += {'formats-' + name: files('inputs.c', 'test-' + name + '.c')}
endforeach

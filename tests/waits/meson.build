foreach name : ['matching', 'waits', 'causes', 'replay', 'efficiency', 'nonsense', 'inference', 'properties', 'kinds', 'faults']
  unit_tests += {name: files('test-' + name + '.c', 'reference.c', 'scripts.c')}
endforeach

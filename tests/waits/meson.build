foreach name : ['matching', 'waits', 'causes', 'replay', 'efficiency', 'nonsense', 'inference']
  unit_tests += {name: files('test-' + name + '.c', 'reference.c', 'scripts.c')}
endforeach

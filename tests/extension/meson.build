# Linked statically where it can be, the test is a host with an SQLite of its own.
own_sqlite = dependency('sqlite3', static: true, include_type: 'system')
test('extension', executable('test-extension', 'test-extension.c', '../support/cli.c',
    include_directories: root_include, dependencies: [own_sqlite, gio]),
  env: test_environment, depends: test_programs + extension, protocol: 'tap', timeout: 300)

# A Python without the sanitizers' runtime cannot load code that needs it.
python = import('python').find_installation('/usr/bin/python3', required: false,
  modules: ['ipykernel', 'nbclient', 'pandas', 'pip', 'wheel'])
if python.found() and get_option('b_sanitize') == 'none'
  test('python', python, args: files('test_package.py'),
    env: test_environment, depends: test_programs + extension, protocol: 'tap', timeout: 300)
endif

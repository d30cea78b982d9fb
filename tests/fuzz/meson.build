unit_tests += {'mutations': files('index-seal.c', 'targets.c', 'test-mutations.c')}

# build-aux/fuzz builds this with clang. Elsewhere it is only compiled, for the linter.
fuzzer = static_library('fuzzer', 'fuzzer.c', 'index-seal.c', 'targets.c', dependencies: importers,
  build_by_default: false,
  c_args: '-DFUZZ_TRACES="@0@"'.format(meson.project_source_root() / 'tests' / 'traces'))
if cc.get_id() == 'clang'
  executable('fuzz', link_whole: fuzzer, dependencies: importers, link_args: '-fsanitize=fuzzer',
    build_by_default: false)
endif

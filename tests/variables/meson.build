unit_tests += {
  'variable-samples': files('test-samples.c', 'planted.c'),
  'variable-sources': files('test-sources.c', 'planted.c'),
  'variable-input': files('test-input.c', 'planted.c'),
  'variable-views': files('test-views.c', 'planted.c'),
}

if has_blame
  clang = find_program(run_command(llvm_config, '--bindir', check: true).stdout().strip() / 'clang', required: false)
  if clang.found()
    test('blame', executable('test-blame', 'test-blame.c', dependencies: test_support),
      env: test_environment + {'CLANG': clang.full_path(), 'BLAME': slackline_blame.full_path()},
      depends: test_programs + slackline_blame, protocol: 'tap', timeout: 300)
  endif
endif

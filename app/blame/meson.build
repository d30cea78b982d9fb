# Meson's own look-up of LLVM would need a C++ compiler.
llvm_config = find_program('llvm-config', version: '>= 14', required: get_option('blame'))
has_blame = get_option('blame').require(llvm_config.found() and not llvm_config.version().startswith('21.'),
  error_message: 'the C API of LLVM 21 cannot read debug records; take an older or a newer one').allowed()
if has_blame
  llvm_headers = run_command(llvm_config, '--includedir', check: true).stdout().strip()
  llvm_flags = run_command(llvm_config, '--link-shared', '--ldflags', '--libs', check: false)
  has_blame = get_option('blame').require(
    llvm_flags.returncode() == 0 and import('fs').is_file(llvm_headers / 'llvm-c/Core.h'),
    error_message: 'the headers or the shared library of LLVM are missing').allowed()
endif

if has_blame
  llvm = declare_dependency(compile_args: '-isystem' + llvm_headers, link_args: llvm_flags.stdout().split())
  blame_sources = files(
    'bitcode.c',
    'blame-table.c',
    'calls.c',
    'control.c',
    'debug-info.c',
    'fields.c',
    'flow.c',
    'labels.c',
    'main.c',
    'places.c',
    'pointers.c',
    'program.c',
    'rows.c',
    'scalars.c',
    'summary.c',
  )
  slackline_blame = executable('slackline-blame', blame_sources, dependencies: [analysis, own_files, llvm],
    install: true)
endif

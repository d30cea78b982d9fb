mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')

if mpi.found()
  slackline_index = executable('slackline-index', out_of_memory, files('crew.c', 'indexing.c', 'main.c'),
    dependencies: [opening, own_files, mpi], install: true)
  install_man('../../data/man/slackline-index.1')
endif

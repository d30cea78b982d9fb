cli_sources = files(
  'arguments.c',
  'cache-commands.c',
  'commands.c',
  'compare.c',
  'convert.c',
  'diagnose.c',
  'gate.c',
  'growth-gate.c',
  'help.c',
  'info.c',
  'input.c',
  'main.c',
  'output.c',
  'progress.c',
  'recipe-commands.c',
  'query.c',
  'report.c',
  'view-commands.c',
)
cli_requires = [opening, own_files, project_file, report]

slackline_cli = executable('slackline-cli', out_of_memory, cli_sources, dependencies: cli_requires, install: true)

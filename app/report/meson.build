report_requires = [opening, project_file]

report = declare_dependency(
  link_with: static_library('report', 'compose.c', 'figures.c', 'recipe-figure.c', 'source-location.c', dependencies: report_requires),
  dependencies: report_requires,
)

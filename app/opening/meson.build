opening = declare_dependency(
  link_with: static_library('opening', 'opening.c', 'run-names.c', dependencies: [importers, views]),
  dependencies: [importers, views],
)

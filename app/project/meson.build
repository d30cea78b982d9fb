project_requires = [analysis, dependency('sqlite3', include_type: 'system')]

project_file = declare_dependency(
  link_with: static_library('project', 'database.c', 'merge.c', 'project.c', 'project-file.c',
    dependencies: project_requires),
  dependencies: project_requires,
)

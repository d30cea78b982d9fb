window_sources += files(
  'job-bar.c',
  'limit-bar.c',
  'page-book.c',
  'pages.c',
  'view-actions.c',
  'workspace.c',
)

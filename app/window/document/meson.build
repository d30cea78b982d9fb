window_sources += files(
  'document.c',
  'keeper.c',
  'loading.c',
  'project-queue.c',
  'view-state.c',
)

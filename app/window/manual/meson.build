window_sources += files(
  'manual-view.c',
  'manual-window.c',
  'manual.c',
  'markdown.c',
)

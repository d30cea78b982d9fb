widgets_sources += files(
  'inspector.c',
  'source-buffer.c',
  'source-lines.c',
  'why-panel.c',
)

widgets_sources += files(
  'figure-view.c',
  'painted-scene.c',
  'picture-job.c',
)

subdir('trace')
subdir('cache')
subdir('unordered')

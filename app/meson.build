subdir('opening')
subdir('memory-limit')
subdir('own-files')
subdir('project')
subdir('report')
subdir('cli')
subdir('index')
subdir('blame')
subdir('extension')

if get_option('gui')
  subdir('window')
endif

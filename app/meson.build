subdir('opening')
subdir('memory-limit')
subdir('own-files')
subdir('project')
subdir('report')
subdir('cli')
subdir('index')
subdir('blame')

if get_option('gui')
  subdir('window')
endif

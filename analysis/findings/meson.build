analysis_sources += files(
  'diagnosis.c',
  'finding.c',
  'gains.c',
  'overview.c',
  'ranking.c',
  'scope.c',
  'rule-set.c',
  'rule.c',
  'search.c',
  'verdict.c',
)

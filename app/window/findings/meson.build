window_sources += files(
  'finding-bar.c',
  'finding-row.c',
  'parts.c',
  'query-panel.c',
  'report-action.c',
  'rule-editor.c',
  'rule-work.c',
  'show-me.c',
  'summary-page.c',
  'summary-side.c',
)

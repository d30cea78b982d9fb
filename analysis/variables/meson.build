analysis_sources += files(
  'blame.c', 'block.c', 'breakdown.c', 'feed-graph.c', 'heap.c', 'inventory.c', 'inventory-accesses.c', 'inventory-blocks.c',
  'inventory-feeds.c', 'facets.c', 'moments.c', 'names.c', 'pattern.c', 'partners.c', 'positions.c', 'ranking.c', 'steps.c', 'uses.c',
)

-- Beside max(), SQLite takes a group's bare columns from the row that has the maximum.
WITH
  parts AS (
    SELECT process, thread, path, region, visits, exclusive_s AS seconds FROM profile WHERE activity = 'mpi'
    UNION ALL
    SELECT process, thread, path, region, 0, -waiting_s FROM wait_totals
    WHERE activity = 'mpi' AND pattern <> 'wrong_order' AND family <> 'idle'
    UNION ALL
    SELECT process, thread, path, region, 0, -unexplained_s FROM unexplained WHERE activity = 'mpi'),
  sites AS (
    SELECT process, thread, path, region, sum(visits) AS count, max(sum(seconds), 0) AS cost
    FROM parts GROUP BY process, thread, path),
  regions AS (SELECT *, sum(count) AS all_visits, sum(cost) AS whole, max(cost) FROM sites GROUP BY region)
SELECT process, thread, path, region, CASE
    WHEN path IN (SELECT path FROM mpi_paths WHERE purpose = 'startup') THEN 'startup'
    WHEN path IN (SELECT path FROM mpi_paths WHERE purpose IN ('message', 'poll')) THEN 'message'
    ELSE 'other'
  END, all_visits, whole, path IN (SELECT path FROM transfer_paths)
FROM regions

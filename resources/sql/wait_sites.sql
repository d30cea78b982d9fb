-- Beside max(), SQLite takes a group's bare columns from the row that has the maximum.
WITH
  sites AS (
    SELECT process, thread, path, region, pattern, family, sum(waits) AS count, sum(waiting_s) AS seconds,
      sum(inferred_s) AS inferred, start_s, end_s, max(waiting_s)
    FROM wait_totals GROUP BY pattern, region),
  causes AS MATERIALIZED (
    SELECT pattern, family, waiting_region, region, path, activity, sum(waiting_s) AS seconds, max(waiting_s)
    FROM delays GROUP BY pattern, waiting_region, region),
  worst AS (
    SELECT pattern, waiting_region, path, activity, max(seconds) AS most, sum(seconds) AS whole,
      total(seconds) FILTER (WHERE activity <> 'mpi') AS own
    FROM causes GROUP BY pattern, waiting_region),
  regions AS (SELECT path, sum(seconds) AS seconds FROM causes WHERE family <> 'idle' GROUP BY region),
  costliest AS (SELECT iif(max(seconds) >= sum(seconds) / 3, path, NULL) AS path FROM regions)
SELECT process, thread, sites.path, region, sites.pattern, count, seconds, start_s, end_s, CASE
    -- Few of these waits begin a chain: they pass on what the costliest cause began elsewhere.
    WHEN coalesce(whole, 0) < seconds / 2 THEN costliest.path
    WHEN most >= whole / 3 AND own >= whole / 2 AND activity <> 'mpi' THEN worst.path
  END, family, inferred
FROM sites, costliest LEFT JOIN worst ON waiting_region = region
  AND worst.pattern = iif(sites.pattern = 'wrong_order', 'late_sender', sites.pattern)

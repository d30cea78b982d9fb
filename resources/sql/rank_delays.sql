WITH
  -- Between polls a thread waits in their caller. The rest of its time there is no work either.
  polls AS (
    SELECT path, sum(waiting_s) - (SELECT total(inclusive_s) FROM profile WHERE path = wait_totals.path) AS between_s
    FROM wait_totals WHERE pattern IN ('polling', 'late_complete') GROUP BY path),
  polling_loops AS MATERIALIZED (
    SELECT parent AS path FROM polls JOIN callpaths USING (path) GROUP BY parent
    HAVING total(between_s) > (SELECT total(exclusive_s) / 2 FROM profile WHERE path = parent))
SELECT process, thread, path, region, seconds, start_s, end_s, inferred
FROM (
  -- Beside max(), SQLite takes a group's bare columns from the row that has the maximum.
  SELECT process, thread, path, region, start_s, end_s, sum(waiting_s) AS seconds, sum(inferred_s) AS inferred,
    max(waiting_s)
  FROM delays
  WHERE activity IN ('none', 'user', 'io', 'memory', 'gpu_kernel') AND family IN ('message', 'collective', 'rma')
    AND path NOT IN polling_loops
  GROUP BY region, process)

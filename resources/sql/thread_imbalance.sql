-- Beside max(), SQLite takes a group's bare columns from the row that has the maximum.
WITH
  costs AS (
    SELECT *, total(waiting_s) FILTER (WHERE family = 'lock') OVER same_path
      >= 0.25 * total(waiting_s) OVER same_path AS is_locked
    FROM delays
    WHERE activity IN ('none', 'user', 'io', 'memory') AND family IN ('thread', 'lock')
    WINDOW same_path AS (PARTITION BY path)),
  -- One function may run both under a lock and outside it.
  worst AS (
    SELECT process, thread, path, region, start_s, end_s, max(waiting_s), sum(waiting_s) AS whole,
      sum(inferred_s) AS inferred, total(waiting_s) FILTER (WHERE family = 'lock') AS at_locks
    FROM costs GROUP BY region, is_locked),
  times AS (
    SELECT region, sum(exclusive_s) / count(DISTINCT process) AS seconds FROM profile
    WHERE region IN (SELECT region FROM worst) GROUP BY region),
  critical AS (SELECT region, sum(critical_s) AS seconds FROM critical_path GROUP BY region)
SELECT process, thread, path, worst.region, whole, start_s, end_s, at_locks / whole, inferred,
  times.seconds / critical.seconds
FROM worst LEFT JOIN times ON times.region IS worst.region LEFT JOIN critical ON critical.region IS worst.region

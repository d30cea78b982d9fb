-- Beside max(), SQLite takes a group's bare columns from the row that has the maximum.
WITH
  worst AS (
    SELECT *, sum(waiting_s) AS whole, sum(inferred_s) AS all_inferred, max(waiting_s) AS most
    FROM rank_delays GROUP BY region),
  -- The time outside any call has no region.
  thread_times AS (
    SELECT region, process, sum(exclusive_s) AS seconds FROM profile
    WHERE region IN (SELECT region FROM worst) GROUP BY region, process, thread
    UNION ALL
    SELECT NULL, process, (SELECT duration_s FROM run) - sum(exclusive_s) FROM profile
    WHERE thread = 0 GROUP BY process),
  -- A process is as slow as its slowest thread.
  times AS (SELECT region, process, max(seconds) AS seconds FROM thread_times GROUP BY region, process),
  working AS (SELECT count(DISTINCT process) AS total FROM profile WHERE activity <> 'idle'),
  spread AS (
    SELECT region, count(*) AS count, total, sum(seconds) / max(total, count(*)) AS mean, max(seconds) AS longest,
      sum(seconds) AS all_seconds
    FROM times, working GROUP BY region),
  critical AS (SELECT region, sum(critical_s) AS seconds FROM critical_path GROUP BY region)
SELECT worst.process, thread, path, worst.region, whole, start_s, end_s, most / whole, count, total,
  times.seconds, mean, longest, all_inferred, all_seconds / critical.seconds
FROM worst JOIN spread ON spread.region IS worst.region
  JOIN times ON times.region IS worst.region AND times.process = worst.process
  LEFT JOIN critical ON critical.region IS worst.region

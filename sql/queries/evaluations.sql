-- name: add_evaluation
INSERT INTO evaluations (space, build, passed, latency_ms, results, items)
VALUES (%(space)s, %(build)s, %(passed)s, %(latency_ms)s, %(results)s, %(items)s);

-- name: evaluations
-- The latest, newest first.
SELECT build, run_at, passed, latency_ms, results FROM evaluations WHERE space = %(space)s
ORDER BY id DESC LIMIT %(limit)s;

-- name: last_good_evaluation
SELECT build, run_at, passed, latency_ms, results, items FROM evaluations WHERE space = %(space)s AND passed
ORDER BY id DESC LIMIT 1;

-- name: add_evaluation
INSERT INTO evaluations (space, run_at, status, cause, build, latency_ms, results)
VALUES (%(space)s, %(run_at)s, %(status)s, %(cause)s, %(build)s, %(latency_ms)s, %(results)s);

-- name: evaluations
-- The latest, newest first.
SELECT run_at, status, cause, build, latency_ms, results FROM evaluations WHERE space = %(space)s
ORDER BY run_at DESC, id DESC LIMIT %(limit)s;

-- name: baselines
SELECT id, sheet FROM baselines WHERE space = %(space)s ORDER BY id;

-- name: add_baseline
INSERT INTO baselines (space, sheet) VALUES (%(space)s, %(sheet)s);

-- name: delete_baselines
DELETE FROM baselines WHERE id = ANY(%(ids)s);

-- name: latency_baseline
SELECT latency_ms FROM latency_baselines WHERE space = %(space)s;

-- name: pin_latency
INSERT INTO latency_baselines (space, latency_ms) VALUES (%(space)s, %(latency_ms)s)
ON CONFLICT (space) DO UPDATE SET latency_ms = excluded.latency_ms;

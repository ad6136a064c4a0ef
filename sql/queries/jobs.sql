-- name: add_job
INSERT INTO build_jobs (id, space, revision) SELECT %(id)s, space, revision FROM project_spaces WHERE space = %(space)s;

-- name: unfinished_jobs
SELECT j.id, q.status = 'todo' FROM build_jobs j JOIN procrastinate_jobs q USING (id)
WHERE j.space = %(space)s AND q.status IN ('todo', 'doing')
    AND NOT q.abort_requested AND j.build IS NULL AND j.error = '';

-- name: any_unfinished_job
SELECT 1 FROM procrastinate_jobs WHERE status IN ('todo', 'doing') LIMIT 1;

-- name: living_worker
SELECT 1 FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => %(silence)s) LIMIT 1;

-- name: connected_application
SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %(name)s LIMIT 1;

-- name: current_jobs
-- For each space, its running job or else its latest, unless that failed on other documents or options.
WITH current AS (
    SELECT DISTINCT ON (j.space) j.*,
        CASE
            WHEN j.build IS NOT NULL THEN 'done'
            WHEN q.abort_requested OR q.status IN ('cancelled', 'aborted') THEN 'cancelled'
            WHEN q.status = 'todo' THEN 'queued'
            WHEN q.status <> 'doing' OR j.error <> '' THEN 'failed'
            WHEN w.last_heartbeat > now() - make_interval(secs => %(silence)s) THEN 'running'
            ELSE 'interrupted'
        END AS state
    FROM build_jobs j JOIN procrastinate_jobs q USING (id) LEFT JOIN procrastinate_workers w ON w.id = q.worker_id
    ORDER BY j.space, (q.status = 'doing' AND NOT q.abort_requested AND j.build IS NULL AND j.error = '') DESC, j.id DESC
)
SELECT j.id, space, j.state, j.stage, j.progress, j.error, coalesce(j.build, 0), j.created_at
FROM current j JOIN project_spaces p USING (space)
WHERE j.state <> 'failed' OR j.revision = p.revision;

-- name: attempt_is_wanted
-- No row once the queue has ended the attempt, and false while a cancellation waits for it.
SELECT NOT abort_requested FROM procrastinate_jobs WHERE id = %(job)s AND status = 'doing' AND attempts = %(number)s;

-- name: begin_job
UPDATE build_jobs j SET revision = p.revision, error = '', build = NULL
FROM project_spaces p WHERE j.id = %(job)s AND p.space = j.space;

-- name: report_job
UPDATE build_jobs SET stage = %(stage)s, progress = %(progress)s WHERE id = %(job)s;

-- name: newest_build
SELECT coalesce(max(id), 0) FROM builds WHERE space = %(space)s;

-- name: record_active_build
UPDATE build_jobs j SET build = b.id FROM spaces s JOIN builds b ON b.id = s.active_build
WHERE j.id = %(job)s AND j.build IS NULL AND s.name = j.space AND b.id > %(after)s AND NOT b.preliminary;

-- name: fail_job
UPDATE build_jobs j SET error = %(error)s FROM procrastinate_jobs q
WHERE j.id = %(job)s AND q.id = j.id AND q.status = 'doing' AND q.attempts = %(number)s AND NOT q.abort_requested
    AND j.build IS NULL AND j.error = '';

-- name: lose_attempt
-- Two workers may notice the same death.
UPDATE build_jobs SET lost_attempts = array_remove(lost_attempts, %(number)s::integer) || %(number)s::integer
WHERE id = %(job)s RETURNING cardinality(lost_attempts);

-- name: add_job
INSERT INTO build_jobs (id, space) VALUES (%(id)s, %(space)s);

-- name: unfinished_jobs
SELECT j.id, q.status = 'todo' FROM build_jobs j JOIN procrastinate_jobs q USING (id)
WHERE j.space = %(space)s AND q.status IN ('todo', 'doing');

-- name: any_unfinished_job
SELECT 1 FROM procrastinate_jobs WHERE status IN ('todo', 'doing') LIMIT 1;

-- name: living_worker
SELECT 1 FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => %(silence)s) LIMIT 1;

-- name: current_jobs
-- For each space, its running job or else its latest.
SELECT DISTINCT ON (j.space) j.id, j.space,
    CASE
        WHEN j.build IS NOT NULL THEN 'done'
        WHEN q.abort_requested OR q.status IN ('cancelled', 'aborted') THEN 'cancelled'
        WHEN q.status = 'todo' THEN 'queued'
        WHEN q.status <> 'doing' OR j.error <> '' THEN 'failed'
        WHEN w.last_heartbeat > now() - make_interval(secs => %(silence)s) THEN 'running'
        ELSE 'interrupted'
    END,
    j.stage, j.progress, j.error, coalesce(j.build, 0), j.created_at
FROM build_jobs j JOIN procrastinate_jobs q USING (id) LEFT JOIN procrastinate_workers w ON w.id = q.worker_id
ORDER BY j.space, (q.status = 'doing' AND NOT q.abort_requested AND j.build IS NULL AND j.error = '') DESC, j.id DESC;

-- name: begin_job
UPDATE build_jobs j SET revision = p.revision, error = '' FROM project_spaces p WHERE j.id = %(id)s AND p.space = j.space;

-- name: report_job
UPDATE build_jobs SET stage = %(stage)s, progress = %(progress)s WHERE id = %(id)s;

-- name: end_job
UPDATE build_jobs SET build = %(build)s, error = %(error)s WHERE id = %(id)s AND build IS NULL AND error = '';

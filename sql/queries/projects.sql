-- name: projects
SELECT name, title, vocabulary_size, encoder FROM projects ORDER BY created_at;

-- name: project_spaces
SELECT p.space, p.project, p.language, (SELECT count(*) FROM uploads u WHERE u.space = p.space),
    p.revision IS DISTINCT FROM (SELECT max(j.revision) FROM build_jobs j WHERE j.space = p.space AND j.build = s.active_build)
FROM project_spaces p JOIN spaces s ON s.name = p.space
ORDER BY p.created_at;

-- name: names_in_use
SELECT name FROM spaces UNION SELECT termbase FROM builds UNION SELECT name FROM projects
UNION SELECT space FROM tokens UNION SELECT termbase FROM tokens;

-- name: save_project
INSERT INTO projects (name, title, vocabulary_size, encoder)
VALUES (%(name)s, %(title)s, %(vocabulary_size)s, %(encoder)s)
ON CONFLICT (name) DO UPDATE
SET title = excluded.title, vocabulary_size = excluded.vocabulary_size, encoder = excluded.encoder;

-- name: add_project_space
INSERT INTO project_spaces (space, project, language) VALUES (%(space)s, %(project)s, %(language)s);

-- name: revise_project
UPDATE project_spaces SET revision = revision + 1 WHERE project = %(project)s;

-- name: revise_space
UPDATE project_spaces SET revision = revision + 1 WHERE space = %(space)s;

-- name: hold_project_space
SELECT revision FROM project_spaces WHERE space = %(space)s FOR NO KEY UPDATE;

-- name: uploads
SELECT name, digest, size, uploaded_at, words, problem FROM uploads WHERE space = %(space)s AND name > %(after)s
ORDER BY name;

-- name: upload_digests
SELECT digest FROM uploads WHERE space = %(space)s;

-- name: upload_data
SELECT data FROM uploads WHERE space = %(space)s AND name = %(name)s AND digest = %(digest)s;

-- name: add_upload
INSERT INTO uploads (space, name, digest, size, data) VALUES (%(space)s, %(name)s, %(digest)s, %(size)s, %(data)b);

-- name: delete_uploads
DELETE FROM uploads WHERE space = %(space)s AND name = ANY(%(names)s) RETURNING name;

-- name: report_upload
UPDATE uploads SET words = %(words)s, problem = %(problem)s
WHERE space = %(space)s AND name = %(name)s AND digest = %(digest)s;

-- name: forget_old_upload_parts
DELETE FROM upload_parts WHERE received_at < now() - interval '1 hour';

-- name: upload_parts_held
-- The bytes of this upload before `start`, and those of all the space's unfinished uploads.
SELECT coalesce(sum(length(data)) FILTER (WHERE upload = %(upload)s AND start < %(start)s), 0), coalesce(sum(length(data)), 0)
FROM upload_parts WHERE space = %(space)s;

-- name: add_upload_part
INSERT INTO upload_parts (space, upload, start, data) VALUES (%(space)s, %(upload)s, %(start)s, %(data)b)
ON CONFLICT (space, upload, start) DO UPDATE SET data = excluded.data;

-- name: upload_parts
SELECT data FROM upload_parts WHERE space = %(space)s AND upload = %(upload)s AND start < %(start)s ORDER BY start;

-- name: delete_upload_parts
DELETE FROM upload_parts WHERE space = %(space)s AND upload = %(upload)s;

-- name: spaces_of_project
-- Those of its uploads, and those of configuration files that use its termbase.
SELECT space FROM project_spaces WHERE project = %(project)s
UNION SELECT s.name FROM spaces s JOIN builds b ON b.id = s.active_build WHERE b.termbase = %(project)s;

-- name: hold_project_spaces
SELECT FROM project_spaces WHERE project = %(project)s FOR UPDATE;

-- name: deactivate_spaces
UPDATE spaces SET active_build = NULL, coming_build = NULL WHERE name = ANY(%(spaces)s);

-- name: builds_of_spaces
SELECT id FROM builds WHERE space = ANY(%(spaces)s);

-- name: delete_project
-- All but its builds. Foreign keys are checked when the whole statement is done, so the order does not matter.
-- Tokens stay, revoked, since a service that never had one admits everyone.
WITH
    deleted_changes AS (DELETE FROM changes WHERE termbase = %(project)s RETURNING id),
    deleted_changed_concepts AS (DELETE FROM changed_concepts WHERE termbase = %(project)s),
    deleted_changed_links AS (DELETE FROM changed_links WHERE change IN (TABLE deleted_changes)),
    deleted_concepts AS (DELETE FROM concepts WHERE termbase = %(project)s),
    deleted_links AS (DELETE FROM concept_links WHERE termbase = %(project)s),
    deleted_index AS (DELETE FROM concept_index WHERE termbase = %(project)s),
    deleted_decisions AS (DELETE FROM decisions WHERE termbase = %(project)s OR space = ANY(%(spaces)s)),
    deleted_verdicts AS (DELETE FROM verdicts WHERE termbase = %(project)s),
    deleted_terms AS (DELETE FROM concept_terms WHERE termbase = %(project)s),
    deleted_memberships AS (DELETE FROM memberships WHERE space = ANY(%(spaces)s)),
    deleted_evaluations AS (DELETE FROM evaluations WHERE space = ANY(%(spaces)s)),
    deleted_baselines AS (DELETE FROM baselines WHERE space = ANY(%(spaces)s)),
    deleted_latencies AS (DELETE FROM latency_baselines WHERE space = ANY(%(spaces)s)),
    deleted_uploads AS (DELETE FROM uploads WHERE space = ANY(%(spaces)s)),
    deleted_upload_parts AS (DELETE FROM upload_parts WHERE space = ANY(%(spaces)s)),
    deleted_jobs AS (DELETE FROM build_jobs WHERE space = ANY(%(spaces)s) RETURNING id),
    deleted_queue AS (DELETE FROM procrastinate_jobs WHERE id IN (TABLE deleted_jobs)),
    deleted_project_spaces AS (DELETE FROM project_spaces WHERE space = ANY(%(spaces)s)),
    deleted_spaces AS (DELETE FROM spaces WHERE name = ANY(%(spaces)s)),
    deleted_project AS (DELETE FROM projects WHERE name = %(project)s)
UPDATE tokens SET revoked_at = now() WHERE revoked_at IS NULL AND (termbase = %(project)s OR space = ANY(%(spaces)s));

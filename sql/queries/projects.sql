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
SELECT name, digest, size, uploaded_at, words, problem FROM uploads WHERE space = %(space)s ORDER BY name;

-- name: upload_data
SELECT data FROM uploads WHERE space = %(space)s AND name = %(name)s AND digest = %(digest)s;

-- name: add_upload
INSERT INTO uploads (space, name, digest, size, data) VALUES (%(space)s, %(name)s, %(digest)s, %(size)s, %(data)b);

-- name: delete_uploads
DELETE FROM uploads WHERE space = %(space)s AND name = ANY(%(names)s);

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

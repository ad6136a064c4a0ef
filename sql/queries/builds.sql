-- name: builds
-- Newest first.
SELECT b.id, b.space, b.language, b.termbase, b.format, b.corpus, b.created_at, b.id IS NOT DISTINCT FROM s.active_build
FROM builds b JOIN spaces s ON s.name = b.space
ORDER BY b.space, b.id DESC;

-- name: summaries
SELECT id, summary FROM builds WHERE id = ANY(%(builds)s);

-- name: build_exists
SELECT 1 FROM builds WHERE id = %(build)s;

-- name: activate
UPDATE spaces SET active_build = %(build)s WHERE name = %(space)s;

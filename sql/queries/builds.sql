-- name: builds
-- Newest first.
SELECT b.id, b.space, b.language, b.termbase, b.corpus, b.created_at, b.preliminary,
    b.id IS NOT DISTINCT FROM s.active_build, b.id IS NOT DISTINCT FROM s.coming_build
FROM builds b JOIN spaces s ON s.name = b.space
ORDER BY b.space, b.id DESC;

-- name: summaries
SELECT id, summary FROM builds WHERE id = ANY(%(builds)s);

-- name: build_exists
SELECT 1 FROM builds WHERE id = %(build)s;

-- name: announce_build
UPDATE spaces SET coming_build = %(build)s WHERE name = %(space)s;

-- name: activate
UPDATE spaces SET active_build = %(build)s, coming_build = nullif(coming_build, %(build)s) WHERE name = %(space)s;

-- name: hold_builds
-- A service's process holds a lock for each build that it has loaded, and one for 0. They go with its connection.
SELECT pg_advisory_lock_shared(hashtext('termspace builds'), id) FROM unnest(%(builds)s::integer[]) AS id;

-- name: release_builds
SELECT pg_advisory_unlock_shared(hashtext('termspace builds'), id) FROM unnest(%(builds)s::integer[]) AS id;

-- name: services_without_build
SELECT pid FROM pg_locks
WHERE locktype = 'advisory' AND classid = hashtext('termspace builds')::oid
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
    AND EXISTS (SELECT FROM spaces WHERE coming_build = %(build)s)
GROUP BY pid HAVING NOT bool_or(objid = %(build)s::oid);

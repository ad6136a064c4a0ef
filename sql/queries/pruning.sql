-- name: delete_builds
DELETE FROM builds WHERE id = ANY(%(builds)s);

-- name: delete_unused_passages
DELETE FROM passages p WHERE NOT EXISTS (SELECT FROM build_passages b WHERE b.digest = p.digest);

-- name: drop_index
DROP INDEX IF EXISTS {index};

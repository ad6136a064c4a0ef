-- name: delete_builds
DELETE FROM builds WHERE id = ANY(%(builds)s);

-- name: delete_unused_corpora
DELETE FROM corpora c WHERE NOT EXISTS (SELECT FROM builds b WHERE b.corpus = c.id);

-- name: delete_unused_passages
DELETE FROM passages p WHERE NOT EXISTS (SELECT FROM corpus_passages c WHERE c.digest = p.digest);

-- name: drop_index
DROP INDEX IF EXISTS {index};
